import type { Token } from 'acorn';
import { lineBefore } from './parse.ts';

export const BRACKETS = [
  { open: '(', close: ')' },
  { open: '[', close: ']' },
  { open: '{', close: '}' },
] as const;

export type Bracket = (typeof BRACKETS)[number];

interface Pair {
  readonly opener: Token;
  closer?: Token;
}

interface Pairing {
  readonly pairs: readonly Pair[];
  /** How many more are opened than closed. */
  readonly surplus: number;
}

/** Each kind is paired by itself, so that a slip in one does not upset the others. */
function pairUp(tokens: readonly Token[], { open, close }: Bracket): Pairing {
  const pairs: Pair[] = [];
  const stack: Pair[] = [];
  let surplus = 0;
  for (const token of tokens) {
    const { label } = token.type;
    if (label === open || label === `$${open}`) {
      const pair = { opener: token };
      pairs.push(pair);
      stack.push(pair);
      surplus++;
    } else if (label === close) {
      const pair = stack.pop();
      if (pair) pair.closer = token;
      surplus--;
    }
  }
  return { pairs, surplus };
}

function indentAt(source: string, offset: number): number {
  return lineBefore(source, offset + 1).search(/\S/);
}

/** A closer that begins a line, further left than its opener's line, was meant for an outer one. */
function isMismatched(source: string, { opener, closer }: Pair): boolean {
  if (!closer || lineBefore(source, closer.start).trim() !== '') return false;
  return indentAt(source, closer.start) < indentAt(source, opener.start);
}

/** The opening bracket most likely to lack its partner, given that parsing failed at `offset`. */
export function findUnclosed(
  source: string,
  tokens: readonly Token[],
  offset: number,
): { bracket: Bracket; opener: Token } | undefined {
  const suspects = BRACKETS.flatMap((bracket) => {
    const { pairs, surplus } = pairUp(tokens, bracket);
    if (surplus <= 0) return [];
    const before = pairs.filter(({ opener }) => opener.start < offset);
    const [mismatched] = before
      .filter((pair) => isMismatched(source, pair))
      .sort((a, b) => (a.closer?.start ?? 0) - (b.closer?.start ?? 0));
    const pair = mismatched ?? before.findLast(({ closer }) => !closer || closer.start >= offset);
    return pair ? [{ bracket, opener: pair.opener }] : [];
  });
  return suspects.sort((a, b) => a.opener.start - b.opener.start).at(-1);
}

export function closesTooOften(tokens: readonly Token[], bracket: Bracket): boolean {
  return pairUp(tokens, bracket).surplus < 0;
}
