import type { Value } from '../engine/value.ts';
import { quoteReadably } from '../transcript/quote.ts';

/** A value in full, or as far as the pages that were asked for go. */
export interface WholeValue {
  /** One for a string or for each element, and none where there is no value. */
  readonly lines: readonly string[];
  readonly folded: boolean;
}

const PAGE = { lines: 500, bytes: 50_000 };

export function wholeValue(value: Value | undefined, pages: number): WholeValue {
  const lines: string[] = [];
  let bytesLeft = pages * PAGE.bytes;
  for (const row of typeof value === 'string' ? [[value]] : (value?.rows() ?? [])) {
    if (lines.length === pages * PAGE.lines || bytesLeft <= 0) return { lines, folded: true };
    const cells = row.map((cell) => {
      const room = Math.max(bytesLeft, 0);
      bytesLeft -= cell.length;
      if (cell.length <= room) return quoteReadably(cell);
      // Half a character would turn all the text before it into escapes.
      const start = cell.slice(0, room).replace(/[\xc0-\xff][\x80-\xbf]{0,3}$/, '');
      return `${quoteReadably(start).slice(0, -1)}…`;
    });
    lines.push(cells.join(': '));
  }
  return { lines, folded: bytesLeft < 0 };
}
