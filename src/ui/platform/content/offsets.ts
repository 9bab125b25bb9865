import { LINE_BREAK } from '../../../transcript/lines.ts';

export interface Edit {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

export function withLineFeeds(text: string): string {
  return text.includes('\r') ? text.split(LINE_BREAK).join('\n') : text;
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

/** Past the last line, this is the end of the text. */
export function startOfLine(text: string, line: number): number {
  let offset = 0;
  for (let left = line - 1; left > 0; left--) {
    offset = text.indexOf('\n', offset) + 1;
    if (offset === 0) return text.length;
  }
  return offset;
}

const isSecondHalf = (unit = ''): boolean => unit >= '\udc00' && unit <= '\udfff';

/** The one smallest replacement that turns `before` into `after`, so that the cursor stays put. */
export function editBetween(before: string, after: string): Edit {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from++;
  if (from > 0 && isSecondHalf(before[from])) from--;
  let tail = 0;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (isSecondHalf(before[before.length - tail])) tail--;
  return { from, to: before.length - tail, text: after.slice(from, after.length - tail) };
}
