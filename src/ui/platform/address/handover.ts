import type { Run } from '../../../run/run.ts';
import { navigate, type Route } from './route.ts';

/** What one page gives another to open. */
export interface Handover {
  /** A lesson for the studio, or a scenario for the lab. */
  readonly markdown?: string;
  /** The ID of a run in the history, for the page that it was made on. */
  readonly restored?: string;
  /** A run for the sandbox, or a detour for a lesson or a scenario. */
  readonly run?: Run & { readonly position: number; readonly clients: number };
}

/** The lab's address for a scenario that was handed to it. */
export const HANDED_SCENARIO = 'opened';

/** It travels in the new history entry, so it survives a reload and takes no saved work's place. */
export function handOver(hash: string, handover: Handover, how: 'push' | 'replace' = 'push'): void {
  navigate(hash, how, { version: 1, ...handover });
}

export function handedTo({ state }: Route): Handover {
  const entry = state as (Handover & { version: unknown }) | null;
  return entry?.version === 1 ? entry : {};
}
