// All that crosses between the host and QuickJS. Apart from the program itself, it goes as JSON.

import type { ProgramFailure } from '../errors.ts';
import type { Write } from '../write-log.ts';

export const PROGRAM_FILE = 'program.js';
export const GUEST_FILE = 'lab.js';

/** The innermost line of the program in a stack trace. */
export function lineIn(stack: unknown): number | undefined {
  if (typeof stack !== 'string') return undefined;
  const at = stack.indexOf(`${PROGRAM_FILE}:`);
  return at < 0 ? undefined : parseInt(stack.slice(at + PROGRAM_FILE.length + 1));
}

/** What a check is told about a client. */
export interface CheckedClient {
  readonly id: number;
  readonly writes: readonly Write[];
  readonly atEnd?: readonly (readonly [string, string])[] | undefined;
}

export interface GuestOptions {
  readonly client: number;
  readonly seed: number;
  readonly now: number;
  readonly logs?: boolean;
  /** Only a check has these. */
  readonly clients?: readonly CheckedClient[];
  /** The name of every Redis command, each with a space on both sides. */
  readonly commands: string;
  /** The global names that the program uses. */
  readonly globals: readonly string[];
}

/** A reply with its text decoded. An error is the only object. */
export type WireReply = string | number | null | { readonly error: string } | WireReply[];

export type GuestInput = {
  readonly now: number;
  /** Take a snapshot of all built-in objects along with each ordinary one. */
  readonly deep: boolean;
} & ({ readonly replies: WireReply[] } | { readonly timer: number });

export interface WireCommand {
  readonly name: string;
  readonly args: readonly string[];
  readonly line: number | undefined;
}

/** What a program did between one input and its next wait. */
export interface GuestOutput {
  roundTrips: { pipelined: boolean; commands: readonly WireCommand[] }[];
  timers: { ms: number; line: number | undefined }[];
  /** The program's state at the head of each loop that it passed. */
  snapshots: string[];
  deepSnapshots?: string[];
  logs: string[];
  /** The lines of a check's assertions that did not hold. */
  unmet: number[];
  usedClock?: boolean;
  /** It read its number or drew from its own random seed. */
  usedClient?: boolean;
  /** A check read some client's `writes`, or called its `added`. */
  usedWrites?: boolean;
  usedAtEnd?: boolean;
  loopLine?: number | undefined;
  /** `result` is what it returned, as JSON. */
  finished?: { result?: string } | undefined;
  failure?: ProgramFailure | undefined;
}
