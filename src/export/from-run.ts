import { redactActions } from '../passwords/actions.ts';
import { runToLesson } from '../paste/markdown.ts';
import { isIdle, type Player, type Run } from '../run/run.ts';
import { portable } from './portable.ts';

export async function lessonFromRun(title: string, run: Run, player: Player): Promise<string> {
  const acted = run.actions.slice(0, run.actions.findLastIndex((action) => !isIdle(action)) + 1);
  return runToLesson(
    title,
    await portable({ start: run.start, actions: redactActions(acted) }, player),
  );
}
