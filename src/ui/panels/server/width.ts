// What fits in a row of the key table on the narrowest phone, in columns of monospaced type.

const KEY_UNBROKEN = 7;
/** Two or three lines of its cell. */
const KEY_BESIDE = 16;
const PIECE_BESIDE = 9;
const VALUE_BESIDE = 20;

/** Chinese characters and emoji take two columns, and everything after them in Unicode is taken to. */
function columns(text: string): number {
  return text.replace(/[\u2600-\u{10ffff}]/gu, '..').length;
}

export function mayBreak(key: string): boolean {
  return columns(key) > KEY_UNBROKEN;
}

export function keyNeedsLine(key: string): boolean {
  return columns(key) > KEY_BESIDE;
}

export function valueNeedsLine(pieces: readonly string[]): boolean {
  // An ellipsis may stand for much, and only a value with a line of its own can be opened.
  const isLong = (piece: string): boolean => columns(piece) > PIECE_BESIDE || piece.includes('…');
  return pieces.some(isLong) || columns(pieces.join(' ')) > VALUE_BESIDE;
}
