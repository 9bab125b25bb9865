import type { Action } from '../../../engine/action.ts';
import { countActions, isIdle, type Run } from '../../../run/run.ts';
import { atStep, branch, clientCount, stepOf } from '../../../run/scene.ts';
import { elapsedSince } from '../../stage/clock.ts';
import type { Rules, StageScene } from '../../stage/stage.ts';

/** One run of the sandbox. Reset starts another. */
export interface Tape extends Run {
  readonly position: number;
  readonly clients: number;
}

export interface SandboxScene extends StageScene {
  /** The runs that resets ended, oldest first, which undo goes back into. */
  readonly earlier: readonly Tape[];
  /** The runs that undo came out of, nearest first. */
  readonly later: readonly Tape[];
  /** The run as it was before a step was moved, or typed over later ones. */
  readonly replaced?: Tape | undefined;
}

const MAX_EARLIER_TAPES = 20;

export function newTape(): Tape {
  const start = { seed: Math.floor(Math.random() * 2 ** 31), time: Date.now() };
  return { start, actions: [], position: 0, clients: 2 };
}

function tapeOf({ start, actions, position, clients }: Tape): Tape {
  return { start, actions, position, clients };
}

export function sceneOf(
  tape: Tape,
  earlier: readonly Tape[],
  later: readonly Tape[],
  running: boolean,
): SandboxScene {
  return {
    ...tape,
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

export function isBlank({ actions }: Tape): boolean {
  return actions.every(isIdle);
}

/** Every run in which something was done, with the one on the stage last. */
function tapesOf(scene: SandboxScene): Tape[] {
  return [...scene.earlier, ...scene.later, tapeOf(settle(scene))].filter((tape) => !isBlank(tape));
}

function startAfter(tapes: readonly Tape[], tape: Tape, running: boolean): SandboxScene {
  return sceneOf(tape, tapes.slice(-MAX_EARLIER_TAPES), [], running);
}

export function reset(scene: SandboxScene): SandboxScene {
  return startAfter(tapesOf(scene), newTape(), true);
}

/** What was typed in place of the restored steps may be long by now, so redo leads back to it. */
export function restore(scene: SandboxScene): SandboxScene {
  const { replaced, earlier, later, whatIf } = scene;
  if (!replaced) return scene;
  return sceneOf(replaced, earlier, whatIf ? later : [tapeOf(settle(scene)), ...later], false);
}

export function undo(current: SandboxScene): SandboxScene {
  const scene = pause(current);
  if (scene.whatIf && scene.replaced) return restore(scene);
  const [step, previous] = [stepOf(scene), scene.earlier.at(-1)];
  if (step > 0) return atStep(scene, step - 1);
  return previous
    ? sceneOf(previous, scene.earlier.slice(0, -1), [tapeOf(scene), ...scene.later], false)
    : scene;
}

export function redo(scene: SandboxScene): SandboxScene {
  const [following, ...later] = scene.later;
  if (scene.position < scene.actions.length) return atStep(scene, stepOf(scene) + 1);
  return following
    ? sceneOf(following, [...scene.earlier, tapeOf(pause(scene))], later, false)
    : scene;
}

/** Undo goes into the run that was there, as it does after a reset. */
export function adopt(scene: SandboxScene, tape: Tape): SandboxScene {
  return startAfter(tapesOf(scene), tape, false);
}

/** Stays on our run, with both tabs' other runs behind it. Those from before they parted count once. */
export function merge(ours: SandboxScene, theirs: SandboxScene): SandboxScene {
  const name = ({ start, actions }: Tape): string => `${start.seed} ${countActions(actions)}`;
  const stored = tapesOf(theirs);
  const known = new Set(stored.map(name));
  const unsaved = [...ours.earlier, ...ours.later].filter((tape) => !known.has(name(tape)));
  return startAfter([...unsaved, ...stored], tapeOf(settle(ours)), false);
}

export const sandboxRules: Rules<SandboxScene> = {
  add(current, action) {
    const scene = settle(current);
    const overwrites = !scene.actions.slice(scene.position).every(isIdle);
    return {
      ...branch(scene, action),
      clients: Math.max(scene.clients, clientCount([action])),
      // A run that undo came out of is kept behind this one, unless nothing was done in it.
      later: scene.later.filter((tape) => !isBlank(tape)),
      replaced: overwrites ? tapeOf(scene) : scene.whatIf ? undefined : scene.replaced,
      whatIf: undefined,
    };
  },

  moved(next, scene) {
    if (next.actions !== scene.actions) {
      return {
        ...next,
        runningSince: undefined,
        replaced: scene.whatIf ? scene.replaced : tapeOf(scene),
      };
    }
    return next.position === scene.position ? scene : { ...pause(scene), position: next.position };
  },
};
