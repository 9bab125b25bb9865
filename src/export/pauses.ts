// The sandbox records a pause before every command. Few of them matter to any reply.

import type { Action } from '../engine/action.ts';
import { eventsOf, type KeyRef, type Outcome } from '../engine/events.ts';
import { readsClock, readsOf } from '../engine/reads.ts';
import { isIdle } from '../run/run.ts';

/** The indexes of two actions. The time between them shows in the second one's outcome. */
type Interval = readonly [from: number, to: number];

export function readsDate(outcome: Outcome): boolean {
  return readsOf(outcome, 'clock').some(({ of }) => of === 'time-of-day');
}

function timedIntervals(outcomes: readonly Outcome[]): Interval[] {
  const intervals: Interval[] = [];
  const deadlines = new Map<string, number | undefined>();
  /** By deadline and not by key, since RENAME and COPY hand one on. */
  const setAt = new Map<number | undefined, number[]>();
  const idOf = ({ db, key }: KeyRef): string => `${db} ${key}`;
  let dateReadAt: number | undefined;
  for (const [index, outcome] of outcomes.entries()) {
    const timedKeys = [
      ...eventsOf(outcome, 'expired'),
      ...(readsClock(outcome) ? readsOf(outcome, 'key') : []),
    ];
    for (const key of timedKeys) {
      for (const from of setAt.get(deadlines.get(idOf(key))) ?? []) intervals.push([from, index]);
    }
    for (const { by, blockAction } of eventsOf(outcome, 'unblocked')) {
      if (by === 'timeout') intervals.push([blockAction, index]);
    }
    if (readsDate(outcome)) {
      intervals.push([dateReadAt ?? index, index]);
      dateReadAt = index;
    }
    for (const write of eventsOf(outcome, 'written')) {
      const { expiresAt } = write;
      if (expiresAt !== undefined && expiresAt !== deadlines.get(idOf(write))) {
        const setters = setAt.get(expiresAt) ?? [];
        if (setters.at(-1) !== index) setters.push(index);
        setAt.set(expiresAt, setters);
      }
      deadlines.set(idOf(write), expiresAt);
    }
  }
  return intervals;
}

export interface Shortened {
  readonly actions: readonly Action[];
  /** The time that was left out before the date was first read. */
  readonly skippedMs: number;
}

/**
 * Drops the pauses that no outcome depends on, and joins the others into one between each two actions
 * whose time matters. `place` puts that pause just after the first of the two, or before the second.
 */
export function withFewestPauses(
  actions: readonly Action[],
  outcomes: readonly Outcome[],
  place: 'early' | 'late',
): Shortened {
  const reach = new Map<number, number>();
  for (const [from, to] of timedIntervals(outcomes)) {
    for (const end of [from, to]) reach.set(end, Math.max(to, reach.get(end) ?? to));
  }
  const firstDateRead = outcomes.findIndex(readsDate);
  const kept: Action[] = [];
  let timedUntil = -1;
  let afterLastTimed = 0;
  let ms = 0;
  let skippedMs = 0;
  for (const [index, action] of actions.entries()) {
    const pause = action.kind === 'wait' && action.idle ? action.ms : 0;
    if (index <= timedUntil) ms += pause;
    else if (index < firstDateRead) skippedMs += pause;
    const reached = reach.get(index);
    if (reached !== undefined && ms > 0) {
      // A pause in which something expired stays where the run showed it.
      const at = place === 'late' || isIdle(action) ? kept.length : afterLastTimed;
      kept.splice(at, 0, { kind: 'wait', ms, idle: true });
      ms = 0;
    }
    if (!isIdle(action)) kept.push(action);
    if (reached === undefined) continue;
    timedUntil = Math.max(timedUntil, reached);
    afterLastTimed = kept.length;
  }
  return { actions: kept, skippedMs };
}
