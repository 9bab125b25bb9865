import type { Outcome } from '../../../engine/events.ts';
import type { Goal } from '../../../lesson/lesson.ts';
import { verdictIfUntried } from '../../../lesson/untried.ts';
import type { GoalVerdict } from '../../../lesson/verdict.ts';
import type { Scene } from '../../../run/scene.ts';
import { playInWorker } from './engine.ts';

/** A challenge's goal, and the index of the student's first action. */
export interface Judging {
  readonly goal: Goal;
  readonly from: number;
}

/** The verdict on a scene as far as its position. Trials run in the worker, under its watchdog. */
export async function judgeScene(
  { start, setup, actions, position }: Scene,
  { goal, from }: Judging,
  outcomes: readonly Outcome[],
): Promise<GoalVerdict> {
  const untried = verdictIfUntried(goal, outcomes.slice(from, position));
  if (untried) return untried;
  const { judge } = await import('../../../lesson/judge.ts');
  const played = { actions: actions.slice(0, position), outcomes: outcomes.slice(0, position) };
  return judge(goal, { ...played, start, setup, from }, playInWorker);
}
