import type { Bytes } from '../bytes.ts';
import { MAX_INTEGER } from '../numbers.ts';

/** A Lua number, printed with `%.17g`, as a C long. */
export function toLong(printed: Bytes): bigint {
  const number = Number(printed.replace('inf', 'Infinity'));
  if (Number.isNaN(number)) return 0n;
  if (number >= 2 ** 63) return MAX_INTEGER;
  return BigInt(Math.trunc(Math.max(number, -(2 ** 63))));
}

/** printf's `%d`, `%i`, `%u`, `%o`, `%x` and `%X` with 64 bits. `dot` is the precision: `.3`. */
export function formatLong([flags = '', width, dot, kind = '', printed = '']: Bytes[]): Bytes {
  const signed = 'di'.includes(kind);
  const high = !signed && Number(printed) >= 2 ** 63 && Number(printed) < 2 ** 64;
  const long = high ? BigInt(Number(printed)) : toLong(printed);
  const value = signed ? long : BigInt.asUintN(64, long);
  const radix = { o: 8, x: 16, X: 16 }[kind] ?? 10;
  const digits = (value < 0n ? -value : value).toString(radix).padStart(Number(dot?.slice(1)), '0');

  let prefix = '';
  if (signed) prefix = value < 0n ? '-' : (['+', ' '].find((sign) => flags.includes(sign)) ?? '');
  else if (flags.includes('#') && radix === 16) prefix = '0x';
  else if (flags.includes('#') && radix === 8 && !digits.startsWith('0')) prefix = '0';

  const zeros = flags.includes('0') && !flags.includes('-') && !dot;
  const text = prefix + digits.padStart(zeros ? Number(width) - prefix.length : 0, '0');
  const padded = flags.includes('-') ? text.padEnd(Number(width)) : text.padStart(Number(width));
  return kind === 'X' ? padded.toUpperCase() : padded;
}

// Redis gives math.random the POSIX rand48 generator, whose 48 bits of state fit in a number.

export const UNSEEDED = 0x1234abcd330e;

export function seeded(seed: number): number {
  return (seed >>> 0) * 2 ** 16 + 0x330e;
}

export function nextState(state: number): number {
  return Number(BigInt.asUintN(48, BigInt(state) * 0x5deece66dn + 0xbn));
}

export function fractionOf(state: number): number {
  const max = 2 ** 31 - 1;
  return (Math.floor(state / 2 ** 17) % max) / max;
}
