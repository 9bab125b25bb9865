import { recordAddress, useRoute } from '../../platform/address/route.ts';
import { savedWork } from '../../platform/history/saved-work.ts';
import { latestSandbox } from '../../platform/history/version.ts';
import { isErased } from '../../stage/erased.ts';
import { createStage, type Stage } from '../../stage/stage.ts';
import { createSaver, sceneIn } from './saved.ts';
import { sandboxRules, settle, without, type SandboxScene } from './scene.ts';

/** Kept with the history entry, so that each tab reloads into its own run. */
interface EntryState {
  readonly version: 1;
  readonly shown?: string | undefined;
}

/** Lasts as long as the page. */
let opened: Stage<SandboxScene> | undefined;

function open(): Stage<SandboxScene> {
  const { versions } = savedWork.store.getState();
  const { shown } = (useRoute.getState().state ?? {}) as Partial<EntryState>;
  const version = versions.find(({ id }) => id === shown) ?? latestSandbox(versions);
  const first = sceneIn(version, versions);
  const stage = createStage(first, sandboxRules);
  const saveScene = createSaver(savedWork, first, version);
  const isShown = (): boolean => useRoute.getState().path[0] === 'sandbox';

  function save(scene: SandboxScene): void {
    const state: EntryState = { version: 1, shown: saveScene(scene)?.id };
    if (isShown()) recordAddress('#/sandbox', 'replace', state);
  }

  stage.store.subscribe(({ frame }) => frame && save(frame.scene));
  savedWork.store.subscribe((state, before) => {
    if (state.erased !== before.erased)
      stage.update((scene) => without(scene, (run) => isErased(state, run.work, run)));
  });
  // So that a TTL goes on from where it stood after a reload.
  document.addEventListener('visibilitychange', () => {
    const { frame } = stage.store.getState();
    if (document.hidden && isShown() && frame?.view.deadline !== undefined)
      save(settle(frame.scene));
  });
  return stage;
}

export function openSandbox(): Stage<SandboxScene> {
  return (opened ??= open());
}
