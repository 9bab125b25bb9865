// Tells the common exceptions by their English text, so that each language can explain them.

const PATTERNS = {
  'await-outside': /^ReferenceError: 'await' is not defined/,
  undeclared: /^ReferenceError: '(.+)' is not defined/,
  'too-early': /^ReferenceError: (.+) is not initialized/,
  constant: /^TypeError: '(.+)' is read-only/,
  'not-list': /^TypeError: cannot read property 'Symbol.iterator' of (\w+)/,
  'of-null': /^TypeError: cannot (?:read|set) property (?:'(.*)' )?of null/,
  'of-undefined': /^TypeError: cannot (?:read|set) property (?:'(.*)' )?of undefined/,
  'no-object': /^TypeError: cannot convert to object/i,
  'not-function': /^TypeError: (?:.* is )?not a (?:function|constructor)/,
  'not-iterable': /^TypeError: value is not iterable/,
  recursion: /^InternalError: stack overflow/,
  json: /^SyntaxError: .*(?:JSON|unexpected|expecting)/i,
  closed: /^Error: Connection is closed\.$|^AbortError: Command aborted/,
  'not-number': /^ReplyError: (.*not (?:an integer|a valid float).*)/s,
  'wrong-type': /^ReplyError: (WRONGTYPE.*)/s,
  arity: /^ReplyError: (ERR wrong number of arguments.*)/s,
  options: /^ReplyError: (ERR syntax error.*)/s,
  'exec-abort': /^ReplyError: (EXECABORT.*)/s,
  reply: /^ReplyError: (.*)/s,
} as const;

export interface KnownException {
  readonly cause: keyof typeof PATTERNS;
  /** The name at fault, or Redis's reply. */
  readonly found: string;
}

export function recognise(message: string): KnownException | undefined {
  for (const [cause, pattern] of Object.entries(PATTERNS)) {
    const match = pattern.exec(message);
    if (match) return { cause: cause as KnownException['cause'], found: match[1] ?? '' };
  }
  return undefined;
}
