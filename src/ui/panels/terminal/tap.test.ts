import { expect, test } from 'vitest';
import { tap, wordsToTap } from './tap.ts';

function tapped(keys: string[], words: string) {
  return words.split(' | ').reduce((line, word) => {
    expect(wordsToTap(line, keys)).toContain(word);
    return tap(line, word);
  }, '');
}

test('digits run together into any number, but not into a key', () => {
  expect(tapped(['cart:7'], 'SET | cart:7 | 2 | 7 | 0')).toBe('SET cart:7 270 ');
});

test('a lock can be taken before any key exists', () => {
  expect(tapped([], 'SET | lock | one | NX | PX | 5 | 0')).toBe('SET lock one NX PX 50 ');
});

test('a script can be tapped together', () => {
  expect(tapped(['k'], `EVAL | return | redis.call('GET',KEYS[1]) | " 1 | k`)).toBe(
    `EVAL " return redis.call('GET',KEYS[1]) " 1 k `,
  );
});
