import { tokenizer, tokTypes, type Token } from 'acorn';
import type { ProgramFailure } from '../errors.ts';
import { BRACKETS, closesTooOften, findUnclosed } from './brackets.ts';
import { lineAt, parseProgram, SYNTAX } from './parse.ts';

/** What a Chinese keyboard, or a word processor's quotes, put in the place of ASCII. */
const WIDE = /^[‘’“”、。【】《》！-～]/;
const WIDE_QUOTE = /^.*?([‘’“”＇＂])/;
const MAX_QUOTED_LENGTH = 30;

interface Mistake {
  readonly message: string;
  readonly offset: number;
}

/** Puts what `parseProgram` threw in terms of the student's own text. */
export function syntaxFailure(source: string, error: unknown): ProgramFailure {
  if (error instanceof RangeError) return { cause: 'syntax', message: 'it is nested too deeply' };
  if (!(error instanceof SyntaxError && 'pos' in error)) throw error;
  const offset = Number(error.pos);
  const reason = error.message.replace(/ \(\d+:\d+\)$/, '');
  const lineOf = (at: number): number => lineAt(source, Math.min(at, source.trimEnd().length));
  const rest = source.slice(offset);
  const inString = reason.startsWith('Unterminated string');
  const wide = inString ? WIDE_QUOTE.exec(rest)?.[1] : WIDE.exec(rest)?.[0];
  if (wide) return { cause: 'wide-character', found: wide, line: lineOf(offset) };
  const { tokens, whole } = readTokens(source);
  if (tokens.some(({ type, start }) => type === tokTypes._import && start === offset)) {
    return { cause: 'import', line: lineOf(offset) };
  }
  const mistake =
    (whole && reason === 'Unexpected token' && bracketMistake(source, tokens, offset)) ||
    wordMistake(source, tokens, { message: reason, offset });
  return { cause: 'syntax', message: mistake.message, line: lineOf(mistake.offset) };
}

/** The tokens up to the first that cannot be read. */
function readTokens(source: string): { tokens: Token[]; whole: boolean } {
  const tokens: Token[] = [];
  try {
    for (const token of tokenizer(source, SYNTAX)) tokens.push(token);
    return { tokens, whole: true };
  } catch {
    return { tokens, whole: false };
  }
}

function bracketMistake(source: string, tokens: Token[], offset: number): Mistake | undefined {
  const unclosed = findUnclosed(source, tokens, offset);
  if (unclosed) {
    const { bracket, opener } = unclosed;
    const message = `the '${opener.type.label}' on this line has no '${bracket.close}' to close it`;
    return { message, offset: opener.start };
  }
  const closed = BRACKETS.find(({ close }) => close === source[offset]);
  if (!closed || !closesTooOften(tokens, closed)) return undefined;
  return { message: `there is one '${closed.close}' too many, here or above`, offset };
}

/** The parser's own complaint, unless it is vague or in the parser's jargon. */
function wordMistake(source: string, tokens: Token[], complaint: Mistake): Mistake {
  const { message: reason, offset } = complaint;
  const token = tokens.find(({ end }) => end > offset);
  const previous = tokens.findLast(({ end }) => end <= offset);
  const textOf = (each: Token | undefined): string =>
    each ? source.slice(each.start, each.end) : '';
  const text = textOf(token).split('\n', 1).join().slice(0, MAX_QUOTED_LENGTH);
  if (token?.type === tokTypes._export) return { message: "a program cannot use 'export'", offset };
  if (reason.startsWith('Unsyntactic')) {
    return { message: `'${text}' has no loop or label to go to`, offset };
  }
  if (reason !== 'Unexpected token') return complaint;
  // Outside an async function `await` is a name, so the parser stumbles on what follows it.
  const afterAwait = previous && textOf(previous) === 'await' && isPlainName(source, previous);
  if (afterAwait || (previous?.type === tokTypes._for && text === 'await')) {
    return { message: "'await' can be used only in an async function", offset: previous.start };
  }
  if (!token) return { message: 'the program ends in the middle of a statement', offset };
  return { message: `unexpected ${token.type === tokTypes.string ? text : `'${text}'`}`, offset };
}

/** Only as a name can the word take a dot after it. */
function isPlainName(source: string, { end }: Token): boolean {
  try {
    parseProgram(`${source.slice(0, end)}.name`);
    return true;
  } catch (error) {
    return error instanceof SyntaxError && 'pos' in error && error.pos !== end;
  }
}
