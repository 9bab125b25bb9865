import { runToLesson } from '../paste/markdown.ts';
import { isIdle, type Player, type Run } from '../run/run.ts';
import { portable } from './portable.ts';

/** A lesson has its own start time and seed, so its written replies come from playing the run there. */
export async function lessonFromRun(title: string, run: Run, player: Player): Promise<string> {
  const acted = run.actions.slice(0, run.actions.findLastIndex((action) => !isIdle(action)) + 1);
  const { actions, outcomes } = await portable({ start: run.start, actions: acted }, player);
  return runToLesson(title, actions, outcomes);
}
