// Which words of a command are passwords.

/** What Redis's own MONITOR and SLOWLOG print in a password's place. */
export const REDACTED = '(redacted)';

export const SETTING = 'requirepass|masterauth|primaryauth';
const IS_SETTING = new RegExp(`^(?:${SETTING})$`);
const OPTION = new RegExp(`^(?:-a|--pass|--(?:${SETTING}))$`);
const PROGRAM = /(?:^|[/\\])(?:redis|valkey)-(?:cli|server|benchmark)(?:\.exe)?$/;
/** AUTH with its letters swapped, doubled or one short. The error would repeat the password. */
const MISTYPED_AUTH = /^(?:(?=.*a)(?=.*u)(?=.*t)(?=.*h)[auth]{4,5}|aut|ath|auh|uth)$/;

const IN_A_WORD = [
  /(:\/\/[^\s:/@'"`]{0,100}:)[^\s/'"`]{1,200}(?=@)/g,
  // Base64 has slashes. A port and a database number look much the same.
  /((?:redis|valkey)s?:\/\/[^\s:/@'"`]{0,100}:)(?!\d+\/\d*[?#])[^\s'"`]{1,200}(?=@)/gi,
  // StackExchange.Redis's connection string.
  /(:\d{2,5},(?:[^\s,'"`]{1,100},){0,9}password=)[^\s,'"`]+/gi,
  // redis-cli takes a lone name before the host for the password.
  /((?:redis|valkey)s?:\/\/)[^\s:/@'"`]{1,200}(?=@)/gi,
  /((?:redis|valkey)s?:\/\/[^\s?]{0,200}\?(?:[^\s&]{1,100}&){0,9}password=)[^\s&'"`]+/gi,
  /((?:redis|valkey)\w{0,20}_(?:auth|pass|password)=['"]?)[^\s'"`]+/gi,
  // An input method's wide space joins the password to the command's name.
  /^(auth(?:\u3000|\xe3\x80\x80))[^]+/gi,
  /(\.p?call\(\s*['"]auth['"]\s*,\s*['"])[^)]{1,200}(?=['"]\s*\))/gi,
];

/** Redacts one password, and remembers it. */
export type Hide = (password: string) => string;

/** Takes out the passwords that show by their own form, as in `redis://:secret@host`. */
export function redactWithin(text: string, hide: Hide): string {
  return IN_A_WORD.reduce(
    (rest, pattern) =>
      rest.replace(pattern, (whole, before: string) => before + hide(whole.slice(before.length))),
    text,
  );
}

/** For a word that was typed as a command's name: AUTH with no space before its password. */
export function isJoinedAuth(name: string): boolean {
  return (
    /^auth(?:[:="'].|\S*\d)/i.test(name.normalize('NFKC')) || /^AUTH[a-zA-Z]?[a-z]{3}/.test(name)
  );
}

/** A user's name goes too, since it may be the first half of a password with a space in it. */
function credentials(words: readonly string[], from: number, count = Infinity): number[] {
  const indexes = words.slice(from, from + count).map((_, at) => from + at);
  return indexes.length > 1 && words[from] === 'default' ? indexes.slice(1) : indexes;
}

function inProgramCall(words: readonly string[], start: number): number[] {
  const options = [...words.keys()].filter(
    (at) =>
      at > start && (OPTION.test(words[at - 1] ?? '') || /^(?:-a|--pass=)./.test(words[at] ?? '')),
  );
  const command = words.findIndex(
    (word, at) => at > start && /^(?:auth|hello|config|acl|migrate|sentinel)$/.test(word),
  );
  const own = words.slice(command).filter((word) => !PROGRAM.test(word));
  return command < 0 ? options : [...options, ...passwordsAt(own).map((at) => command + at)];
}

/** The indexes of the words that are passwords by their place in the command. */
export function passwordsAt(typed: readonly string[]): number[] {
  const words = typed.map((word) => word.normalize('NFKC').toLowerCase());
  const [name = ''] = words;
  const after = (pattern: RegExp, count: number): number[] =>
    words.flatMap((word, at) => (pattern.test(word) ? credentials(words, at + 1, count) : []));
  if (MISTYPED_AUTH.test(name)) return credentials(words, 1);
  if (name === 'hello') return after(/^auth$/, 2);
  if (name === 'migrate') return [...after(/^auth$/, 1), ...after(/^auth2$/, 2)];
  if (name === 'sentinel') return after(/^(?:auth|sentinel)-pass$/, 2).slice(-1);
  // Whatever stands before SET is taken for a mistyped CONFIG.
  if (name === 'config' ? words[1] !== 'get' : words[1] === 'set' && name.startsWith('c'))
    return after(IS_SETTING, 1);
  if (name.startsWith('eval') && /call\(\s*['"]auth['"].*argv/.test(words[1] ?? ''))
    return [...words.keys()].slice(3 + Number(words[2]));
  if (IS_SETTING.test(name)) return credentials(words, 1, 1);
  if (name === 'acl') return [...words.keys()].filter((at) => /^[<>#!]./.test(words[at] ?? ''));
  const program = words.findIndex((word) => PROGRAM.test(word));
  return program < 0 ? [] : inProgramCall(words, program);
}
