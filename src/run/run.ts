import type { Action } from '../engine/action.ts';
import type { Outcome } from '../engine/events.ts';
import type { Start } from '../engine/state.ts';
import type { WrittenStart } from '../transcript/start.ts';

export const MAX_ACTIONS = 10_000;

/** The engine is deterministic, so this is the whole state. */
export interface Run {
  readonly start: Start;
  readonly actions: readonly Action[];
}

/** Where a text starts unless it says otherwise: 2025-01-01 00:00:00 UTC. */
export const FIXED_START: Start = { seed: 1, time: 1_735_689_600_000 };

/** Most texts say nothing, and share one object, so that a replay can be carried on after an edit. */
export function startOf(written: WrittenStart | undefined): Start {
  return written ? { ...FIXED_START, ...written } : FIXED_START;
}

export interface PlayedOutcome extends Outcome {
  /** There was a reply, but it is left out for its size. Nothing can be said against it. */
  readonly withheld?: boolean;
}

/** Plays a run on a fresh server and gives one outcome for each action, wherever the engine is. */
export type Player = (run: Run) => Promise<readonly PlayedOutcome[]>;

export function isIdle(action: Action): boolean {
  return action.kind === 'wait' && action.idle === true;
}

/** Idle time in which nothing expired or timed out, and so has nothing to show. */
export function isQuiet(action: Action, outcome: Outcome | undefined): boolean {
  return isIdle(action) && !outcome?.events.some(({ type }) => type !== 'clock-moved');
}

export function countActions(actions: readonly Action[]): number {
  return actions.reduce((count, action) => count + (isIdle(action) ? 0 : 1), 0);
}
