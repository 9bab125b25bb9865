import type { ClientId } from '../../../engine/action.ts';
import { PROMPT as NOTATION_PROMPT, strip, tidy } from '../../../transcript/lines.ts';
import { isDirective } from '../../../transcript/read.ts';

/** A line that asks for something, less its prompt. A directive names its own client, if any. */
export interface PastedLine {
  readonly text: string;
  readonly client: ClientId | undefined;
}

/** redis-cli's own prompt, copied along with the command. */
const CLI_PROMPT =
  /^[\s\u200b]*(?:(?:redis\s)?[\w.:[\]-]{1,64}:\d{1,5}(?:\[\d+\])?(?:\(TX\))?>|redis>|>(?=\s))\s*/;

/** An article's remark after a command. Quotes are passed over, and SORT has a use for `GET #`. */
const REMARK = /"(?:\\.|[^"\\])*"|'[^']*'|((?<!\sget)\s(?:#|\/\/)\s+\S.*|\s\s(?:#|\/\/)\S.*)/gi;

function withoutRemark(text: string): string {
  return text.replace(REMARK, (whole, remark) => (remark ? '' : whole)).trimEnd();
}

function prompted(line: string, client: ClientId): PastedLine | undefined {
  if (CLI_PROMPT.test(line)) return { text: withoutRemark(line.replace(CLI_PROMPT, '')), client };
  const [prompt = '', digits = '', arrow] = NOTATION_PROMPT.exec(strip(line)) ?? [];
  if (arrow !== '>' && arrow !== '＞') return undefined;
  return { text: tidy(strip(line).slice(prompt.length)), client: Number(digits.normalize('NFKC')) };
}

/**
 * Each line of the text that is not blank, or undefined for a reply, a comment or prose. Where a
 * paste has prompts, only those lines are commands.
 */
export function pastedLines(text: string, client: ClientId): (PastedLine | undefined)[] {
  const lines = text
    .replace(/^\ufeff/, '')
    .split(/\r\n?|[\n\u2028\u2029]/)
    .filter((line) => line.trim() !== '');
  const hasPrompts = lines.some((line) => prompted(line, client));
  // An article around redis-cli's output has its own uses for @, as in @Transactional.
  const isArticle = lines.some((line) => CLI_PROMPT.test(line));
  return lines.map((line) => {
    const directive = tidy(line).replace(/^＠/, '@');
    if (isArticle ? isDirective(directive) : directive.startsWith('@'))
      return { text: directive, client: undefined };
    if (hasPrompts) return prompted(line, client);
    return lines.length > 1 && /^\s*(#|\/\/|```)/.test(line) ? undefined : { text: line, client };
  });
}
