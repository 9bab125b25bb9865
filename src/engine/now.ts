import type { Call } from './call.ts';
import { fitsInteger } from './numbers.ts';
import type { ReadOf } from './reads.ts';

/** The last instant that a JavaScript date can show. The clock stays exact up to it. */
export const END_OF_TIME = 8.64e15;

/** The clock, for a reply or a decision that depends on it. */
export function readClock({ context }: Call, of: ReadOf<'clock'>['of']): bigint {
  context.reads.add({ type: 'clock', of });
  return BigInt(context.server.now);
}

/**
 * The deadline for a TTL. That is as far off whenever it is set, so it is no read of the clock,
 * unless it is so far that the date decides whether it overflows.
 */
export function fromNow(call: Call, ms: bigint): bigint {
  const mayOverflow = fitsInteger(ms) && !fitsInteger(ms + BigInt(END_OF_TIME));
  return ms + (mayOverflow ? readClock(call, 'time-of-day') : BigInt(call.context.server.now));
}
