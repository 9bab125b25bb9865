import { expect, test } from 'vitest';
import { eraseWord, isDigit, tap, wordsToTap } from './tap.ts';

function tapped(keys: string[], words: string) {
  return words.split(' | ').reduce((line, word, at, all) => {
    expect(wordsToTap(line, keys)).toContain(word);
    return tap(line, word, at > 0 && isDigit(all[at - 1]));
  }, '');
}

test('digits run together into any number, but not into a key', () => {
  expect(tapped(['cart:7'], 'SET | cart:7 | 2 | 7 | 0')).toBe('SET cart:7 270');
});

test('a lock can be taken before any key exists', () => {
  expect(tapped([], 'SET | lock | one | NX | PX | 5 | 0')).toBe('SET lock one NX PX 50');
});

test('a script can be tapped together', () => {
  expect(tapped(['k'], `EVAL | return | redis.call('GET',KEYS[1]) | " 1 | k`)).toBe(
    `EVAL " return redis.call('GET',KEYS[1]) " 1 k `,
  );
});

test.each([
  ['SETEX k 10 ', '5', 'SETEX k 10 5'],
  ['SETEX k 10', '5', 'SETEX k 10 5'],
  ['GET', 'a', 'GET a '],
  ['GET ', 'EVAL', 'GET EVAL '],
])('after a typed %j, a tap on %s is a new argument', (line, word, next) => {
  expect(tap(line, word, false)).toBe(next);
});

test('a digit joins neither a key that is a number nor a script’s count of keys', () => {
  expect(tapped(['42'], 'SET | 42 | 7')).toBe('SET 42 7');
  expect(tapped([], 'EVAL | return | " 1 | 5')).toBe('EVAL " return " 1 5');
});

test.each([
  ['SET a 10', 'SET a '],
  ['GET "li  lei" ', 'GET '],
  ['"a b"', ''],
  ['EVAL " return end ', 'EVAL " return '],
  ['EVAL " return " ', 'EVAL " return '],
])('erasing a word of %j leaves %j', (line, left) => {
  expect(eraseWord(line)).toBe(left);
});
