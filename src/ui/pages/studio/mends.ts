import type { MendChoice } from './drafts.ts';

function placesOf(lines: readonly string[], text: string | undefined): number[] {
  return lines.flatMap((line, index) => (line === text ? [index] : []));
}

/** Gives each mend the number that its line has after an edit. One whose line is gone keeps its own. */
export function followLines(
  mends: readonly MendChoice[],
  before: string,
  after: string,
): MendChoice[] {
  if (mends.length === 0) return [];
  const [was, is] = [before.split('\n'), after.split('\n')];
  const shorter = Math.min(was.length, is.length);
  let head = 0;
  while (head < shorter && was[head] === is[head]) head++;
  let tail = 0;
  while (tail < shorter - head && was.at(-1 - tail) === is.at(-1 - tail)) tail++;

  function follow(index: number): number {
    if (index < head) return index;
    if (index >= was.length - tail) return index + is.length - was.length;
    // Between two changes, a line is known by its text and by how many like it come first.
    const [from = [], to = []] = [was, is].map((lines) =>
      placesOf(lines.slice(head, lines.length - tail), was[index]),
    );
    const found = from.length === to.length ? to[from.indexOf(index - head)] : undefined;
    return found === undefined ? index : head + found;
  }

  return mends.map((mend) => ({ ...mend, line: follow(mend.line - 1) + 1 }));
}
