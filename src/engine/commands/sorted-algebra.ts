import type { Bytes } from '../bytes.ts';
import type { Call } from '../call.ts';
import { PlainSet, SortedSet, type Keyed } from '../collections/keyed.ts';
import { lookUp, read, storeResult, type ValueUse } from '../keyspace.ts';
import { fail, integer } from '../reply.ts';
import { double, eachOption, int, oneOf, syntaxError } from './arguments.ts';
import { listMembers } from './members.ts';
import { combine, type Operation } from './sets.ts';
import type { Handler } from './spec.ts';

function readSource(call: Call, key: Bytes, use: ValueUse): Keyed {
  const isPlain = lookUp(call, key, 'presence')?.value instanceof PlainSet;
  return read<Keyed>(call, key, isPlain ? PlainSet : SortedSet, use);
}

function orZero(score: number): number {
  return Number.isNaN(score) ? 0 : score;
}

/** ZUNION, ZINTER and ZDIFF, and the forms that store the result. A plain set's scores are 1. */
export function combineSorted(operation: Operation, stores: boolean): Handler {
  return (call, args) => {
    const first = stores ? 2 : 1;
    const keyCount = int(stores ? args[1] : args[0]);
    if (keyCount < 1) fail(`at least 1 input key is needed for '${call.name}' command`);
    if (first + keyCount > args.length) syntaxError();
    const use = stores ? 'value' : 'returned';
    const sets = args.slice(first, first + keyCount).map((key) => readSource(call, key, use));
    const sources = sets.map((set) => ({ set, weight: 1 }));
    let aggregate: 'sum' | 'min' | 'max' = 'sum';
    let withScores = false;
    eachOption(args, first + keyCount, (option, value, left) => {
      if (option === 'withscores' && !stores) withScores = true;
      else if (operation === 'diff') syntaxError();
      else if (option === 'aggregate') aggregate = oneOf(value(), 'sum', 'min', 'max');
      else if (option === 'weights' && left >= keyCount) {
        for (const source of sources)
          source.weight = double(value(), 'weight value is not a float');
      } else syntaxError();
    });

    // Redis adds from the smallest set up, and the order shows in the last digit.
    sources.sort((a, b) => a.set.size - b.set.size);
    const result = new SortedSet();
    for (const name of combine(operation, sets)) {
      let total: number | undefined;
      for (const { set, weight } of sources) {
        if (!set.has(name)) continue;
        const score = weight * (set.type === 'set' ? 1 : Number(set.get(name)));
        // Zero times infinity counts as zero, except in the later sets of an intersection.
        const term = total === undefined || operation === 'union' ? orZero(score) : score;
        if (total === undefined) total = term;
        else if (aggregate === 'sum') total = orZero(total + term);
        else if (aggregate === 'min' ? term < total : term > total) total = term;
      }
      result.set(name, stores ? total || 0 : (total ?? 0));
    }
    if (!stores) return listMembers(result, result.names(), withScores);
    storeResult(call, args[0], result);
    return integer(result.size);
  };
}
