import type { HistoryState } from '../platform/history/history.ts';
import { continues, type Version } from '../platform/history/version.ts';
import { toStored, type KeptRun } from './stored-run.ts';

/** Undo and the Back button hold runs of their own. One that the person has erased must not return. */
export function isErased({ versions, erased }: HistoryState, work: string, run: KeptRun): boolean {
  if (!erased.some((version) => version.work === work)) return false;
  const content = { kind: 'detour', ...toStored(run), title: '' } as const;
  const holds = (version: Version): boolean =>
    version.work === work && continues(version.content, content);
  return erased.some(holds) && !versions.some(holds);
}
