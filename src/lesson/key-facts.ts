// The facts about one key: what it holds, and what an action did to it.

import type { Bytes } from '../engine/bytes.ts';
import { eventsOf, type EventOf, type KeyRef } from '../engine/events.ts';
import { reachesCaller, readsOf } from '../engine/reads.ts';
import type { FactOf, StateFact } from './conditions.ts';
import type { Keys, Situation } from './situations.ts';
import type { Held } from './verdict.ts';

export function on<Event extends KeyRef>(events: readonly Event[], key: Bytes): Event[] {
  return events.filter((event) => event.db === 0 && event.key === key);
}

export function writesTo(key: Bytes, { outcome }: Situation): EventOf<'written'>[] {
  return on(eventsOf(outcome, 'written'), key);
}

/** An option that is left out fits anything. */
export function fits<Value>(wanted: Value | undefined, found: Value | undefined): boolean {
  return wanted === undefined || wanted === found;
}

function asInteger(value: Bytes | undefined): bigint | undefined {
  return /^-?\d{1,19}$/.test(value ?? '0') ? BigInt(value ?? '0') : undefined;
}

/** NaN, which is neither above nor below anything, for what is no number. Integers stay exact. */
function asNumber(value: Bytes | undefined): number | bigint {
  if (value === undefined || !/^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(value)) return NaN;
  return asInteger(value) ?? Number(value);
}

export function stateHolds(fact: StateFact, keys: Keys): boolean {
  const held = keys.get(fact.key);
  const isTrue = (): boolean => {
    switch (fact.is) {
      case 'value':
        return held?.value === fact.value;
      case 'missing':
        return !held;
      case 'expiring':
        return held?.expires === true;
      case 'above':
        return asNumber(held?.value) > asNumber(fact.number);
      case 'below':
        return asNumber(held?.value) < asNumber(fact.number);
    }
  };
  return isTrue() !== (fact.not ?? false);
}

/** Looks at the action's net effect, so that any commands that get there count alike. */
export function wrote(fact: FactOf<'write'>, situation: Situation): boolean {
  const writes = writesTo(fact.key, situation);
  const before = writes[0]?.before;
  const after = writes.at(-1)?.after;
  if (writes.length === 0 || !fits(fact.from, before) || !fits(fact.to, after)) return false;
  if (fact.add === undefined && fact.times === undefined) return true;
  const [old, now] = [asInteger(before), asInteger(after)];
  if (old === undefined || now === old) return false;
  return now === old * BigInt(fact.times ?? 1) + BigInt(fact.add ?? 0);
}

/** The engine does not report what a collection holds, so two of them never count as the same. */
export function isSameValue(a: Held | undefined, b: Held | undefined): boolean {
  return a && b ? a.value !== undefined && a.value === b.value : a === b;
}

export function changed(key: Bytes, { before, keys }: Situation): boolean {
  return before.has(key) && !isSameValue(before.get(key), keys.get(key));
}

/** The first of the action's writes that moves the key's number this way. */
export function shiftOf(
  { is, key }: FactOf<'raise' | 'lower'>,
  situation: Situation,
): EventOf<'written'> | undefined {
  return writesTo(key, situation).find(({ change, before, after }) => {
    const [old, now] = [change === 'created' ? 0 : asNumber(before), asNumber(after)];
    if (is === 'raise') return now > old;
    return now < old || (change !== 'created' && !Number.isNaN(old) && Number.isNaN(now));
  });
}

/** Whether the action changed the key with no regard to what it held. */
export function overwrote(key: Bytes, situation: Situation): boolean {
  const { outcome } = situation;
  const first = eventsOf(outcome, 'written').findIndex((write) => on([write], key).length > 0);
  const consulted = on(readsOf(outcome, 'key'), key).some(
    ({ use, afterWrites }) => afterWrites <= first && (use === 'value' || reachesCaller(use)),
  );
  return changed(key, situation) && !consulted;
}

/** A transaction or script may give the key its expiry, or take that away, after the claim. */
export function claimed(fact: FactOf<'claim'>, situation: Situation): boolean {
  const last = writesTo(fact.key, situation).at(-1);
  return (
    on(eventsOf(situation.outcome, 'claimed'), fact.key).length > 0 &&
    fits(fact.expiry, last?.expiresAt === undefined ? 'no' : 'yes')
  );
}

export function created(key: Bytes, { before, keys }: Situation): boolean {
  return before.has(key) && !before.get(key) && keys.has(key);
}
