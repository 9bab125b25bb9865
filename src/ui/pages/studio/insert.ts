import type { Reply } from '../../../engine/reply.ts';
import type { LessonStep } from '../../../lesson/lesson.ts';
import { optionMatches } from '../../../lesson/prediction.ts';
import { versionLine } from '../../../lesson/version.ts';
import { codeSpan, fenced } from '../../../paste/markdown-text.ts';
import { lessonHeading } from '../../../paste/markdown.ts';
import { formatReply } from '../../../transcript/layout.ts';
import { commandText } from '../../../transcript/quote.ts';
import { MAX_CLIENTS } from '../../../transcript/transcript.ts';
import { startOfLine } from '../../platform/content/offsets.ts';
import type { Words } from '../../platform/words/language.ts';
import type { Checked } from './check.ts';

/** The new text, and the words in it that the teacher should now write over. */
export interface Insertion {
  readonly markdown: string;
  readonly selection: readonly [from: number, to: number];
}

type Samples = Words['studio']['samples'];

export type Insert = (checked: Checked, cursorLine: number, samples: Samples) => Insertion;

const CHALLENGE_FENCES = ['goal', 'cases', 'hint', 'redis solution'];
const MAX_OPTION_LINES = 8;
const MAX_QUOTED = 80;

function spliced(before: string, block: string, after: string, select: string): Insertion {
  const from = before.length + block.indexOf(select);
  return { markdown: before + block + after, selection: [from, from + select.length] };
}

/** Puts a block above a line, with one blank line on each side. */
function insertAbove(markdown: string, line: number, block: string, select: string): Insertion {
  const offset = startOfLine(markdown, line);
  const before = markdown.slice(0, offset).trimEnd();
  const after = markdown.slice(offset).replace(/^\n+/, '');
  return spliced(before && `${before}\n\n`, block, after ? `\n\n${after}` : '\n', select);
}

/** Under the fence that the cursor is in or is narrating, so that no fence loses its narration. */
function lineAfterStep({ outline: { fences } }: Checked, cursorLine: number): number {
  const playing = fences.filter(({ info }) => info === 'redis');
  const fence =
    playing.find(({ to }) => to + 1 >= cursorLine) ??
    playing.at(-1) ??
    fences.findLast(({ info }) => info === 'redis setup');
  if (fence) return fence.to + 1;
  return fences.find(({ info }) => CHALLENGE_FENCES.includes(info))?.from ?? Infinity;
}

/** A client with no open transaction, so that an example runs at once and joins nobody's queue. */
function freeClient({ lesson, outcomes }: Checked, line: number): number {
  const before = lesson.setup.length + lesson.steps.filter((step) => step.line < line).length;
  const queueing = new Set<number>();
  for (const event of outcomes.slice(0, before).flatMap(({ events }) => events)) {
    if (event.type === 'began') queueing.add(event.client);
    if (event.type === 'ended') queueing.delete(event.client);
  }
  let client = 1;
  while (queueing.has(client) && client < MAX_CLIENTS) client++;
  return client;
}

export function blankLesson(samples: Samples): string {
  const { title, opening, narration } = samples;
  const step = fenced('redis', '1> SET greeting hello\nOK');
  return `${lessonHeading(title, 1)}${opening}\n\n---\n\n${narration}\n\n${step}\n`;
}

export const insertStep: Insert = (checked, cursorLine, samples) => {
  const { narration } = samples;
  const line = lineAfterStep(checked, cursorLine);
  const step = fenced('redis', `${freeClient(checked, line)}> GET greeting`);
  return insertAbove(checked.markdown, line, `${narration}\n\n${step}`, narration);
};

function predictFence(question: string, reply: Reply, samples: Samples): string {
  const lines = formatReply(reply).split('\n');
  const right = lines.length > MAX_OPTION_LINES ? `${lines[0]}\n  …` : lines.join('\n  ');
  const wrong = ['OK', '(nil)'].find((text) => !optionMatches({ reply: text }, reply));
  const { correction } = samples;
  return fenced('predict', `${question}\n- ${wrong}\n  > ${correction}\n- ${right}`);
}

/** Asks about the command at the cursor, or the nearest that has no question yet. The engine answers. */
export function insertPrediction(
  { markdown, lesson, outcomes, outline }: Checked,
  cursorLine: number,
  samples: Samples,
): Insertion | undefined {
  const replyTo = new Map<LessonStep, Reply | undefined>(
    lesson.steps.map((step, at) => [step, outcomes[lesson.setup.length + at]?.reply]),
  );
  const fenceAt = (line: number): (typeof outline.fences)[number] | undefined =>
    outline.fences.find(({ from, to }) => from <= line && line <= to);
  const open = lesson.steps.filter((step) => !step.prediction && replyTo.get(step));
  const top = fenceAt(cursorLine)?.from ?? cursorLine;
  const step =
    open.findLast(({ line }) => line > top && line <= cursorLine) ??
    open.find(({ line }) => line > cursorLine) ??
    open.at(-1);
  const [reply, fence] = step ? [replyTo.get(step), fenceAt(step.line)] : [];
  if (step?.action.kind !== 'command' || !reply || !fence) return undefined;

  const { question, correction } = samples;
  const command = commandText(step.action);
  const quoted = codeSpan(command.length > MAX_QUOTED ? (command.split(' ')[0] ?? '') : command);
  const block = predictFence(question(step.action.client, quoted), reply, samples);
  if (!lesson.steps.some(({ line }) => line > fence.from && line < step.line))
    return insertAbove(markdown, fence.from, block, correction);

  // A question stands before a fence, so this fence is cut in two.
  const opener = markdown.slice(
    startOfLine(markdown, fence.from),
    startOfLine(markdown, fence.from + 1),
  );
  const cut = startOfLine(markdown, step.line);
  const before = `${markdown.slice(0, cut)}${/[`~]+/.exec(opener)?.[0]}\n\n`;
  return spliced(before, block, `\n\n${opener}${markdown.slice(cut)}`, correction);
}

/** A lesson has one goal, so asking for another leads to it. */
export const insertGoal: Insert = (checked, _, samples) => {
  const { markdown, outline } = checked;
  const existing = outline.fences.find(({ info }) => info === 'goal');
  if (existing) {
    const offset = startOfLine(markdown, existing.from + 1);
    return { markdown, selection: [offset, offset] };
  }
  const { task, condition, hint } = samples;
  const line = lineAfterStep(checked, Infinity);
  const blocks = [
    task,
    fenced('goal', `- ${condition}\n  write done to=yes\n  finally value done yes`),
    fenced('hint', hint),
    fenced('redis solution', `${freeClient(checked, line)}> SET done yes`),
  ];
  // `finally` came with format 2.
  const marked = markdown.replace(versionLine(1), versionLine(2));
  return insertAbove(marked, line, blocks.join('\n\n'), task);
};
