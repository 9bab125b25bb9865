import { isIdle } from '../../../run/run.ts';
import type { History } from '../../platform/history/history.ts';
import { continues, isBlank, latestOf, type Version } from '../../platform/history/version.ts';
import { fromStored, toStored } from '../../stage/stored-run.ts';
import { newRun, sceneOf, type SandboxRun, type SandboxScene } from './scene.ts';

export function runIn(version: Version | undefined): SandboxRun | undefined {
  const run = fromStored(version?.content);
  return version && run && { ...run, work: version.work };
}

/** The scene that a version of the sandbox records, or else a new one. */
export function sceneIn(version: Version | undefined, versions: readonly Version[]): SandboxScene {
  const run = runIn(version);
  if (!run || version?.content.kind !== 'sandbox') return sceneOf(newRun(), [], [], true);
  const { earlier, later, running, left } = version.content;
  const runsOf = (works: readonly string[]): SandboxRun[] =>
    works.flatMap(
      (work) =>
        runIn(versions.find(({ id }) => id === left?.[work]) ?? latestOf(versions, work)) ?? [],
    );
  return sceneOf(
    run,
    runsOf(earlier),
    runsOf(later),
    running && run.position === run.actions.length,
  );
}

/** What the visitor has decided. Time that passes by itself changes none of it. */
function choicesOf({
  work,
  clients,
  actions,
  position,
  runningSince,
  whatIf,
}: SandboxScene): unknown[] {
  return runningSince === undefined
    ? [work, clients, whatIf, actions, position]
    : [work, clients, whatIf, actions.findLast((action) => !isIdle(action)), 'running'];
}

/** Gives the function that saves each scene after `first`, and tells which version now records it. */
export function createSaver(
  history: History,
  first: SandboxScene,
  opened: Version | undefined,
): (scene: SandboxScene) => Version | undefined {
  let last = { scene: first, version: opened };
  let left = opened?.content.kind === 'sandbox' ? opened.content.left : undefined;
  return (scene) => {
    const { version } = last;
    const before = choicesOf(last.scene);
    const chosen = choicesOf(scene).some((choice, index) => choice !== before[index]);
    // A tab that is only looked at records how far its clock got, unless another has carried the run on.
    const current = history.store.getState().versions.some(({ id }) => id === version?.id);
    if (!chosen && (scene.actions === last.scene.actions || !current)) return version;
    const known = { ...left, ...(version && { [version.work]: version.id }) };
    const others = new Set([...scene.earlier, ...scene.later].map(({ work }) => work));
    left = Object.fromEntries(Object.entries(known).filter(([work]) => others.has(work)));
    const content = {
      kind: 'sandbox' as const,
      ...toStored(scene),
      running: scene.runningSince !== undefined,
      earlier: scene.earlier.map(({ work }) => work),
      later: scene.later.map(({ work }) => work),
      left,
    };
    const holds = (earlier: Version): boolean =>
      earlier.id === version?.id && isBlank(earlier)
        ? true
        : earlier.work === scene.work && continues(content, earlier.content);
    // Nor does it become the latest work.
    last = {
      scene,
      version: history.save(scene.work, content, holds, chosen ? undefined : version?.saved),
    };
    return last.version;
  };
}
