import { simple } from 'acorn-walk';
import { lineAt, lineBefore, tryParsing, type Parsed } from './parse.ts';

/** An assertion of a check, with the comment above it as its label. */
export interface Demand {
  readonly line: number;
  readonly label: string;
}

/** The assertions that have a comment above them, which says them in words. */
export function demandsIn(check: string): Demand[] {
  const parsed = tryParsing(check);
  if (!parsed) return [];
  const lines = new Set<number>();
  simple(parsed.tree, {
    CallExpression({ callee, start }) {
      if (callee.type === 'Identifier' && callee.name === 'assert') lines.add(lineAt(check, start));
    },
  });
  const comments = wholeLineComments(parsed);
  return [...lines]
    .sort((a, b) => a - b)
    .map((line) => ({ line, label: textAbove(comments, line) }))
    .filter(({ label }) => label !== '');
}

/** Names an assertion that failed: by the comment above its line, or else by the line itself. */
export function labeller(check: string): (line: number) => string {
  const parsed = tryParsing(check);
  const comments = parsed ? wholeLineComments(parsed) : new Map<number, string>();
  const lines = check.split('\n');
  return (line) => textAbove(comments, line) || (lines[line - 1]?.trim() ?? '');
}

/** The `//` comments that have a line to themselves, by line. */
function wholeLineComments({ source, comments }: Parsed): Map<number, string> {
  return new Map(
    comments
      .filter(({ type, start }) => type === 'Line' && lineBefore(source, start).trim() === '')
      .map(({ start, value }) => [lineAt(source, start), value.trim()]),
  );
}

function textAbove(comments: ReadonlyMap<number, string>, line: number): string {
  const above: (string | undefined)[] = [];
  for (let at = line - 1; comments.has(at); at--) above.unshift(comments.get(at));
  return above.join(' ');
}
