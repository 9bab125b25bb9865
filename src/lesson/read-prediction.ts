import { strip } from '../transcript/lines.ts';
import { splitItems, type ListItem } from './items.ts';
import type { CodeBlock, Prediction, PredictionOption } from './lesson.ts';
import { MAX_OPTIONS } from './limits.ts';
import type { LessonProblem } from './problems.ts';
import type { ProseReader } from './prose.ts';

const CORRECTION = /^\s*[>＞]/;

function readOption({ line, text, under }: ListItem, prose: ProseReader): PredictionOption {
  const lines = under.map((each) => each.text);
  const found = lines.findIndex((each) => CORRECTION.test(each));
  const correction = lines.splice(found < 0 ? lines.length : found);
  return {
    reply: [text, ...lines.map((each) => each.replace(/^\s{1,2}/, ''))].join('\n'),
    correction: prose.inline(
      correction.map((each) => strip(each.replace(CORRECTION, ''))).join('\n'),
      line,
    ),
  };
}

export function readPrediction(
  fence: CodeBlock,
  prose: ProseReader,
  problems: LessonProblem[],
): Prediction | undefined {
  const line = fence.line - 1;
  const { before, items } = splitItems(fence);
  if (before.length === 0 || items.length < 2 || items.length > MAX_OPTIONS) {
    problems.push({ line, cause: 'prediction-shape' });
    return undefined;
  }
  return {
    line,
    question: prose.inline(before.map(({ text }) => strip(text)).join('\n'), line),
    options: items.map((item) => readOption(item, prose)),
  };
}
