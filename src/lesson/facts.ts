import { toText, type Bytes } from '../engine/bytes.ts';
import { eventsOf, type EventOf } from '../engine/events.ts';
import { reachesCaller } from '../engine/reads.ts';
import { clientOf } from '../run/scene.ts';
import { isAboutState, type Fact, type FactOf, type StateFact } from './conditions.ts';
import { execMismatch, execOf } from './exec-fact.ts';
import {
  changed,
  claimed,
  created,
  fits,
  on,
  overwrote,
  shiftOf,
  stateHolds,
  writesTo,
  wrote,
} from './key-facts.ts';
import { optionMatches } from './prediction.ts';
import { readsOutsideExec, type Situation } from './situations.ts';

export type ScriptRun = EventOf<'script-ran'>;

export function wasPassed({ keys, call }: ScriptRun, word: Bytes): boolean {
  return keys.includes(word) || call?.args.includes(word) === true;
}

export function scriptFits({ key, arg, error }: FactOf<'script'>, run: ScriptRun): boolean {
  return (
    (!run.failed || error === 'allowed') &&
    (key === undefined || run.keys.includes(key)) &&
    (arg === undefined || wasPassed(run, arg))
  );
}

/** Of `take`, `fresh` and `passes`, this is only the part that needs no trial. */
function happened(fact: Exclude<Fact, StateFact>, situation: Situation): boolean {
  const { action, outcome, open } = situation;
  if (fact.is === 'open') return fact.client ? open.has(fact.client) : open.size > 0;
  if (!fits(fact.client, clientOf(action))) return false;
  switch (fact.is) {
    case 'write':
      return wrote(fact, situation);
    case 'change':
      return changed(fact.key, situation);
    case 'raise':
    case 'lower':
      return shiftOf(fact, situation) !== undefined;
    case 'overwrite':
      return overwrote(fact.key, situation);
    case 'delete':
      return writesTo(fact.key, situation).at(-1)?.change === 'deleted';
    case 'read':
      return (
        action.kind === 'command' &&
        eventsOf(outcome, 'written').length === 0 &&
        on(readsOutsideExec(outcome, action.client), fact.key).some(({ use }) => reachesCaller(use))
      );
    case 'watch':
      return on(eventsOf(outcome, 'watched'), fact.key).length > 0;
    case 'claim':
      return claimed(fact, situation);
    case 'take':
      return created(fact.key, situation);
    case 'expire':
      return on(eventsOf(outcome, 'expired'), fact.key).length > 0;
    case 'exec':
      return !execMismatch(fact, situation);
    case 'fresh':
      return execOf(situation) !== undefined;
    case 'script':
      return eventsOf(outcome, 'script-ran').some((run) => scriptFits(fact, run));
    case 'passes':
      return eventsOf(outcome, 'script-ran').length > 0;
    case 'reply':
      return (
        outcome.reply !== undefined && optionMatches({ reply: toText(fact.value) }, outcome.reply)
      );
    case 'error':
      return outcome.reply?.type === 'error';
    case 'discard':
      return eventsOf(outcome, 'ended').some(({ ending }) => ending.how === 'discarded');
    case 'disconnect':
      return eventsOf(outcome, 'disconnected').length > 0;
  }
}

export function holds(fact: Fact, situation: Situation): boolean {
  if (isAboutState(fact)) return stateHolds(fact, situation.keys);
  return happened(fact, situation) !== (fact.not ?? false);
}
