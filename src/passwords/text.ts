// Passwords in a lesson, a scenario or an article: in commands, replies, code and sentences.

import { FoundPasswords } from './found.ts';
import { isJoinedAuth, passwordsAt, redactWithin, SETTING, type Hide } from './words.ts';

const WORD = /"(?:\\.|[^"\\]){0,500}"|'[^']{0,500}'|\S+/g;
const PROMPT = /^\s*(?:redis )?[^\s<>`|]{1,80}(?<![-=])>\s*/;
/** What may stand before a command: a list's or comment's mark, a shell's prompt, a speaker's name. */
const LEAD = /^[\s>#$%*+-]*(?:\d+[.)]\s+)?(?:[^:：]{1,20}(?::\s|：))?\s*/;
/** A code span, a table's cell, or what stands before a comment or an arrow. */
const PIECE = /(?:(?!\s(?:#|\/\/|[-=]>|→)\s)[^`|])+/g;
/** Redis repeats a command that it does not know, in backticks before version 7. */
const ECHO = /unknown command .*/;
const ECHOED_WORD = /(['`]).{0,200}?\1(?=[, ]|$)/g;

/** Each has the text before a password, then the password. */
const IN_CODE = [
  /(\b(?:auth|[sS]etPassword|withPassword)\(\s*\[?(?:(?:'[^']{0,99}'|"[^"]{0,99}")\s*,\s*)?['"])([^'"]+)/g,
  /((?:redis|valkey)[\w.]{0,20}[._]pass(?:word)?\s*[:=]\s*['"]?)([^\s'"`,;]+)/gi,
  /^([ \t]*['"]?password['"]?[ \t]*[:=][ \t]*['"])([^'"\n]+)/gim,
  /^([ \t]*password[ \t]*[:=][ \t]*)([^\s'"`,;]+)(?=[ \t\r]*$)/gim,
  /((?:\bhost\b|\bport\b|Redis\(|createClient\().{0,200}?\bpassword['"]?\s*[:=]\s*['"])([^'"\n]+)/gi,
  // Jedis takes it after the port and the timeouts, with or without a user.
  /(\bJedis\w{0,20}\([^;]{0,200}?,\s*\w+\s*,\s*\w+\s*,\s*(?:"[^"]{0,99}"\s*,\s*(?="))?")([^"\n]+)/g,
  // The next line of a shell command.
  /^([ \t]*(?:--?\w[^\n]{0,200}? )?(?:-a|--pass) +['"]?)([^\s'"\\|<[-][^\s'"]*)/gm,
  // The reply to CONFIG GET.
  new RegExp(`(\\d\\) "(?:${SETTING})"\\s+\\d+\\) ")([^"\\n]+)`, 'g'),
];
const IN_A_SENTENCE = new RegExp(
  `(\\b(?:auth|${SETTING})[*_\`]{0,2} +)([!#-&*-_a-~]*[a-zA-Z\\d])`,
  'gi',
);

/** Spares most lines a closer look. */
const MAY_HOLD_ONE = /auth|pass|(?:redis|valkey)-|\b(?:acl|[auth]{3,5})\b/i;

const unquoted = (word: string): string => word.replace(/^(['"`])(.*)\1$/, '$2');

function redactWords(text: string, pattern: RegExp, hide: Hide): string {
  const secret = new Set(passwordsAt((text.match(pattern) ?? []).map(unquoted)));
  let at = 0;
  return text.replace(pattern, (word) => {
    const bare = unquoted(word);
    if (!secret.has(at++)) return word.replace(bare, () => redactWithin(bare, hide));
    return bare && word.replace(bare, hide);
  });
}

/** "AUTH is how a client signs in" starts like a command, and `AUTH <password>` is its syntax. */
function isProse(text: string): boolean {
  const [name = '', ...rest] = text.match(WORD) ?? [];
  if (!new RegExp(`^(?:auth|${SETTING})$`, 'i').test(name)) return false;
  return rest.length > (/^auth$/i.test(name) ? 2 : 1) || /^[<[]|^[^ -~]/.test(rest[0] ?? '');
}

function redactPiece(piece: string, hide: Hide): string {
  const lead = (PROMPT.exec(piece) ?? LEAD.exec(piece))?.[0] ?? '';
  // What looks like a speaker's name may be the start of the command.
  const whole = isProse(piece) ? piece : redactWords(piece, WORD, hide);
  const rest = whole.slice(lead.length);
  if (whole !== piece || isProse(rest)) return whole;
  return lead + redactWords(rest, WORD, hide);
}

function redactLine(line: string, hide: Hide): string {
  if (!MAY_HOLD_ONE.test(line.normalize('NFKC'))) return line;
  if (ECHO.test(line)) return line.replace(ECHO, (echo) => redactWords(echo, ECHOED_WORD, hide));
  const prompt = PROMPT.exec(line)?.[0];
  if (prompt && isJoinedAuth(line.slice(prompt.length)))
    return prompt + hide(line.slice(prompt.length).trim());
  if (prompt) return prompt + redactWords(line.slice(prompt.length), WORD, hide);
  return line
    .replace(PIECE, (piece) => redactPiece(piece, hide))
    .replace(IN_A_SENTENCE, (whole, before: string, word: string) =>
      /\d/.test(word) && word.length > (before.startsWith('AUTH') ? 3 : 5)
        ? before + hide(word)
        : whole,
    );
}

function redactInPlace(text: string, hide: Hide): string {
  return IN_CODE.reduce(
    (rest, pattern) =>
      rest.replace(pattern, (_, before: string, password: string) => before + hide(password)),
    redactWithin(text, hide).replace(/.+/g, (line) => redactLine(line, hide)),
  );
}

/** Lines keep their numbers. Text with no password comes back as it is. */
export function redactText(text: string): string {
  const found = new FoundPasswords();
  return found.removeFrom(redactInPlace(text, found.hide));
}

/** For an article that is yet to be read, which may drop the command that shows a word to be a password. */
export function redactMentions(text: string): string {
  const found = new FoundPasswords();
  redactInPlace(text, found.hide);
  return found.removeFrom(text);
}
