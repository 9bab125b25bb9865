import { Lexer, Tokenizer, type MarkedToken, type Token } from 'marked';
import type { Passage } from './fences.ts';
import { toInlines } from './inline.ts';
import type { Block, Inline } from './lesson.ts';
import type { LessonProblem } from './problems.ts';

/** marked sees no more than this at once, so its slow cases cost a bounded time for each piece. */
const MAX_PIECE = 10_000;
const MAX_NESTING = 12;
/** Pairing up emphasis marks is quadratic in their number within one paragraph. */
const MAX_MARKS = 200;
const MARK = /[*~]|(?<![a-z\d])_|_(?![a-z\d])/gi;

export type ProseBlock = Block | { readonly type: 'rule' };

class TokenizerWithoutHtml extends Tokenizer {
  override html(): undefined {
    return undefined;
  }

  override tag(): undefined {
    return undefined;
  }
}

/** marked reads nested emphasis again at every level, which is quadratic unless the depth is capped. */
class ShallowLexer extends Lexer {
  private depth = 0;

  override inlineTokens(text: string, tokens?: Token[]): Token[] {
    if (this.depth > MAX_NESTING) throw new RangeError('Nested too deeply');
    if (this.depth++ === 0) this.state.inLink = false;
    try {
      return super.inlineTokens(text, tokens);
    } finally {
      this.depth--;
    }
  }
}

/** Cuts between top-level blocks where it can, and between any two lines where it must. */
function cutPieces({ lines, line }: Passage): Passage[] {
  const pieces: Passage[] = [];
  let length = 0;
  for (const [index, text] of lines.entries()) {
    const continues = length < MAX_PIECE / 2 && /^(?:[-*+]|\d+[.)])\s/.test(text);
    const followsBlock = /^(?:$|#{1,6} )/.test(lines[index - 1] ?? '');
    const startsBlock = followsBlock && /^\S/.test(text) && !continues;
    if (index === 0 || startsBlock || length + text.length > MAX_PIECE) {
      pieces.push({ type: 'passage', lines: [], line: line + index });
      length = 0;
    }
    pieces.at(-1)?.lines.push(text);
    length += text.length + 1;
  }
  return pieces;
}

const DEEPLY_NESTED = new RegExp(
  `^(?:[ \\t]*(?:>|[-*+][ \\t]|\\d{1,9}[.)][ \\t])){${MAX_NESTING + 1}}`,
);

/** marked recurses once for each level of nesting, and pads every row of a table to its header. */
function isTooComplex(lines: readonly string[], length: number): boolean {
  const isRule = (line: string): boolean =>
    /^[-*\s]*$/.test(line) && !(line.includes('-') && line.includes('*'));
  const padsTooMuch = (line: string): boolean =>
    /^[-|:>\s]*$/.test(line) && line.split('|').length * lines.length > 2 * length + 100;
  return (
    length > MAX_PIECE ||
    lines.some((line) => (DEEPLY_NESTED.test(line) && !isRule(line)) || padsTooMuch(line))
  );
}

function countLines(text: string): number {
  return text.split('\n').length - 1;
}

/** Turns one file's Markdown into blocks, in two passes, since a link may be defined after its use. */
export class ProseReader {
  private readonly lexer = new ShallowLexer({ gfm: true, tokenizer: new TokenizerWithoutHtml() });
  private readonly problems: LessonProblem[];

  constructor(problems: LessonProblem[]) {
    this.problems = problems;
  }

  /** The first pass. It returns the second. */
  prepare(passage: Passage): () => ProseBlock[] {
    const pieces = cutPieces(passage).map(({ lines, line }) => {
      const text = lines.join('\n');
      const lex = (): Token[] => this.lexer.blockTokens(text, []);
      return { text, line, tokens: this.guarded(isTooComplex(lines, text.length), line, lex) };
    });
    this.lexer.inlineQueue = [];
    return () =>
      pieces.flatMap(({ text, line, tokens }): ProseBlock[] =>
        tokens ? this.blocks(tokens, line, 0) : [{ type: 'paragraph', content: [text] }],
      );
  }

  inline(text: string, line: number): Inline[] {
    const tooComplex = text.length > MAX_PIECE || (text.match(MARK)?.length ?? 0) > MAX_MARKS;
    const tokens = this.guarded(tooComplex, line, () => this.lexer.inlineTokens(text));
    return tokens ? toInlines(tokens) : [text];
  }

  private guarded(tooComplex: boolean, line: number, lex: () => Token[]): Token[] | undefined {
    try {
      if (!tooComplex) return lex();
    } catch {
      // It is nested too deeply. The text is kept as it was written.
    }
    this.problems.push({ line, cause: 'prose-too-complex' });
    return undefined;
  }

  private blocks(tokens: readonly Token[], firstLine: number, depth: number): ProseBlock[] {
    return withLines(tokens, firstLine).flatMap(([token, line]) =>
      this.block(token as MarkedToken, line, depth),
    );
  }

  private nested(tokens: readonly Token[], line: number, depth: number): Block[] {
    return this.blocks(tokens, line, depth + 1).filter((block) => block.type !== 'rule');
  }

  private block(token: MarkedToken, line: number, depth: number): ProseBlock[] {
    if (depth > MAX_NESTING) {
      this.problems.push({ line, cause: 'prose-too-complex' });
      return [{ type: 'paragraph', content: [token.raw] }];
    }
    switch (token.type) {
      case 'heading':
        return [{ type: 'heading', content: this.inline(token.text, line) }];
      case 'paragraph':
      case 'text':
        return [{ type: 'paragraph', content: this.inline(token.text.trim(), line) }];
      case 'hr':
        return [{ type: 'rule' }];
      case 'blockquote':
        return [{ type: 'quote', blocks: this.nested(token.tokens, line, depth) }];
      case 'list': {
        const items = withLines(token.items, line).map(([item, at]) =>
          this.nested(item.tokens, at, depth),
        );
        return [{ type: 'list', ordered: token.ordered, items }];
      }
      case 'table': {
        const rows = [token.header, ...token.rows];
        return [
          {
            type: 'table',
            rows: rows.map((row) => row.map(({ text }) => this.inline(text, line))),
          },
        ];
      }
      case 'code': {
        const info = token.lang ?? '';
        if (/^(redis|predict|goal|hint)(\s|$)/i.test(info))
          this.problems.push({ line, cause: 'fence-nested' });
        return [
          { type: 'code', info, text: token.text, line: token.codeBlockStyle ? line : line + 1 },
        ];
      }
      default:
        return [];
    }
  }
}

function withLines<Item extends { raw: string }>(
  items: readonly Item[],
  firstLine: number,
): [Item, number][] {
  let next = firstLine;
  return items.map((item) => {
    const line = next;
    next += countLines(item.raw);
    return [item, line];
  });
}
