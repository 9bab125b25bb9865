import type { ReactNode } from 'react';
import { useWords } from '../words/language.ts';

/** Stands where a stage will be, while its long text is read. */
export function ReadingPage(): ReactNode {
  return (
    <p className="page muted" role="status">
      {useWords().readingLong}
    </p>
  );
}
