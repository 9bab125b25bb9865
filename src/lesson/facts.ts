import { toText, type Bytes } from '../engine/bytes.ts';
import { eventsOf, type Ending, type EventOf, type KeyRef } from '../engine/events.ts';
import type { ExecResult, Fact } from './conditions.ts';
import { optionMatches } from './prediction.ts';
import { fetchedKeys, type Situation } from './situations.ts';

type FactOf<Name extends Fact['is']> = Extract<Fact, { is: Name }>;

function on<Event extends KeyRef>(events: readonly Event[], key: Bytes): Event[] {
  return events.filter((event) => event.db === 0 && event.key === key);
}

/** An option that is left out fits anything. */
function fits<Value>(wanted: Value | undefined, found: Value | undefined): boolean {
  return wanted === undefined || wanted === found;
}

function asInteger(value: Bytes | undefined): bigint | undefined {
  return /^-?\d{1,19}$/.test(value ?? '0') ? BigInt(value ?? '0') : undefined;
}

/** Looks at the action's net effect, so that any commands that get there count alike. */
function wrote(fact: FactOf<'write'>, { outcome }: Situation): boolean {
  const writes = on(eventsOf(outcome, 'written'), fact.key);
  const before = writes[0]?.before;
  const after = writes.at(-1)?.after;
  if (writes.length === 0 || !fits(fact.from, before) || !fits(fact.to, after)) return false;
  if (fact.add === undefined && fact.times === undefined) return true;
  const [old, now] = [asInteger(before), asInteger(after)];
  if (old === undefined || now === old) return false;
  return now === old * BigInt(fact.times ?? 1) + BigInt(fact.add ?? 0);
}

/** A transaction or script may give the key its expiry, or take that away, after the claim. */
function claimed(fact: FactOf<'claim'>, { outcome }: Situation): boolean {
  const last = on(eventsOf(outcome, 'written'), fact.key).at(-1);
  return (
    on(eventsOf(outcome, 'claimed'), fact.key).length > 0 &&
    fits(fact.expiry, last?.expiresAt === undefined ? 'no' : 'yes')
  );
}

function resultOf(ending: Ending): ExecResult | undefined {
  if (ending.how === 'committed') return ending.failed.length > 0 ? 'partial' : 'ok';
  if (ending.how === 'watch-broken') return 'nil';
  return ending.how === 'rejected' ? 'execabort' : undefined;
}

function executed(
  fact: FactOf<'exec'>,
  { client, ending }: EventOf<'ended'>,
  situation: Situation,
): boolean {
  const result = resultOf(ending);
  const failedKeys = ending.how === 'committed' ? ending.failedKeys : [];
  return (
    result !== undefined &&
    fits(fact.result, result) &&
    fits(fact.by, ending.how === 'watch-broken' ? String(ending.broken.by) : undefined) &&
    (fact.failed === undefined || failedKeys.includes(fact.failed)) &&
    (fact.guarded === undefined || situation.watches.get(client)?.get(fact.guarded) === true)
  );
}

/** The SHA-1 of each script that ran without an error, and was passed the fact's key. */
export function scriptsFitting({ key }: FactOf<'script'>, { outcome }: Situation): Bytes[] {
  return eventsOf(outcome, 'script-ran')
    .filter(({ failed, keys }) => !failed && (key === undefined || keys.includes(key)))
    .map(({ sha }) => sha);
}

function isTrue(fact: Fact, situation: Situation): boolean {
  const { action, outcome, values, open } = situation;
  if (fact.is === 'open') return fact.client ? open.has(fact.client) : open.size > 0;
  if (!fits(fact.client, 'client' in action ? action.client : undefined)) return false;
  switch (fact.is) {
    case 'value':
      return values.get(fact.key) === fact.value;
    case 'missing':
      return !values.has(fact.key);
    case 'write':
      return wrote(fact, situation);
    case 'delete':
      return on(eventsOf(outcome, 'written'), fact.key).at(-1)?.change === 'deleted';
    case 'read':
      return (
        action.kind === 'command' &&
        eventsOf(outcome, 'written').length === 0 &&
        fetchedKeys(outcome, action.client).includes(fact.key)
      );
    case 'watch':
      return on(eventsOf(outcome, 'watched'), fact.key).length > 0;
    case 'claim':
      return claimed(fact, situation);
    case 'expire':
      return on(eventsOf(outcome, 'expired'), fact.key).length > 0;
    case 'exec':
      return eventsOf(outcome, 'ended').some((ended) => executed(fact, ended, situation));
    case 'script':
      return scriptsFitting(fact, situation).length > 0;
    case 'reply':
      return (
        outcome.reply !== undefined && optionMatches({ reply: toText(fact.value) }, outcome.reply)
      );
    case 'discard':
      return eventsOf(outcome, 'ended').some(({ ending }) => ending.how === 'discarded');
    case 'disconnect':
      return eventsOf(outcome, 'disconnected').length > 0;
  }
}

export function holds(fact: Fact, situation: Situation): boolean {
  return isTrue(fact, situation) !== (fact.not ?? false);
}
