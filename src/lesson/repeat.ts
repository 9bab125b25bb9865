// Plays one of the student's steps again, after another client has written a key.

import type { Action, Argv } from '../engine/action.ts';
import { mayBeCut } from '../run/fold.ts';
import type { Player, Run } from '../run/run.ts';
import { MAX_CLIENTS } from '../transcript/transcript.ts';
import { execOf } from './exec-fact.ts';
import { lastSituation, type Situation } from './situations.ts';
import { command, unsure } from './try-script.ts';
import type { Shortfall } from './verdict.ts';

/** No student can type as this client, so it is never inside MULTI or in another database. */
export const SPARE_CLIENT = MAX_CLIENTS + 1;

/** A transaction is queued afresh, or the other write would break a watch that proves nothing. */
function actionsOf(situation: Situation): Action[] {
  const exec = execOf(situation);
  if (!exec) return [{ ...situation.action }];
  const queue = exec.queue.map(({ argv }) => argv);
  return [['DISCARD'], ['MULTI'], ...queue, ['EXEC']].map((argv) => command(exec.client, argv));
}

/** `before` is the run up to the step. Gives the step's new situation, or why there is no telling. */
export async function repeatAfter(
  write: Argv,
  situation: Situation,
  before: Run,
  player: Player,
): Promise<Situation | Shortfall> {
  const actions = [...before.actions, command(SPARE_CLIENT, write), ...actionsOf(situation)];
  const outcomes = await player({ start: before.start, actions });
  const refusal = outcomes.find((outcome) => outcome.refusal)?.refusal;
  if (refusal) return unsure({ cause: 'stopped', refusal });
  const last = lastSituation(actions, outcomes);
  return last && !mayBeCut(last.outcome) ? last : unsure({ cause: 'too-many-writes' });
}
