import type { Prose } from '../lesson/lesson.ts';
import type { WrittenAction } from '../transcript/transcript.ts';
import type { OrderPosition } from './order-notation.ts';

export const MAX_CROWD = 200;

/** The built-in scenarios that add 10 to a balance: unprotected, WATCH, a lock and a script. */
export const CROWD_STRATEGIES = ['lost-update', 'watch-retry', 'with-lock', 'with-script'] as const;

export const FAULTS = ['crash', 'expiry'] as const;

export type Fault = (typeof FAULTS)[number];

/** One client's program, or without `client` that of every client that has none of its own. */
export interface ProgramText {
  readonly client?: number;
  readonly text: string;
}

/** Plain JSON data. */
export interface Scenario {
  readonly title: string;
  readonly opening: Prose;
  /** The prose after the last fence, which may give the answer away. */
  readonly closing: Prose;
  readonly setup: readonly WrittenAction[];
  readonly clients: number;
  readonly faults: readonly Fault[];
  /** Where the scheduler opens. */
  readonly order: OrderPosition;
  readonly programs: readonly ProgramText[];
  readonly check: { readonly text: string };
  readonly hints: readonly Prose[];
  /** Stands in for `programs`. Empty if the scenario gives none. */
  readonly solution: readonly ProgramText[];
}

export function programOf(
  programs: readonly ProgramText[],
  client: number,
): ProgramText | undefined {
  return (
    programs.find((program) => program.client === client) ??
    programs.find((program) => program.client === undefined)
  );
}
