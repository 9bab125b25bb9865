// Which keys a command used, by the engine's report. `position` picks one command of an EXEC.

import type { Bytes } from '../../engine/bytes.ts';
import { eventsOf, type Outcome } from '../../engine/events.ts';
import { reachesCaller, readsOf } from '../../engine/reads.ts';

/** The keys that it read or wrote, in order. */
export function keysUsed(outcome: Outcome, position?: number): Bytes[] {
  const uses = [...readsOf(outcome, 'key'), ...eventsOf(outcome, 'written')].filter(
    (use) => position === undefined || use.position === position,
  );
  return [...new Set(uses.map(({ key }) => key))];
}

/** Counting up from nothing creates a key too, but not with the value that an article assumes. */
export function keysGivenValue(outcome: Outcome, position?: number): Bytes[] {
  const label = (use: { position: number | undefined; key: Bytes }): string =>
    `${use.position} ${use.key}`;
  const fetched = new Set(
    readsOf(outcome, 'key')
      .filter(({ use }) => reachesCaller(use))
      .map(label),
  );
  return eventsOf(outcome, 'written')
    .filter((write) => position === undefined || write.position === position)
    .filter((write) => write.change !== 'deleted' && !fetched.has(label(write)))
    .map(({ key }) => key);
}
