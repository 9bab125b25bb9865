import type { Action, ClientId } from '../../../engine/action.ts';
import type { Start } from '../../../engine/state.ts';
import type { Printed } from '../../../run/printed.ts';
import type { Player, Run } from '../../../run/run.ts';
import type { OutcomeView } from '../../../run/view-outcome.ts';
import type { ServerView } from '../../../run/view.ts';
import { Hang, WorkerClient } from '../../platform/workers/client.ts';
import { createQueue } from '../../platform/workers/queue.ts';
import type { EngineMethods } from './engine.worker.ts';
import type { Judging } from './protocol.ts';

/** Leaves time to start a new worker and answer within two seconds. */
const WATCHDOG_MS = 1300;

/** What the engine says of a scene. */
export interface Snapshot {
  /** One for each action, at least as far as the position. */
  readonly outcomes: readonly OutcomeView[];
  readonly view: ServerView;
  readonly met: readonly boolean[];
}

export interface SnapshotRequest extends Run {
  readonly position: number;
  /** Asks for the steps after the position too, which may mean downloading Lua for them. */
  readonly whole?: boolean;
  readonly keySearch?: string | undefined;
  readonly judging?: Judging | undefined;
}

const enqueue = createQueue();
const hungActions = new WeakSet<Action>();
/** What the worker holds. */
let held:
  { start: Start; actions: readonly Action[]; outcomes: readonly OutcomeView[] } | undefined;

const worker = new WorkerClient<EngineMethods>({
  create: () => new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' }),
  patienceMs: WATCHDOG_MS,
  onClose: () => (held = undefined),
});

/** Called early, so that the worker downloads beside the lesson. */
export function startEngine(): void {
  worker.open();
}

/** Starts again from the run after a hang, which it leaves out, and once after a crash. */
function recovering<Result>(
  run: Run,
  attempt: (hung: number[]) => Promise<Result>,
): Promise<Result> {
  return enqueue(async () => {
    let crashed = false;
    for (;;) {
      try {
        return await attempt(
          run.actions.flatMap((action, at) => (hungActions.has(action) ? [at] : [])),
        );
      } catch (error) {
        const culprit = error instanceof Hang ? run.actions[Number(error.suspect)] : undefined;
        if (culprit) hungActions.add(culprit);
        else if (crashed) throw error;
        else crashed = true;
      }
    }
  });
}

async function sync(scene: SnapshotRequest, hung: number[]): Promise<Snapshot> {
  const { start, position, keySearch = '', judging } = scene;
  const known = held?.start === start ? held : { actions: [], outcomes: [] };
  let keep = 0;
  while (keep < scene.actions.length && scene.actions[keep] === known.actions[keep]) keep++;
  const actions = scene.whole ? scene.actions : scene.actions.slice(0, Math.max(keep, position));
  const added = actions.slice(keep);
  const shown = await worker.call('show', {
    start,
    keep,
    added,
    hung,
    position,
    keySearch,
    judging,
  });
  held = { start, actions, outcomes: known.outcomes.slice(0, keep).concat(shown.added) };
  return { outcomes: held.outcomes, view: shown.view, met: shown.met };
}

export function takeSnapshot(scene: SnapshotRequest): Promise<Snapshot> {
  return recovering(scene, (hung) => sync(scene, hung));
}

export function unfoldReply(
  scene: SnapshotRequest,
  index: number,
  lateFor: ClientId | undefined,
  furtherPages: number,
): Promise<Printed | undefined> {
  return recovering(scene, async (hung) => {
    await sync(scene, hung);
    return worker.call('unfold', { index, lateFor, furtherPages });
  });
}

export const playInWorker: Player = ({ start, actions }) =>
  recovering({ start, actions }, (hung) => worker.call('play', { run: { start, actions }, hung }));
