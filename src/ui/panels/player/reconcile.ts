import type { Action } from '../../../engine/action.ts';
import type { Lesson } from '../../../lesson/lesson.ts';
import { lessonRun } from '../../../lesson/run.ts';
import { isSameAction } from '../../../run/same-action.ts';
import type { Away } from './scene.ts';

/** `actions` in the order that `script` has them, if they are the same steps. */
function inOrderOf(script: readonly Action[], actions: readonly Action[]): Action[] | undefined {
  const left = [...actions];
  const ordered = script.flatMap((step) => {
    const at = left.findIndex((action) => isSameAction(step, action));
    return at < 0 ? [] : left.splice(at, 1);
  });
  return ordered.length === script.length && left.length === 0 ? ordered : undefined;
}

/** Fits a stored run to the lesson as it is now. If the lesson has been rewritten, it becomes a detour. */
export function reconcile(lesson: Lesson, away: Away): Away {
  const script = lessonRun(lesson).actions;
  const { actions, departure } = away;
  const differs = script.findIndex((step, at) => !actions[at] || !isSameAction(step, actions[at]));
  const shared = differs < 0 ? script.length : differs;
  if (departure.kind === 'what-if') {
    const original = away.whatIf?.original ?? inOrderOf(script, actions);
    const moved = away.whatIf?.moved ?? actions[shared];
    // Release 1.0 did not store which step was moved.
    if (original && moved && inOrderOf(script, original))
      return { ...away, whatIf: { moved, original } };
  } else if (
    departure.kind === 'detour'
      ? shared >= departure.position
      : departure.position === script.length && differs < 0
  ) {
    return away;
  }
  return { ...away, departure: { kind: 'detour', position: shared } };
}
