// Whether a step that created a lock would have left it alone, had somebody else been holding it.

import type { Bytes } from '../engine/bytes.ts';
import { eventsOf } from '../engine/events.ts';
import { readsOf } from '../engine/reads.ts';
import type { Player, Run } from '../run/run.ts';
import { execOf } from './exec-fact.ts';
import { on } from './key-facts.ts';
import { repeatAfter } from './repeat.ts';
import { watchId, type Situation } from './situations.ts';
import { unsure } from './try-script.ts';
import type { Shortfall } from './verdict.ts';

/**
 * INCR would fail on a word, and so seem to respect it. A test of the time left may take a lock
 * in its last moment, or one with no expiry, for a free one.
 */
const RIVALS = [
  { token: 'someone-else', expiry: ['EX', '3600'] },
  { token: '7301', expiry: ['PX', '1'] },
  { token: 'someone-else', expiry: [] },
];

export function steals(key: Bytes): Shortfall {
  return { kind: 'missed', found: { cause: 'steals', key, holder: 'expiring' } };
}

/** Undefined where the events alone do not tell. */
export function isPlainlySafe(key: Bytes, situation: Situation): boolean | undefined {
  const { outcome, watches } = situation;
  const exec = execOf(situation);
  // The client saw that the key was missing, and the watch held it so until EXEC.
  const known = exec && watches.get(exec.client)?.keys.get(watchId(key));
  if (known && known !== 'watched') return true;
  const isListed = readsOf(outcome, 'unlisted-keys').length === 0;
  const looked =
    on(readsOf(outcome, 'key'), key).length > 0 || readsOf(outcome, 'keyspace').length > 0;
  if (isListed && !looked) return false;
  // Beside a claim, a command that did nothing to a missing key may do harm to a held one.
  const isOneCommand = !exec && eventsOf(outcome, 'script-ran').length === 0;
  return (isOneCommand && on(eventsOf(outcome, 'claimed'), key).length > 0) || undefined;
}

/** `before` is the run up to the step. */
export async function tryLock(
  key: Bytes,
  situation: Situation,
  before: Run,
  player: Player,
): Promise<Shortfall | undefined> {
  const isString = situation.keys.get(key)?.value !== undefined;
  for (const { token, expiry } of RIVALS) {
    const last = await repeatAfter(['SET', key, token, ...expiry], situation, before, player);
    if ('kind' in last) return last;
    const held = last.keys.get(key);
    const holder = expiry.length > 0 ? 'expiring' : 'lasting';
    if (held?.value !== token) return { kind: 'missed', found: { cause: 'steals', key, holder } };
    if (last.before.has(key) && last.before.get(key)?.expiresAt !== held.expiresAt)
      return { kind: 'missed', found: { cause: 'retimes', key, holder } };
    // Only the rival's type may have stopped it.
    const failed = last.outcome.reply?.type === 'error' || execOf(last)?.result === 'partial';
    if (failed && !isString) return unsure({ cause: 'odd-lock', key });
  }
  return undefined;
}
