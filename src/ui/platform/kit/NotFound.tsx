import type { ReactNode } from 'react';
import { useWords } from '../words/language.ts';

export function NotFound(): ReactNode {
  const text = useWords();
  return (
    <div className="page">
      <h1>{text.notFound}</h1>
      <p>
        <a className="button primary" href="#/course">
          {text.nav.course}
        </a>
      </p>
    </div>
  );
}
