// A case with variables stands for several plain ones.

import type { Bytes } from '../engine/bytes.ts';
import type { CaseTest, Choice, Fact } from './conditions.ts';

export type Variant = Omit<CaseTest, 'variables'>;

export const VARIABLE = /\$([a-z]+)/g;

export function countVariants({ variables }: CaseTest): number {
  return variables.reduce((count, { choices }) => count * choices.length, 1);
}

export function fillWord(word: Bytes, values: ReadonlyMap<string, Bytes>): Bytes {
  return word.replace(VARIABLE, (written, name: string) => values.get(name) ?? written);
}

/** FNV-1a. */
function hash(text: string): number {
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return sum >>> 0;
}

function draw(choice: Choice, seed: string): Bytes {
  if (typeof choice === 'string') return choice;
  return String(choice.least + (hash(seed) % (choice.most - choice.least + 1)));
}

function fillFact(fact: Fact, fill: (word: Bytes) => Bytes): Fact {
  const fields = Object.entries(fact).map(([name, value]) => [
    name,
    typeof value === 'string' ? fill(value) : value,
  ]);
  return Object.fromEntries(fields) as Fact;
}

/**
 * Ranges are drawn from by `seed`, which is the script's SHA-1. So a script gets the same verdict
 * everywhere, and one that is patched to suit the case that was shown meets other numbers.
 */
export function variantsOf(test: CaseTest, seed: string): Variant[] {
  let combinations = [new Map<string, Bytes>()];
  for (const { name, choices } of test.variables) {
    combinations = combinations.flatMap((values, row) =>
      choices.map((choice, column) =>
        new Map(values).set(name, draw(choice, `${name} ${row} ${column} ${seed}`)),
      ),
    );
  }
  return combinations.map((values) => {
    const fill = (word: Bytes): Bytes => fillWord(word, values);
    return {
      given: test.given.map((argv) => argv.map(fill)),
      swaps: test.swaps.map(([word, other]) => [word, fill(other)] as const),
      expected: test.expected.map((fact) => fillFact(fact, fill)),
    };
  });
}
