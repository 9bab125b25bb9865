import type { Start } from '../engine/state.ts';
import type { Player } from '../run/run.ts';
import { printReplyLines } from '../transcript/print.ts';
import { joinArguments } from '../transcript/quote.ts';
import { judge, type Attempt } from './judge.ts';
import type { Case, Goal } from './lesson.ts';
import { plainText } from './plain-text.ts';
import type { LessonProblem } from './problems.ts';
import { preparing } from './try-script.ts';
import { variantsOf } from './variants.ts';

async function checkCase(
  { line, test }: Case,
  start: Start,
  player: Player,
): Promise<LessonProblem[]> {
  for (const variant of variantsOf(test, '')) {
    const outcomes = await player({ start, actions: preparing(variant) });
    for (const [index, { reply, refusal }] of outcomes.entries()) {
      if (refusal) return [{ line, cause: 'refused', refusal }];
      if (reply && reply.type !== 'error') continue;
      const command = joinArguments(variant.given[index] ?? []);
      return [
        {
          line,
          cause: 'case-fails-to-start',
          command,
          actual: reply ? printReplyLines(reply) : '',
        },
      ];
    }
  }
  return [];
}

/** `solved` is the lesson with the goal's solution after it, if it has one. */
export async function checkGoal(
  goal: Goal,
  solved: Attempt,
  player: Player,
): Promise<LessonProblem[]> {
  const problems: LessonProblem[] = [];
  for (const each of goal.cases ?? [])
    problems.push(...(await checkCase(each, solved.start, player)));
  if (problems.length > 0) return problems;

  const line = goal.solution[0]?.line ?? goal.line;
  const { actions, outcomes, from } = solved;
  const untouched = {
    ...solved,
    actions: actions.slice(0, from),
    outcomes: outcomes.slice(0, from),
  };
  if ((await judge(goal, untouched, player)).status === 'solved')
    return [{ line, cause: 'goal-already-met' }];
  if (goal.solution.length === 0) return [];
  const { conditions } = await judge(goal, solved, player);
  const at = conditions.findIndex(({ status }) => status !== 'met');
  const unmet = goal.conditions[at];
  return unmet
    ? [{ line, cause: 'solution-fails', label: plainText(unmet.label), why: conditions[at]?.why }]
    : [];
}
