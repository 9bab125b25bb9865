import { eventsOf, NO_OUTCOME } from '../../engine/events.ts';
import type { Player } from '../../run/run.ts';
import { commandName, withoutSteps, type Draft, type DraftStep } from '../draft.ts';
import type { Notebook } from '../notes.ts';
import { tryDraft, type Trial } from './trial.ts';

const ROUNDS_OF_GIVING_UP = 4;

/**
 * Plays a draft without the steps that the playground refuses. A client that types on while it is
 * blocked must have pressed Ctrl-C, which articles seldom show.
 */
export async function settle(draft: Draft, player: Player, notes: Notebook): Promise<Trial> {
  let trial = await tryDraft(draft, player);
  for (let round = 0; round < ROUNDS_OF_GIVING_UP; round++) {
    const steps = withCancels(trial, notes);
    if (steps.length === trial.draft.steps.length) break;
    trial = await tryDraft({ ...draft, steps }, player);
  }
  const leftOut = unplayable(trial, notes);
  return leftOut.size > 0 ? tryDraft(withoutSteps(trial.draft, leftOut), player) : trial;
}

function withCancels({ draft, stepOutcomes }: Trial, notes: Notebook): DraftStep[] {
  const cancelled = new Set<number>();
  return draft.steps.flatMap((step, at) => {
    const outcome = stepOutcomes[at] ?? NO_OUTCOME;
    for (const { client } of eventsOf(outcome, 'blocked')) cancelled.delete(client);
    if (outcome.refusal?.kind !== 'client-waiting' || cancelled.has(outcome.refusal.client))
      return step;
    const { client } = outcome.refusal;
    cancelled.add(client);
    notes.add('gave-up', step.line);
    return [{ action: { kind: 'cancel', client }, line: step.line }, step];
  });
}

/** Notes the steps that cannot be played here, and gives their indexes. */
function unplayable({ draft, stepOutcomes }: Trial, notes: Notebook): Set<number> {
  const indexes = new Set<number>();
  for (const [at, { action, claim, line }] of draft.steps.entries()) {
    const refusal = stepOutcomes[at]?.refusal;
    const name = commandName(action).toUpperCase();
    if (refusal?.kind === 'lacking') notes.add('lacking', line, refusal.command);
    else if (refusal?.kind === 'client-waiting') notes.add('still-blocked', line);
    else if (refusal) notes.add('past-limit', line, name);
    else if (name === 'AUTH' && /^\W?OK/.test(claim?.text ?? 'OK')) notes.add('password', line);
    else continue;
    indexes.add(at);
  }
  return indexes;
}
