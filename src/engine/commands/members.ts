import type { Bytes } from '../bytes.ts';
import { checkValueSize, type Call } from '../call.ts';
import type { Keyed } from '../collections/keyed.ts';
import { edit, read, update } from '../keyspace.ts';
import { MAX_INTEGER } from '../numbers.ts';
import { randomBelow, randomSample } from '../random.ts';
import { bulk, bulks, fail, integer } from '../reply.ts';
import { doubleReply, pairsReply, type TypedReply } from '../typed-reply.ts';
import { atLeast, int64, oneOf, syntaxError } from './arguments.ts';
import type { Handler } from './spec.ts';

// Commands that work alike on hashes, sets and sorted sets.

export function countMembers(kind: new () => Keyed): Handler {
  return (call, [key]) => integer(read(call, key, kind, 'value').size);
}

export function hasMember(kind: new () => Keyed): Handler {
  return (call, [key, name]) => integer(read(call, key, kind, 'value').has(name));
}

/** A field with its value, or a member with its score. */
export function pairOf(collection: Keyed, name: Bytes): TypedReply[] {
  const value = collection.get(name);
  return [bulk(name), typeof value === 'number' ? doubleReply(value) : bulk(value)];
}

/** Names alone, or each with its value or score. */
export function listMembers(
  collection: Keyed,
  names: readonly Bytes[],
  whole: boolean,
): TypedReply {
  return whole ? pairsReply(names.map((name) => pairOf(collection, name))) : bulks(names);
}

/** Gives the number removed. Removing none is not a write. */
export function removeAll(
  call: Call,
  key: Bytes,
  kind: new () => Keyed,
  names: readonly Bytes[],
): number {
  const collection = edit(call, key, kind, 'value');
  const removed = names.filter((name) => collection.delete(name)).length;
  if (removed > 0) update(call, key, collection);
  return removed;
}

export function removeMembers(kind: new () => Keyed): Handler {
  return (call, [key, ...names]) => integer(removeAll(call, key, kind, names));
}

/** A negative count allows repeats. */
export function pickRandom(call: Call, collection: Keyed, count: number): Bytes[] {
  const { size, table } = collection;
  if (size === 0 || count >= size) return collection.names();
  if (count < 0) checkValueSize(call, (count + 1) * (-collection.bytes / size));
  const indexes =
    count < 0
      ? Array.from({ length: -count }, () => randomBelow(call, size))
      : randomSample(call, size, count);
  return indexes.map((index) => table.keyAt(index) ?? '');
}

/** `withValues` is the option that adds each field's value or member's score. */
export function randomMembers(kind: new () => Keyed, withValues?: string): Handler {
  return (call, args) => {
    const [key, amount] = args;
    if (args.length === 1) return bulk(pickRandom(call, read(call, key, kind, 'returned'), 1)[0]);
    if (!withValues && args.length > 2) syntaxError();
    const count = atLeast(-MAX_INTEGER, amount);
    if (args.length > 3) syntaxError();
    const whole = withValues && args.length === 3 && oneOf(args[2], withValues);
    if (whole && int64(amount.replace('-', '')) > MAX_INTEGER / 2n) fail('value is out of range');
    const collection = read(call, key, kind, 'returned');
    const names = pickRandom(call, collection, count);
    return listMembers(collection, names, Boolean(whole));
  };
}
