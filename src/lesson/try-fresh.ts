// Whether a transaction's write rests on the key's present value, and not on one seen earlier.

import type { Bytes } from '../engine/bytes.ts';
import { eventsOf } from '../engine/events.ts';
import type { Player, Run } from '../run/run.ts';
import type { Fact, FactOf } from './conditions.ts';
import { execOf } from './exec-fact.ts';
import { wrote } from './key-facts.ts';
import { repeatAfter } from './repeat.ts';
import { watchId, type Knowledge, type Situation } from './situations.ts';
import type { Shortfall } from './verdict.ts';

/** Of different lengths, so that a script that reads only part of the value is found out. */
const OTHER_VALUES = ['7', '4096583'];

/** `moment` says what the write must do to a number. `before` is the run up to the EXEC. */
export async function tryFresh(
  key: Bytes,
  moment: readonly Fact[],
  situation: Situation,
  before: Run,
  player: Player,
): Promise<Shortfall | undefined> {
  for (const given of OTHER_VALUES) {
    const last = await repeatAfter(['SET', key, given], situation, before, player);
    if ('kind' in last) return last;
    if (!sumsOf(key, moment).every((sum) => wrote(sum, last)))
      return knownOf(key, situation)
        ? { kind: 'missed', found: { cause: 'stale', key, given, held: last.keys.get(key) } }
        : unread(key, situation);
  }
  return knownOf(key, situation)
    ? undefined
    : { kind: 'missed', found: { cause: 'needs-watch', key } };
}

/** Whether a script in the queue may have worked the value out, which only a trial can tell. */
export function mayWorkItOut(key: Bytes, moment: readonly Fact[], situation: Situation): boolean {
  return eventsOf(situation.outcome, 'script-ran').length > 0 && sumsOf(key, moment).length > 0;
}

/** Undefined if the client fetched the whole value while it was watching the key. */
export function unread(key: Bytes, situation: Situation): Shortfall | undefined {
  const known = knownOf(key, situation);
  if (known === 'read') return undefined;
  const cause = known === 'excerpt' ? 'part-read' : known ? 'not-read' : 'not-watched';
  return { kind: 'missed', found: { cause, key } };
}

function knownOf(key: Bytes, situation: Situation): Knowledge | undefined {
  const exec = execOf(situation);
  return exec && situation.watches.get(exec.client)?.keys.get(watchId(key));
}

/** The moment's writes of the key, as far as they make sense for any number. */
function sumsOf(key: Bytes, moment: readonly Fact[]): FactOf<'write'>[] {
  return moment.flatMap((fact) =>
    fact.is === 'write' && fact.key === key && !fact.not && (fact.add ?? fact.times)
      ? { is: 'write', key, add: fact.add, times: fact.times }
      : [],
  );
}
