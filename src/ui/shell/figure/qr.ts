import { encode } from 'uqr';

/** The most that any QR code holds. */
export const MAX_QR_LENGTH = 2953;
/** Up to here a code has at most 89 squares a side, which a phone resolves across a room. */
export const EASY_QR_LENGTH = 700;

/** The dark squares as an SVG path, in a box of `size` squares that includes the quiet zone. */
export function qrPath(address: string): { size: number; path: string } {
  const { size, data } = encode(address, { border: 4, boostEcc: true });
  const path = data.flatMap((row, y) =>
    Array.from(
      row.map(Number).join('').matchAll(/1+/g),
      ({ index: x, 0: { length } }) => `M${x} ${y}h${length}v1h-${length}z`,
    ),
  );
  return { size, path: path.join('') };
}
