import { useEffect, useState } from 'react';
import { savedWork } from '../platform/history/saved-work.ts';
import { newId } from '../platform/history/version.ts';
import { saveDetour } from './save-detour.ts';
import type { KeptRun } from './stored-run.ts';

/** For a stage that has no address to come back to. The history opens its detours in the sandbox. */
export function useSavedDetour(
  detour: (KeptRun & { setup: number }) | undefined,
  title: string,
): void {
  const [work] = useState(() => `run/${newId()}`);
  useEffect(() => {
    if (detour) saveDetour(savedWork, work, detour, { title, setup: detour.setup });
  }, [work, detour, title]);
}
