// Equal snapshots leave two things open: a random draw, and state kept on a built-in object.

import type { Input, Output } from './quickjs/exchange.ts';

/** One input to a program, and what came of it. */
interface Exchange {
  readonly input: Input;
  readonly now: number;
  readonly output: Output;
}

type Feed = (input: Input, now: number, deep: boolean) => Output;

/**
 * Whether other random numbers might have sent this round another way. They cannot if all that they
 * reached is the length of a lone sleep, or a value that was never stored.
 */
export function dependsOnChance(round: readonly Exchange[], wrote: boolean): boolean {
  const chances = round.flatMap(({ output }) => output.chance ?? []);
  if (chances.some(({ unmarked }) => unmarked !== 0)) return true;
  const drawn = chances.flatMap((chance) => chance.drawn);
  if (drawn.length === 0) return false;
  const reached = (use: 'actedOn' | 'offered'): boolean =>
    chances.some((chance) => chance[use].some((site) => drawn.includes(site)));
  // A key that the round has written might not outlive a longer sleep in its middle.
  const sleepsMidway = round.slice(0, -1).some(({ input }) => typeof input === 'number');
  const overlaps = round.some(({ output }) => output.overlaps);
  return reached('actedOn') || overlaps || (wrote && (reached('offered') || sleepsMidway));
}

/**
 * Whether a round of a loop, which led from `snapshot` back to it, goes the same way when it is run
 * again. `feed` drives a copy of the program that has had all but the last input of the round.
 */
export function roundRepeats(round: readonly Exchange[], snapshot: string, feed: Feed): boolean {
  const last = round.at(-1);
  if (!last) return false;
  const builtIns = new Set<string | undefined>();
  const repeats = ({ input, now, output }: Exchange, deep: boolean): boolean => {
    const again = feed(input, now, deep);
    if (deep) builtIns.add(again.deepSnapshots?.[again.snapshots.indexOf(snapshot)]);
    return outline(again, snapshot) === outline(output, snapshot);
  };
  if (!repeats(last, true) || !round.every((each) => repeats(each, each === last))) return false;
  return builtIns.size === 1 && !builtIns.has(undefined);
}

/** An output less what a fresh token, a random pause or a new run of an inner loop changes. */
function outline(output: Output, snapshot: string): string {
  const { commands, timers, snapshots, finished, failure } = output;
  const targets = commands.map(({ argv, line }) => [line, argv[0], argv[1], argv.length]);
  return JSON.stringify([targets, timers.length, snapshots.includes(snapshot), finished, failure]);
}
