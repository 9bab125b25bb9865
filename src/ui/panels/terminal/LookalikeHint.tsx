import type { ReactNode } from 'react';
import { useWords } from '../../platform/words/language.ts';
import { Aside } from './Lines.tsx';
import { findLookalikes, straighten } from './lookalikes.ts';

/** With `onMend`, the hint also offers to put the line right. */
export function LookalikeHint({
  line,
  onMend,
}: {
  line: string;
  onMend?: (line: string) => void;
}): ReactNode {
  const { terminal } = useWords();
  const found = findLookalikes(line);
  if (found.length === 0) return null;
  return (
    <Aside>
      {found.map((name) => terminal.lookalikes[name]).join(' ')}{' '}
      {onMend && (
        <button type="button" className="terminal-link" onClick={() => onMend(straighten(line))}>
          {terminal.straighten}
        </button>
      )}
    </Aside>
  );
}
