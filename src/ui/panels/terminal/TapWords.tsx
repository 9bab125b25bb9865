import { useState, type ReactNode } from 'react';
import type { ClientId } from '../../../engine/action.ts';
import { useWords } from '../../platform/words/language.ts';
import { eraseWord, isDigit, tap, wordsToTap } from './tap.ts';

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
  /** The line as a tapped digit left it. Any other change to it ends the number. */
  const [counted, setCounted] = useState<string>();
  const inNumber = counted === line;
  if (counted !== undefined && !inNumber) setCounted(undefined);

  function add(word: string): void {
    const next = tap(line, word, inNumber);
    setCounted(isDigit(word) ? next : undefined);
    onEdit(next);
  }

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
        onClick={start ? () => onEdit(eraseWord(line)) : onRecall}
      >
        {start ? '⌫' : '↑'}
      </button>
      {start && (
        // Always there, so that the digits stay under the finger.
        <button
          type="button"
          className="tap-space"
          disabled={!inNumber}
          onClick={() => onEdit(`${line} `)}
        >
          {terminal.space}
        </button>
      )}
      {words.map((word) => (
        <button key={word} type="button" onClick={() => add(word)}>
          {word}
        </button>
      ))}
    </div>
  );
}
