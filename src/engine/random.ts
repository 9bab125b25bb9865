import type { Call } from './call.ts';
import type { Server } from './state.ts';

/** A whole number from 0 up to but not including `bound`, from a seeded sequence. */
export function nextBelow(state: Pick<Server, 'random'>, bound: number): number {
  // A Weyl sequence, scrambled by MurmurHash3's finalizer.
  let bits = (state.random = (state.random + 0x9e3779b9) | 0);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return Math.floor((((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32) * bound);
}

/** A command's one way to the seed. A choice among one thing owes nothing to chance. */
export function randomBelow({ context }: Call, bound: number): number {
  if (bound > 1) context.reads.add({ type: 'random', of: 'seed' });
  return nextBelow(context.server, bound);
}

/** `count` different numbers below `bound`: the start of a shuffle, at the cost of the start. */
export function randomSample(call: Call, bound: number, count: number): number[] {
  const swapped = new Map<number, number>();
  return Array.from({ length: count }, (_, index) => {
    const other = index + randomBelow(call, bound - index);
    const picked = swapped.get(other) ?? other;
    swapped.set(other, swapped.get(index) ?? index);
    return picked;
  });
}
