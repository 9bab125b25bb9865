import { useState, type ReactNode } from 'react';
import { useWords } from '../../platform/words/language.ts';

export interface StepRange {
  readonly from: number;
  readonly to: number;
}

function within(typed: string, least: number, most: number, otherwise: number): number {
  const number = Number.parseInt(typed, 10);
  return Number.isNaN(number) ? otherwise : Math.max(least, Math.min(number, most));
}

/** A range of steps that is valid whatever is half typed, and the fields that set it. */
export function useStepRange(first: number, last: number): [StepRange, ReactNode] {
  const text = useWords().share;
  const [typed, setTyped] = useState({ from: String(first), to: String(last) });
  const from = within(typed.from, first, last, first);
  const range = { from, to: within(typed.to, from, last, last) };
  const fields = (['from', 'to'] as const).map((end) => (
    <label key={end}>
      {text[end]}
      <input
        className="field share-step"
        type="number"
        min={first}
        max={last}
        value={typed[end]}
        onChange={({ target }) => setTyped({ ...typed, [end]: target.value })}
        onBlur={() => setTyped({ from: String(range.from), to: String(range.to) })}
      />
    </label>
  ));
  return [range, fields];
}
