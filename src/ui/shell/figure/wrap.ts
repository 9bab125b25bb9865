// SVG wraps no text, and a saved file is drawn in its reader's fonts, so widths are generous estimates.

export interface Font {
  readonly size: number;
  readonly mono?: boolean;
  readonly bold?: boolean;
}

/** XML forbids some of these; others are invisible, or would reorder the text around them. */
const UNPRINTABLE = /(?!\u200d)[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Noncharacter_Code_Point}]/gu;

export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => {
    const code = (character.codePointAt(0) ?? 0).toString(16);
    return code.length > 2 ? `\\u{${code}}` : `\\x${code.padStart(2, '0')}`;
  });
}

const graphemes = new Intl.Segmenter();

function split(text: string): string[] {
  return Array.from(graphemes.segment(text), ({ segment }) => segment);
}

function emsOf(grapheme: string, { mono, bold }: Font): number {
  if (/\p{Emoji_Presentation}|\ufe0f/u.test(grapheme)) return 1.3;
  if (grapheme > '\u052f' && !/[’…–]/.test(grapheme)) return 1;
  if (mono) return 0.605;
  const ems = /[ .,:;'’!|()ijlftrI]/.test(grapheme)
    ? 0.31
    : /[mwMW@%…]/.test(grapheme)
      ? 0.94
      : /[a-z\d]/.test(grapheme)
        ? 0.57
        : 0.72;
  return bold ? ems * 1.12 : ems;
}

export function widthOf(text: string, font: Font): number {
  return split(text).reduce((width, grapheme) => width + emsOf(grapheme, font) * font.size, 0);
}

/** Chinese breaks between any two characters, but no line starts with closing punctuation. */
const WORD = /(?:[\p{sc=Han}]|[^\p{sc=Han} ，。、；：！？]+|[^ ])[，。、；：！？）”]* *| +/gu;

/** No line holds more characters than this, so text past the last line need not be looked at. */
const MAX_LINE_LENGTH = 250;

/** Breaks between words where it can. Text past `maxLines` gives way to an ellipsis. */
export function wrap(text: string, font: Font, width: number, maxLines: number): string[] {
  const start = text.slice(0, maxLines * MAX_LINE_LENGTH);
  const lines: string[] = [];
  let line = '';
  for (const word of printable(start).match(WORD) ?? []) {
    for (const piece of widthOf(word.trimEnd(), font) > width ? split(word) : [word]) {
      if (line.trim() !== '' && widthOf(line + piece.trimEnd(), font) > width) {
        if (lines.length + 1 === maxLines) return [...lines, withEllipsis(line, font, width)];
        lines.push(line.trimEnd());
        line = '';
      }
      line += piece;
    }
  }
  return [...lines, start === text ? line.trimEnd() : withEllipsis(line, font, width)];
}

function withEllipsis(line: string, font: Font, width: number): string {
  const kept = split(line.trimEnd());
  while (kept.length > 0 && widthOf(`${kept.join('')}…`, font) > width) kept.pop();
  return `${kept.join('')}…`;
}
