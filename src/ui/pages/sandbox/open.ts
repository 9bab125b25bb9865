import { isIdle } from '../../../run/run.ts';
import { environment } from '../../platform/environment/environment.ts';
import { createStage, type Stage } from '../../stage/stage.ts';
import { openKeeper, type Keeper } from './keeper.ts';
import { newTape, sandboxRules, sceneOf, type SandboxScene } from './scene.ts';

export interface Opened {
  readonly stage: Stage<SandboxScene>;
  /** An embedded sandbox keeps nothing, so that several on a page stay apart. */
  readonly keeper: Keeper | undefined;
}

/** Lasts as long as the page, so that the run outlives a visit to a lesson even with no storage. */
let opened: Promise<Opened> | undefined;

async function open(): Promise<Opened> {
  const keeper = !environment.stores ? undefined : await openKeeper();
  const stage = createStage(keeper?.found ?? sceneOf(newTape(), [], [], true), sandboxRules);
  stage.store.subscribe(({ frame }, { frame: before }) => {
    if (frame && before && isWorthSaving(frame.scene, before.scene)) keeper?.save(frame.scene);
  });
  // So that a TTL goes on from where it stood after a reload.
  document.addEventListener('visibilitychange', () => {
    const { frame } = stage.store.getState();
    const counting = frame?.scene.runningSince !== undefined && frame.view.deadline !== undefined;
    if (counting && document.hidden && location.hash.startsWith('#/sandbox'))
      keeper?.save(frame.scene);
  });
  return { stage, keeper };
}

/** Time passing in a tab that nobody is using is not work, and must not get in another tab's way. */
function isWorthSaving(scene: SandboxScene, before: SandboxScene): boolean {
  const marks = ({ start, clients, actions, position, runningSince }: SandboxScene): unknown[] =>
    runningSince === undefined
      ? [start, clients, actions, position]
      : [start, clients, actions.findLast((action) => !isIdle(action)), 'running'];
  const earlier = marks(before);
  return marks(scene).some((mark, index) => mark !== earlier[index]);
}

export function openSandbox(): Promise<Opened> {
  return (opened ??= open());
}
