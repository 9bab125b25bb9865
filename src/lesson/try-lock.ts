// Whether a step that created a lock would have left it alone, had somebody else been holding it.

import type { Action } from '../engine/action.ts';
import type { Bytes } from '../engine/bytes.ts';
import { eventsOf } from '../engine/events.ts';
import { readsOf } from '../engine/reads.ts';
import { mayBeCut } from '../run/fold.ts';
import type { Player, Run } from '../run/run.ts';
import { MAX_CLIENTS } from '../transcript/transcript.ts';
import { execOf } from './exec-fact.ts';
import { on, writesTo } from './key-facts.ts';
import { lastSituation, watchId, type Situation } from './situations.ts';
import { command, unsure } from './try-script.ts';
import type { Shortfall } from './verdict.ts';

/** No student can type as this client, so it is never inside MULTI or in another database. */
export const SPARE_CLIENT = MAX_CLIENTS + 1;

/** INCR would fail on a word, and so seem to respect it. */
const RIVAL_TOKENS = ['someone-else', '7301'];

export function steals(key: Bytes): Shortfall {
  return { kind: 'missed', found: { cause: 'steals', key } };
}

/** Undefined where the events alone do not tell. */
export function isPlainlySafe(key: Bytes, situation: Situation): boolean | undefined {
  const { outcome, watches } = situation;
  const exec = execOf(situation);
  // The client saw that the key was missing, and the watch held it so until EXEC.
  const known = exec && watches.get(exec.client)?.keys.get(watchId(key));
  if (known === 'seen' || known === 'read') return true;
  const isListed = readsOf(outcome, 'unlisted-keys').length === 0;
  const looked =
    on(readsOf(outcome, 'key'), key).length > 0 || readsOf(outcome, 'keyspace').length > 0;
  if (isListed && !looked) return false;
  const isLoneClaim =
    on(eventsOf(outcome, 'claimed'), key).length > 0 &&
    writesTo(key, situation).length === 1 &&
    eventsOf(outcome, 'script-ran').length === 0;
  return isLoneClaim || undefined;
}

/** A transaction is queued afresh, or the rival's write would break a watch that proves nothing. */
function repeat(situation: Situation): Action[] {
  const exec = execOf(situation);
  if (!exec) return [{ ...situation.action }];
  const queue = exec.queue.map(({ argv }) => argv);
  return [['DISCARD'], ['MULTI'], ...queue, ['EXEC']].map((argv) => command(exec.client, argv));
}

/** `before` is the run up to the step. */
export async function tryLock(
  key: Bytes,
  situation: Situation,
  before: Run,
  player: Player,
): Promise<Shortfall | undefined> {
  const step = repeat(situation);
  const isString = situation.keys.get(key)?.value !== undefined;
  for (const token of RIVAL_TOKENS) {
    const rival = command(SPARE_CLIENT, ['SET', key, token, 'PX', '30000']);
    const actions = [...before.actions, rival, ...step];
    const outcomes = await player({ start: before.start, actions });
    const refusal = outcomes.find((outcome) => outcome.refusal)?.refusal;
    if (refusal) return unsure({ cause: 'stopped', refusal });
    const last = lastSituation(actions, outcomes);
    if (!last || mayBeCut(last.outcome)) return unsure({ cause: 'too-many-writes' });
    const held = last.keys.get(key);
    if (held?.value !== token || !held.expires) return steals(key);
    // Only the rival's type may have stopped it.
    const failed = last.outcome.reply?.type === 'error' || execOf(last)?.result === 'partial';
    if (failed && !isString) return unsure({ cause: 'odd-lock', key });
  }
  return undefined;
}
