import type { ProgramFailure } from '../errors.ts';
import type { GuestOutput, WireReply } from './protocol.ts';

/** Taken before the program can replace them. */
export const { parse, stringify } = JSON;

export interface GuestTimer {
  /** Undefined once it is cleared. */
  callback: (() => void) | undefined;
  /** As in Node, it does not keep the program alive. */
  unreferenced?: boolean;
  /** Where it was set, if it repeats. */
  intervalLine?: number | undefined;
}

interface State {
  now: number;
  startedAt: number;
  /** How many inputs have come. */
  inputs: number;
  deep: boolean;
  /** Goes up when the connection or the timers change in a way that no variable shows. */
  connectionVersion: number;
  output: GuestOutput;
  /** What to do with the replies of each round trip that is under way. */
  readonly roundTrips: ((replies: WireReply[]) => void)[];
  timers: GuestTimer[];
  loopLine?: number;
  failure?: ProgramFailure;
  /** The host sets this when the program has computed for too long. */
  interrupted?: boolean;
}

export function emptyOutput(): GuestOutput {
  return { roundTrips: [], timers: [], snapshots: [], logs: [], unmet: [] };
}

/** Each program has a copy of the guest code to itself. */
export const state: State = {
  now: 0,
  startedAt: 0,
  inputs: 0,
  deep: false,
  connectionVersion: 0,
  output: emptyOutput(),
  roundTrips: [],
  timers: [],
};

/** How many replies and timers the program may yet hear of. */
export function pendingCount(): number {
  return state.roundTrips.length + state.timers.filter(({ callback }) => callback).length;
}
