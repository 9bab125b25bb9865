import { splitArguments } from '../../../transcript/split.ts';

const COMMANDS = `MULTI EXEC WATCH GET SET INCR DECR INCRBY DECRBY DEL DISCARD UNWATCH SETNX EXPIRE
  PEXPIRE PTTL MGET LPUSH EVAL`.split(/\s+/);
const SPARE_KEYS = ['a', 'b', 'lock'];
const VALUES = '0 1 2 3 4 5 6 7 8 9 one two NX PX EX'.split(' ');
const LUA = [
  ...'if then return end == > 0 ARGV[1] tonumber( )'.split(' '),
  ...['GET', 'DEL', 'DECR'].map((command) => `redis.call('${command}',KEYS[1])`),
  '" 1',
];

/** The words that could come next on this line, likeliest first. */
export function wordsToTap(line: string, keys: readonly string[]): string[] {
  const start = line.trim();
  if (start === '') return [...COMMANDS, 'KEYS *'];
  if (/^eval "[^"]*$/i.test(start)) return LUA;
  const names = [...keys.slice(0, 8), ...SPARE_KEYS];
  const isKeyNext = !start.includes(' ') || /^(watch|mget|del) |" 1$/i.test(start);
  return [...new Set(isKeyNext ? [...names, ...VALUES] : [...VALUES, ...names])];
}

export function isDigit(word: string): boolean {
  return /^\d$/.test(word);
}

/**
 * A word is a new argument, and EVAL opens the quotes of its script. Only a digit that follows a
 * tapped digit, `inNumber`, joins on: so a number has no space after it until it is ended.
 */
export function tap(line: string, word: string, inNumber: boolean): string {
  const start = line.trim();
  if (start === '') return word === 'EVAL' ? 'EVAL "' : `${word} `;
  if (!isDigit(word)) return `${start} ${word} `;
  return inNumber ? start + word : `${start} ${word}`;
}

/** A quoted argument goes whole, or later taps would land inside what was left of it. */
export function eraseWord(line: string): string {
  const start = line.trim();
  const inScript = !splitArguments(start) || /^eval .*"$/i.test(start);
  let end = start.lastIndexOf(' ') + 1;
  while (!inScript && !splitArguments(start.slice(0, end)))
    end = start.lastIndexOf(' ', end - 2) + 1;
  return start.slice(0, end);
}
