import type { Bytes } from '../engine/bytes.ts';
import { MAX_VALUE_KEPT, mayBeCut } from '../run/fold.ts';
import type { Player } from '../run/run.ts';
import { SPARE_CLIENT } from './repeat.ts';
import type { Keys } from './situations.ts';
import { runUpTo, type PlayedRun } from './trials.ts';
import { command } from './try-script.ts';
import type { Held } from './verdict.ts';

/** What these keys hold after the run. The server is asked if the events, `tracked`, may be incomplete. */
export async function presentOf(
  names: readonly Bytes[],
  tracked: Keys,
  run: PlayedRun,
  player: Player,
): Promise<Keys> {
  const isCut = run.outcomes.some(mayBeCut) || names.some((key) => mayBeCutValue(tracked.get(key)));
  if (names.length === 0 || !isCut) return tracked;
  const { start, actions } = runUpTo(run, run.actions.length);
  const questions = names.flatMap((key) => [
    command(SPARE_CLIENT, ['PTTL', key]),
    command(SPARE_CLIENT, ['GET', key]),
  ]);
  const outcomes = await player({ start, actions: [...actions, ...questions] });
  const keys = new Map<Bytes, Held>();
  for (const [index, key] of names.entries()) {
    const [ttl, value] = outcomes.slice(actions.length + 2 * index).map(({ reply }) => reply);
    if (ttl?.type !== 'integer' || ttl.value === -2n) continue;
    keys.set(key, {
      value: value?.type === 'bulk' ? value.value : undefined,
      expires: ttl.value >= 0n,
    });
  }
  return keys;
}

function mayBeCutValue(held: Held | undefined): boolean {
  return held?.value?.length === MAX_VALUE_KEPT;
}
