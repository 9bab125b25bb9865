// Text carries a run's actions, but not its seed or start time: it is always played from FIXED_START.

import type { Action } from '../engine/action.ts';
import { eventsOf, type Outcome } from '../engine/events.ts';
import { FIXED_START, isIdle, isQuiet, type Player, type Run } from '../run/run.ts';
import { formatReply } from '../transcript/layout.ts';

export interface PortableRun {
  readonly actions: readonly Action[];
  /** What the actions give when they are read back. */
  readonly outcomes: readonly Outcome[];
  /** Whether those are the run's own replies. */
  readonly exact: boolean;
}

type Played = Pick<PortableRun, 'actions' | 'outcomes'>;

function accountOf({ actions, outcomes }: Played): string[] {
  return outcomes.flatMap((outcome, index) => {
    const action = actions[index];
    if (action && isQuiet(action, outcome)) return [];
    const events = outcome.events.map(({ type }) => type).filter((type) => type !== 'clock-moved');
    const replies = [outcome, ...eventsOf(outcome, 'unblocked')].map(
      ({ reply }) => reply && formatReply(reply),
    );
    return JSON.stringify([events, replies]);
  });
}

/**
 * The plainest list of actions that does from FIXED_START what the run did: without the pauses between
 * its commands, or as it is, or after a wait that brings the clock to the run's own time.
 */
export async function portable({ start, actions }: Run, player: Player): Promise<PortableRun> {
  const play = async (tried: readonly Action[]): Promise<Played> => ({
    actions: tried,
    outcomes: await player({ start: FIXED_START, actions: tried }),
  });
  const account = accountOf({ actions, outcomes: await player({ start, actions }) });
  const ms = start.time - FIXED_START.time;
  const isExact = (played: Played): boolean => {
    const told = accountOf(played);
    return told.length === account.length && told.every((line, index) => line === account[index]);
  };
  const plain = await play(actions.filter((action) => !isIdle(action)));
  if (isExact(plain)) return { ...plain, exact: true };
  const timed = await play(actions);
  if (isExact(timed)) return { ...timed, exact: true };
  const dated = ms > 0 && (await play([{ kind: 'wait', ms, idle: true }, ...actions]));
  return dated && isExact(dated) ? { ...dated, exact: true } : { ...timed, exact: false };
}
