import type { Action, Argv } from '../engine/action.ts';
import { readsOf } from '../engine/reads.ts';
import type { Start } from '../engine/state.ts';
import { mayBeCut } from '../run/fold.ts';
import type { Player } from '../run/run.ts';
import { briefly } from './exec-fact.ts';
import { holds, wasPassed, type ScriptRun } from './facts.ts';
import type { Case } from './lesson.ts';
import { observe } from './observe.ts';
import { lastSituation } from './situations.ts';
import { variantsOf, type Variant } from './variants.ts';
import type { Doubt, Shortfall } from './verdict.ts';

export function command(client: number, argv: Argv): Action {
  return { kind: 'command', client, argv };
}

export function unsure(doubt: Doubt): Shortfall {
  return { kind: 'unsure', doubt };
}

/** Another client prepares the data, so that a SELECT or MULTI among it leaves the call alone. */
export function preparing({ given }: Variant): Action[] {
  return given.map((argv) => command(2, argv));
}

async function tryVariant(
  run: ScriptRun,
  { label }: Case,
  variant: Variant,
  start: Start,
  player: Player,
): Promise<Shortfall | undefined> {
  if (!run.call) return unsure({ cause: 'stopped', refusal: { kind: 'value-size' } });
  const absent = variant.swaps.find(([word]) => !wasPassed(run, word));
  if (absent) return { kind: 'missed', found: { cause: 'not-passed', word: absent[0] } };

  const swaps = new Map(variant.swaps);
  const words = [...run.keys, ...run.call.args].map((word) => swaps.get(word) ?? word);
  const call = [String(run.keys.length), ...words];
  const actions = [...preparing(variant), command(1, ['EVAL', run.call.source, ...call])];
  const outcomes = await player({ start, actions });
  const situation = lastSituation(actions, outcomes);
  const isPrepared = outcomes.slice(0, -1).every(({ reply }) => reply && reply.type !== 'error');
  if (!situation || !isPrepared) return unsure({ cause: 'bad-case' });

  const { outcome } = situation;
  const { reply, refusal } = outcome;
  const trial = { label, given: variant.given, call, reply: reply && briefly(reply) };
  if (refusal) return { ...unsure({ cause: 'stopped', refusal }), trial };
  if (outcomes.some(mayBeCut)) return { ...unsure({ cause: 'too-many-writes' }), trial };
  const wanted = variant.expected.find((fact) => !holds(fact, situation));
  if (wanted) {
    const seen = observe(wanted, situation);
    const found = seen.cause === 'written' ? { ...seen, client: undefined } : seen;
    return { kind: 'missed', found, wanted, trial };
  }
  return readsOf(outcome, 'random').length > 0 ? unsure({ cause: 'random' }) : undefined;
}

/** Runs a script on every case, each on an empty server, and gives the first that it fails. */
export async function tryScript(
  run: ScriptRun,
  cases: readonly Case[],
  start: Start,
  player: Player,
): Promise<Shortfall | undefined> {
  let doubt: Shortfall | undefined;
  for (const each of cases) {
    for (const variant of variantsOf(each.test, run.sha)) {
      const shortfall = await tryVariant(run, each, variant, start, player);
      // A script that hangs once would hang again, for a second or more each time.
      if (shortfall && (shortfall.kind !== 'unsure' || shortfall.doubt.cause === 'stopped'))
        return shortfall;
      doubt ??= shortfall;
    }
  }
  return doubt;
}
