/** Characters that an input method or a web page slips in, and that redis-cli takes as plain data. */
export type Lookalike = 'wideSpace' | 'noBreakSpace' | 'invisible' | 'curlyQuote' | 'wideLetter';

const PATTERNS: readonly (readonly [Lookalike, RegExp, (found: string) => string])[] = [
  ['wideSpace', /\u3000/g, () => ' '],
  ['noBreakSpace', /[\u00a0\u2000-\u200a\u202f]/g, () => ' '],
  ['invisible', /[\u200b\u2060\ufeff]/g, () => ''],
  ['curlyQuote', /[“”＂‘’＇]/g, (found) => ('“”＂'.includes(found) ? '"' : "'")],
  ['wideLetter', /[０-９Ａ-Ｚａ-ｚ＊－]/g, (found) => found.normalize('NFKC')],
];

/** Inside straight quotes they are plainly meant as data. */
const QUOTED = /("(?:[^"\\]|\\[^])*"?|'[^']*'?)/;

export function findLookalikes(line: string): Lookalike[] {
  const bare = line
    .split(QUOTED)
    .filter((_, index) => index % 2 === 0)
    .join('');
  return PATTERNS.filter(([, pattern]) => bare.search(pattern) >= 0).map(([name]) => name);
}

/** The line as its author most likely meant it. */
export function straighten(line: string): string {
  const mend = (part: string): string =>
    PATTERNS.reduce((mended, [, pattern, plain]) => mended.replace(pattern, plain), part);
  return line
    .split(QUOTED)
    .map((part, index) => (index % 2 === 0 ? mend(part) : part))
    .join('');
}
