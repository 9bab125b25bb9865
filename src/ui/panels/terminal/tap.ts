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

/** Digits run together into a number, and EVAL opens the quotes of its script. */
export function tap(line: string, word: string): string {
  const start = line.trim();
  const gap = /^\d$/.test(word) && / \d+$/.test(start) ? '' : ' ';
  return `${start}${gap}${word} ${word === 'EVAL' ? '"' : ''}`.trimStart();
}
