import { parse, type Comment, type Options, type Program, type Token } from 'acorn';

/** A program is the body of an async function, in strict mode. */
export const SYNTAX: Options = {
  ecmaVersion: 2025,
  strict: true,
  allowReturnOutsideFunction: true,
  allowAwaitOutsideFunction: true,
  allowHashBang: false,
};

export interface Parsed {
  readonly source: string;
  readonly tree: Program;
  readonly tokens: readonly Token[];
  readonly comments: readonly Comment[];
  /** The offsets at which a statement ends with no semicolon. */
  readonly missingSemicolons: ReadonlySet<number>;
}

/** Throws what `syntaxFailure` explains. */
export function parseProgram(source: string): Parsed {
  const tokens: Token[] = [];
  const comments: Comment[] = [];
  const missingSemicolons = new Set<number>();
  const tree = parse(source, {
    ...SYNTAX,
    ranges: true,
    // So that text added around an expression goes outside its brackets.
    preserveParens: true,
    onToken: tokens,
    onComment: comments,
    onInsertedSemicolon: (offset) => missingSemicolons.add(offset),
  });
  return { source, tree, tokens, comments, missingSemicolons };
}

/** For reading a text whose syntax error, if any, is reported when it is run. */
export function tryParsing(source: string): Parsed | undefined {
  try {
    return parseProgram(source);
  } catch {
    return undefined;
  }
}

/** Only a line feed ends a line, as in QuickJS. The parser counts three more characters. */
export function lineAt(source: string, offset: number): number {
  let line = 1;
  for (let at = source.indexOf('\n'); at >= 0 && at < offset; at = source.indexOf('\n', at + 1)) {
    line++;
  }
  return line;
}

/** What stands on the line before `offset`. */
export function lineBefore(source: string, offset: number): string {
  const before = source.slice(0, offset);
  return before.slice(before.lastIndexOf('\n') + 1);
}
