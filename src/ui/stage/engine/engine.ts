import type { Action, ClientId } from '../../../engine/action.ts';
import type { Start } from '../../../engine/state.ts';
import type { Printed } from '../../../run/printed.ts';
import type { Player, Run } from '../../../run/run.ts';
import type { Step } from '../../../run/step.ts';
import type { ServerView } from '../../../run/view.ts';
import { createQueue } from '../../platform/workers/queue.ts';
import type { Judging, Message, Request, Results } from './protocol.ts';

/** Leaves time to start a new worker and answer within two seconds. */
const WATCHDOG_MS = 1400;

export interface Sight {
  /** One for each action, at least as far as the position. */
  readonly steps: readonly Step[];
  readonly view: ServerView;
  readonly met: readonly boolean[];
}

export interface Look extends Run {
  readonly position: number;
  /** Asks for the steps after the position too, which may mean downloading Lua for them. */
  readonly whole?: boolean;
  readonly keySearch?: string | undefined;
  readonly judging?: Judging | undefined;
}

class Hang extends Error {
  readonly index: number;

  constructor(index: number) {
    super('A script hung');
    this.index = index;
  }
}

const inTurn = createQueue();
const hungActions = new WeakSet<Action>();
let worker: Worker | undefined;
/** What the worker holds. */
let held: { start: Start; actions: readonly Action[]; steps: readonly Step[] } | undefined;

/** Called early, so that the worker downloads beside the lesson. */
export function startEngine(): Worker {
  worker ??= new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' });
  // A worker that fails to load says so once, perhaps before anyone has asked it anything.
  worker.onerror = stopEngine;
  return worker;
}

function stopEngine(): void {
  worker?.terminate();
  worker = held = undefined;
}

function ask<Sent extends Request>(request: Sent): Promise<Results[Sent['type']]> {
  return new Promise((resolve, reject) => {
    const asked = startEngine();
    let watchdog: number | undefined;
    const fail = (error: Error): void => {
      clearTimeout(watchdog);
      stopEngine();
      reject(error);
    };
    asked.onerror = (event) => fail(new Error(event.message));
    asked.onmessage = ({ data }: MessageEvent<Message>) => {
      clearTimeout(watchdog);
      if (data.type === 'result') resolve(data.result as Results[Sent['type']]);
      else if (data.type === 'failure') fail(new Error(data.reason));
      else if (data.index !== undefined) {
        const { index } = data;
        watchdog = window.setTimeout(() => fail(new Hang(index)), WATCHDOG_MS);
      }
    };
    asked.postMessage(request);
  });
}

/** Starts again from the run after a hang, which it leaves out, and once after a crash. */
function recovering<Result>(
  run: Run,
  attempt: (hung: number[]) => Promise<Result>,
): Promise<Result> {
  return inTurn(async () => {
    let crashed = false;
    for (;;) {
      try {
        return await attempt(
          run.actions.flatMap((action, at) => (hungActions.has(action) ? [at] : [])),
        );
      } catch (error) {
        const culprit = error instanceof Hang ? run.actions[error.index] : undefined;
        if (culprit) hungActions.add(culprit);
        else if (crashed) throw error;
        else crashed = true;
      }
    }
  });
}

async function sync(scene: Look, hung: number[]): Promise<Sight> {
  const { start, position, keySearch = '', judging } = scene;
  const known = held?.start === start ? held : { actions: [], steps: [] };
  let keep = 0;
  while (keep < scene.actions.length && scene.actions[keep] === known.actions[keep]) keep++;
  const actions = scene.whole ? scene.actions : scene.actions.slice(0, Math.max(keep, position));
  const added = actions.slice(keep);
  const shown = await ask({ type: 'show', start, keep, added, hung, position, keySearch, judging });
  held = { start, actions, steps: known.steps.slice(0, keep).concat(shown.added) };
  return { steps: held.steps, view: shown.view, met: shown.met };
}

export function look(scene: Look): Promise<Sight> {
  return recovering(scene, (hung) => sync(scene, hung));
}

export function unfoldReply(
  scene: Look,
  index: number,
  lateFor: ClientId | undefined,
  furtherPages: number,
): Promise<Printed | undefined> {
  return recovering(scene, async (hung) => {
    await sync(scene, hung);
    return ask({ type: 'unfold', index, lateFor, furtherPages });
  });
}

export const playInWorker: Player = ({ start, actions }) =>
  recovering({ start, actions }, (hung) => ask({ type: 'play', run: { start, actions }, hung }));
