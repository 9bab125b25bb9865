import type { ReactNode } from 'react';
import type { ClientId } from '../../../engine/action.ts';
import { useWords } from '../../platform/words/language.ts';
import { tap, wordsToTap } from './tap.ts';

interface TapWordsProps {
  client: ClientId;
  keys: readonly string[];
  line: string;
  onEdit: (line: string) => void;
  onRecall: () => void;
}

/** On a touch screen, builds a command word by word without raising the keyboard. */
export function TapWords({ client, keys, line, onEdit, onRecall }: TapWordsProps): ReactNode {
  const { terminal } = useWords();
  const start = line.trim();
  const words = wordsToTap(line, keys);
  return (
    <div
      // Other words start from the left, however far the last ones were scrolled.
      key={words[0]}
      className="tap-words"
      role="group"
      aria-label={terminal.tapWords(client)}
      // Keeping the focus in the input keeps an open keyboard open.
      onMouseDown={(event) => event.preventDefault()}
    >
      <button
        type="button"
        aria-label={start ? terminal.eraseWord : terminal.recall}
        onClick={start ? () => onEdit(start.slice(0, start.lastIndexOf(' ') + 1)) : onRecall}
      >
        {start ? '⌫' : '↑'}
      </button>
      {words.map((word) => (
        <button key={word} type="button" onClick={() => onEdit(tap(line, word))}>
          {word}
        </button>
      ))}
    </div>
  );
}
