import { expect, test } from 'vitest';
import { toBytes } from '../engine/bytes.ts';
import { wholeValue } from './whole-value.ts';

const hashOf = (size: number) => ({
  rows: () => Array.from({ length: size }, (_, at) => [`f${at}`, toBytes('值')]),
});

test('a missing value has no lines, and an empty string has one', () => {
  expect(wholeValue(undefined, 1)).toEqual({ lines: [], folded: false });
  expect(wholeValue('', 1)).toEqual({ lines: ['""'], folded: false });
});

test('more pages reach the last element', () => {
  expect(wholeValue(hashOf(500), 1).folded).toBe(false);
  expect(wholeValue(hashOf(501), 1).folded).toBe(true);
  expect(wholeValue(hashOf(501), 2).lines.at(-1)).toBe('"f500": "值"');
});

test('a long string is cut between characters, until it is whole', () => {
  const text = '锁'.repeat(20_000);
  expect(wholeValue(toBytes(text), 1)).toEqual({
    lines: [`"${'锁'.repeat(16_666)}…`],
    folded: true,
  });
  expect(wholeValue(toBytes(text), 2)).toEqual({ lines: [`"${text}"`], folded: false });
});
