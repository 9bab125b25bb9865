// Equal snapshots leave two things open: a random draw, and state kept on a built-in object.

import type { Input, Output } from './quickjs/exchange.ts';

const RANDOM_ROUNDS = 500;

/** One input to a program, and what came of it. */
interface Exchange {
  readonly input: Input;
  readonly now: number;
  readonly output: Output;
}

type Feed = (input: Input, now: number, deep: boolean) => Output;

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
  if (builtIns.size > 1 || builtIns.has(undefined)) return false;
  if (!round.some(({ output }) => output.usedClient)) return true;
  for (let count = 0; count < RANDOM_ROUNDS; count++) {
    if (!round.every((each) => repeats(each, false))) return false;
  }
  return true;
}

/** An output less what a fresh token, a random pause or a new run of an inner loop changes. */
function outline(output: Output, snapshot: string): string {
  const { commands, timers, snapshots, finished, failure } = output;
  const targets = commands.map(({ argv, line }) => [line, argv[0], argv[1], argv.length]);
  return JSON.stringify([targets, timers.length, snapshots.includes(snapshot), finished, failure]);
}
