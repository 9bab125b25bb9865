import type { Bytes } from '../engine/bytes.ts';
import { strip, tidy } from '../transcript/lines.ts';
import { splitArguments } from '../transcript/split.ts';
import type { CodeBlock } from './lesson.ts';
import type { LessonProblem } from './problems.ts';

export interface NumberedLine {
  readonly line: number;
  readonly text: string;
}

/** A `- ` line of a `predict`, `goal` or `cases` fence, with the lines under it. */
export interface ListItem extends NumberedLine {
  readonly under: NumberedLine[];
}

export function splitItems(fence: CodeBlock): { before: NumberedLine[]; items: ListItem[] } {
  const before: NumberedLine[] = [];
  const items: ListItem[] = [];
  for (const [index, raw] of fence.text.split('\n').entries()) {
    const line = fence.line + index;
    const text = strip(raw);
    if (/^[-*]\s/.test(text)) items.push({ line, text: strip(text.slice(1)), under: [] });
    else if (text !== '') (items.at(-1)?.under ?? before).push({ line, text: raw.trimEnd() });
  }
  return { before, items };
}

/** The line's words, quoted as in redis-cli. */
export function wordsOf(
  { line, text }: NumberedLine,
  problems: LessonProblem[],
): Bytes[] | undefined {
  const words = splitArguments(tidy(text));
  if (!words) problems.push({ line, cause: 'quotes' });
  return words;
}
