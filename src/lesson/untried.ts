import type { EngineEvent, Outcome } from '../engine/events.ts';
import { isAboutState, type Fact } from './conditions.ts';
import type { Goal } from './lesson.ts';
import type { GoalVerdict } from './verdict.ts';

const INERT: readonly EngineEvent['type'][] = ['began', 'queued', 'rejected', 'misplaced'];

/** Whether it can be true only of an action that reads something, or has an event that is not inert. */
function needsEffect(fact: Fact): boolean {
  return !fact.not && !isAboutState(fact) && !['reply', 'error', 'open'].includes(fact.is);
}

/**
 * The verdict on an attempt that has not yet done anything that the goal could count, and otherwise
 * undefined. It lets a page open and answer before it has downloaded the judge.
 */
export function verdictIfUntried(
  { conditions }: Goal,
  own: readonly Outcome[],
): GoalVerdict | undefined {
  const isUntried =
    own.every(
      ({ events, reads }) => reads.length === 0 && events.every(({ type }) => INERT.includes(type)),
    ) &&
    conditions.every(
      ({ test: { moments, rules = [], since } }) =>
        moments[since ? 1 : 0]?.some(needsEffect) &&
        rules.every(({ after, facts }) => after > (since ? 1 : 0) || facts.some(needsEffect)),
    );
  if (!isUntried) return undefined;
  return { status: 'unsolved', conditions: conditions.map(() => ({ status: 'unmet' })) };
}
