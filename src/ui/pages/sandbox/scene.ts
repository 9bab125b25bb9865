import type { Action } from '../../../engine/action.ts';
import { countActions, isIdle, type Run } from '../../../run/run.ts';
import { atStep, branch, clientCount, stepOf } from '../../../run/scene.ts';
import { newId } from '../../platform/history/version.ts';
import { elapsedSince } from '../../stage/clock.ts';
import type { Rules, StageScene } from '../../stage/stage.ts';
import type { KeptRun } from '../../stage/stored-run.ts';

/** One run of the sandbox. Reset starts another. */
export interface SandboxRun extends KeptRun {
  /** Its name in the history, where each order and ending that it has had is a version. */
  readonly work: string;
}

export interface SandboxScene extends StageScene {
  readonly work: string;
  /** The runs that resets ended, oldest first, which undo goes back into. */
  readonly earlier: readonly SandboxRun[];
  /** The runs that undo came out of, nearest first. */
  readonly later: readonly SandboxRun[];
  /** The run as it was before a step was moved, or typed over later ones. */
  readonly replaced?: SandboxRun | undefined;
}

/** Older runs are reached through the history. */
const MAX_RUNS_TO_UNDO = 20;

export function newRun(): SandboxRun {
  const start = { seed: Math.floor(Math.random() * 2 ** 31), time: Date.now() };
  return { work: `run/${newId()}`, start, actions: [], position: 0, clients: 2 };
}

function runOf({ work, start, actions, position, clients }: SandboxRun): SandboxRun {
  return { work, start, actions, position, clients };
}

export function sceneOf(
  run: SandboxRun,
  earlier: readonly SandboxRun[],
  later: readonly SandboxRun[],
  running: boolean,
): SandboxScene {
  return {
    ...run,
    replaced: run.whatIf && { ...runOf(run), actions: run.whatIf.original },
    setup: 0,
    earlier,
    later,
    runningSince: running ? performance.now() : undefined,
  };
}

/** Records the time that has passed by itself, as one wait however often it is asked. */
export function settle(scene: SandboxScene): SandboxScene {
  const elapsed = elapsedSince(scene.runningSince);
  if (scene.runningSince === undefined || elapsed === 0) return scene;
  const last = scene.actions.at(-1);
  const earlierMs = last?.kind === 'wait' && last.idle ? last.ms : undefined;
  const kept = earlierMs === undefined ? scene.actions : scene.actions.slice(0, -1);
  const actions: Action[] = [...kept, { kind: 'wait', ms: elapsed + (earlierMs ?? 0), idle: true }];
  return {
    ...scene,
    actions,
    position: actions.length,
    runningSince: scene.runningSince + elapsed,
  };
}

export function pause(scene: SandboxScene): SandboxScene {
  return { ...settle(scene), runningSince: undefined };
}

/** Time passes only at the end of a run, so resuming goes there. */
export function resume(scene: SandboxScene): SandboxScene {
  return { ...scene, position: scene.actions.length, runningSince: performance.now() };
}

export function isBlank({ actions }: Run): boolean {
  return actions.every(isIdle);
}

/** Every run in which something was done, with the one on the stage last. */
function runsOf(scene: SandboxScene): SandboxRun[] {
  return [...scene.earlier, ...scene.later, runOf(settle(scene))].filter((run) => !isBlank(run));
}

function startAfter(runs: readonly SandboxRun[], run: SandboxRun, running: boolean): SandboxScene {
  const others = runs.filter(({ work }) => work !== run.work);
  return sceneOf(run, others.slice(-MAX_RUNS_TO_UNDO), [], running);
}

export function reset(scene: SandboxScene): SandboxScene {
  return startAfter(runsOf(scene), newRun(), true);
}

/** What took the place of the restored steps stays in the history. */
export function restore(scene: SandboxScene): SandboxScene {
  const { replaced, earlier, later, whatIf, clients } = scene;
  if (!replaced) return scene;
  const position = whatIf
    ? Math.min(replaced.position, replaced.actions.length)
    : replaced.actions.length;
  return sceneOf({ ...replaced, position, clients }, earlier, later, false);
}

export function undo(current: SandboxScene): SandboxScene {
  const scene = pause(current);
  if (scene.whatIf && scene.replaced) return restore(scene);
  const [step, previous] = [stepOf(scene), scene.earlier.at(-1)];
  if (step > 0) return atStep(scene, step - 1);
  return previous
    ? sceneOf(previous, scene.earlier.slice(0, -1), [runOf(scene), ...scene.later], false)
    : scene;
}

export function redo(scene: SandboxScene): SandboxScene {
  const [following, ...later] = scene.later;
  if (scene.position < scene.actions.length) return atStep(scene, stepOf(scene) + 1);
  return following
    ? sceneOf(following, [...scene.earlier, runOf(pause(scene))], later, false)
    : scene;
}

/** Undo goes into the run that was there, as it does after a reset. */
export function adopt(scene: SandboxScene, run: SandboxRun): SandboxScene {
  return startAfter(runsOf(scene), run, false);
}

/** Leaves nothing by which Undo, Redo or "Restore the run" could reach such a run. */
export function without(scene: SandboxScene, isGone: (run: SandboxRun) => boolean): SandboxScene {
  const [earlier = [], later = []] = [scene.earlier, scene.later].map((runs) =>
    runs.filter((run) => !isGone(run)),
  );
  if (isGone(scene)) return startAfter([...earlier, ...later], newRun(), true);
  const replaced = scene.replaced && !isGone(scene.replaced) ? scene.replaced : undefined;
  return { ...scene, earlier, later, replaced, whatIf: replaced && scene.whatIf };
}

/** Of two runs that were typed over, the one that more work went into is offered back. */
function longer(offered: SandboxRun | undefined, run: SandboxRun): SandboxRun {
  return offered && countActions(offered.actions) > countActions(run.actions) ? offered : run;
}

export const sandboxRules: Rules<SandboxScene> = {
  add(current, action) {
    const scene = settle(current);
    const overwrites = !scene.actions.slice(scene.position).every(isIdle);
    const offered = scene.whatIf ? undefined : scene.replaced;
    return {
      ...branch(scene, action),
      clients: Math.max(scene.clients, clientCount([action])),
      // A run that undo came out of is kept behind this one, unless nothing was done in it.
      later: scene.later.filter((run) => !isBlank(run)),
      replaced: overwrites ? longer(offered, runOf(scene)) : offered,
      whatIf: undefined,
    };
  },

  moved(next, scene) {
    if (next.actions !== scene.actions) {
      return {
        ...next,
        runningSince: undefined,
        replaced: scene.whatIf ? scene.replaced : runOf(scene),
      };
    }
    return next.position === scene.position ? scene : { ...pause(scene), position: next.position };
  },
};
