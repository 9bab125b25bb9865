import type { Action } from '../engine/action.ts';
import type { Bytes } from '../engine/bytes.ts';
import type { Outcome } from '../engine/events.ts';
import type { Server } from '../engine/state.ts';
import type { Condition, Fact } from './conditions.ts';
import { holds, scriptsFitting } from './facts.ts';
import { situations, type Situation } from './situations.ts';

export interface Attempt {
  readonly server: Server;
  /** The whole run, set-up included, with one outcome for each action. */
  readonly actions: readonly Action[];
  readonly outcomes: readonly Outcome[];
  /** The index of the student's first action. */
  readonly from: number;
}

/** Looks up a key now. `value` is undefined unless it holds a string. */
type Lookup = (key: Bytes) => { readonly value: unknown } | undefined;

const NO_SCRIPT = '';
/** Older drafts of a script are forgotten, which keeps judging linear. */
const MAX_SCRIPTS = 32;

/** The scripts that fit every `script` fact of a moment. Undefined if it has none. */
function scriptsNamed(facts: readonly Fact[], situation: Situation): Bytes[] | undefined {
  const [first, ...others] = facts.flatMap((fact) =>
    fact.is === 'script' && !fact.not ? [scriptsFitting(fact, situation)] : [],
  );
  return first?.filter((sha) => others.every((fitting) => fitting.includes(sha)));
}

/**
 * Follows one condition through a run. Taking the earliest action that fits each moment never
 * loses a match, except that all moments must run the same script: so each script has its own count.
 */
class Progress {
  private readonly moments: Condition['moments'];
  private readonly reached = new Map([[NO_SCRIPT, 0]]);
  met = false;

  constructor({ moments }: Condition) {
    this.moments = moments;
  }

  see(situation: Situation): void {
    if (this.met) return;
    for (const [script, count] of Array.from(this.reached)) {
      const facts = this.moments[count] ?? [];
      if (!facts.every((fact) => holds(fact, situation))) continue;
      for (const ran of scriptsNamed(facts, situation) ?? [script]) {
        if (script !== NO_SCRIPT && ran !== script) continue;
        const furthest = Math.max(count + 1, this.reached.get(ran) ?? 0);
        this.reached.delete(ran);
        this.reached.set(ran, furthest);
        this.met ||= furthest >= this.moments.length;
      }
    }
    for (const script of this.reached.keys()) {
      if (this.reached.size > MAX_SCRIPTS && script !== NO_SCRIPT) this.reached.delete(script);
    }
  }
}

/** Undefined for a fact about what happened, not about what is. */
function holdsNow(fact: Fact, lookup: Lookup): boolean | undefined {
  if (fact.is !== 'value' && fact.is !== 'missing') return undefined;
  const entry = lookup(fact.key);
  return (fact.is === 'value' ? entry?.value === fact.value : !entry) !== (fact.not ?? false);
}

function verdicts(
  conditions: readonly Condition[],
  attempt: Omit<Attempt, 'server'>,
  lookup?: Lookup,
): boolean[] {
  const progress = conditions.map((condition) => new Progress(condition));
  let values: Situation['values'] = new Map();
  for (const situation of situations(attempt.actions, attempt.outcomes)) {
    values = situation.values;
    if (situation.index >= attempt.from) for (const each of progress) each.see(situation);
  }
  const now: Lookup =
    lookup ?? ((key) => (values.has(key) ? { value: values.get(key) } : undefined));
  return conditions.map(({ moments: [first = [], ...later] }, index) => {
    const present = first.map((fact) => holdsNow(fact, now));
    const isPresent = later.length === 0 && !present.includes(undefined);
    return isPresent ? present.every(Boolean) : progress[index]?.met === true;
  });
}

/** Which conditions hold. It changes nothing. */
export function judge(conditions: readonly Condition[], attempt: Attempt): boolean[] {
  const { server } = attempt;
  return verdicts(conditions, attempt, (key) => {
    const entry = server.databases.get(0)?.get(key);
    return entry?.expiresAt !== undefined && entry.expiresAt < server.now ? undefined : entry;
  });
}

/** The same where there is no server at hand: the present values are taken from the events. */
export function judgeByEvents(
  conditions: readonly Condition[],
  attempt: Omit<Attempt, 'server'>,
): boolean[] {
  return verdicts(conditions, attempt);
}
