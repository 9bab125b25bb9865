import type { Bytes } from '../engine/bytes.ts';
import { eventsOf } from '../engine/events.ts';
import { mayBeCut } from '../run/fold.ts';
import { isAboutState, needsTrial, type Condition, type Fact } from './conditions.ts';
import { EarlierWrites } from './earlier-writes.ts';
import { holds, scriptFits, type ScriptRun } from './facts.ts';
import { stateHolds } from './key-facts.ts';
import { askedBy, isAhead, isTry, observe, opens, tooEarly } from './observe.ts';
import type { Keys, Situation } from './situations.ts';
import type { Trials } from './trials.ts';
import { unsure } from './try-script.ts';
import type { Shortfall } from './verdict.ts';

/** One way of reading the attempt so far: how many moments it has reached, and with which script. */
interface Reading {
  readonly count: number;
  readonly script?: Bytes | undefined;
}

/** What one action did for a story. */
export interface StoryUpdate {
  /** How many moments the student had reached. */
  readonly from: number;
  /** The moment that this action was, counted from 1. */
  readonly to: number | undefined;
  /** It was a try at the next moment, and fell short. */
  readonly miss?: Shortfall | undefined;
  /** It broke a rule. */
  readonly spoil?: Shortfall | undefined;
  /** It belongs to a moment that is not yet due. */
  readonly early?: Shortfall;
  /** It could only miss, after an earlier miss. */
  readonly isAftermath: boolean;
  /** It is the action that one of the story's moments is about, whatever came of it. */
  readonly isOwn: boolean;
}

/** Older drafts of a script are forgotten, which keeps judging linear. */
const MAX_SCRIPTS = 32;

function nameOf({ count, script = '' }: Reading): string {
  return `${count} ${script}`;
}

/** The runs that fit a moment and a reading. Undefined if the moment names no script. */
function scriptsFor(
  moment: readonly Fact[],
  { script }: Reading,
  { outcome }: Situation,
): ScriptRun[] | undefined {
  const facts = moment.filter(({ is, not }) => (is === 'script' || is === 'passes') && !not);
  if (facts.length === 0) return undefined;
  const runs = eventsOf(outcome, 'script-ran').filter(({ sha }) => (script ?? sha) === sha);
  const [first = runs, ...others] = facts.flatMap((fact) =>
    fact.is === 'script' ? [runs.filter((run) => scriptFits(fact, run))] : [],
  );
  return first.filter(({ sha }) => others.every((each) => each.some((run) => run.sha === sha)));
}

/** Follows one condition through a run, in every way that the run can be read at once. */
export class Story {
  private readonly condition: Condition;
  /** The moments as the story's last condition has them, which tell best what a try looks like. */
  private readonly whole: Condition['moments'];
  private readonly trials: Trials;
  private readonly earlier = new EarlierWrites();
  private readonly readings = new Map<string, Reading>();
  /** The reading that moved last, which is the one that the student has in mind. */
  private lead: Reading = { count: 0 };

  constructor(condition: Condition, whole: Condition['moments'], trials: Trials, keys: Keys) {
    this.condition = condition;
    this.whole = whole;
    this.trials = trials;
    this.add(this.lead);
    const [first = []] = condition.moments;
    if (condition.since && first.every((fact) => isAboutState(fact) && stateHolds(fact, keys)))
      this.add((this.lead = { count: 1 }));
  }

  get isTold(): boolean {
    return this.scripts.length > 0;
  }

  /** The script of each reading that has reached the end. Undefined for one that has none. */
  get scripts(): (Bytes | undefined)[] {
    const { length } = this.condition.moments;
    return [...this.readings.values()]
      .filter(({ count }) => count === length)
      .map(({ script }) => script);
  }

  async see(situation: Situation): Promise<StoryUpdate> {
    const { lead, whole, condition } = this;
    const reached: Reading[] = [];
    let miss: Shortfall | undefined;
    let spoil: Shortfall | undefined;
    for (const reading of Array.from(this.readings.values())) {
      const isLead = nameOf(reading) === nameOf(lead);
      const moment = condition.moments[reading.count];
      const wanted = moment?.find((fact) => !holds(fact, situation));
      if (moment && !wanted) {
        const next = await this.advance(moment, reading, situation);
        if (Array.isArray(next)) reached.push(...next);
        else if (isLead) miss = next;
      } else if (wanted && isLead && isTry(whole[reading.count] ?? [], situation)) {
        miss = this.missOf(wanted, whole[reading.count] ?? [], situation);
      }
      const broken = this.ruleBroken(reading, situation);
      if (broken) this.readings.delete(nameOf(reading));
      if (isLead) spoil = broken;
    }
    // A try that breaks a rule only by getting its write wrong is told what the write should be.
    if (
      spoil?.kind === 'spoiled' &&
      spoil.wanted &&
      miss?.kind === 'missed' &&
      miss.wanted?.is === 'write'
    )
      spoil = { ...spoil, found: miss.found, wanted: miss.wanted };
    for (const reading of reached) this.add(reading);

    // Data that merely stays as `since` wants it is no step forward.
    const moved = reached.filter(({ count }) => !condition.since || count > 1);
    const furthest = (list: Reading[]): Reading | undefined =>
      list.toSorted((a, b) => a.count - b.count).at(-1);
    const isLive = this.readings.has(nameOf(lead)) && lead.count > 0;
    this.lead =
      furthest(moved) ?? (isLive ? lead : (furthest([...this.readings.values()]) ?? { count: 0 }));
    const due = whole[lead.count] ?? [];
    const turn = {
      from: lead.count,
      to: furthest(moved)?.count,
      isAftermath: this.earlier.isAftermath(due, situation),
      isOwn: whole.some((moment) => opens(moment, situation)),
    };
    this.earlier.see(due, situation, miss);
    // A step that fails a trial may well do for an earlier moment, and must still be explained.
    if (turn.to !== undefined)
      return turn.to <= turn.from && miss?.trial ? { ...turn, miss } : turn;
    if (isAhead(whole.slice(lead.count), situation))
      return { ...turn, spoil, early: { kind: 'missed', found: tooEarly(due, lead.count) } };
    return { ...turn, miss, spoil };
  }

  private missOf(wanted: Fact, moment: readonly Fact[], situation: Situation): Shortfall {
    return wanted.is === 'write' && this.earlier.isSplit(wanted.key, moment, situation)
      ? { kind: 'missed', found: { cause: 'other-transaction', key: wanted.key } }
      : { kind: 'missed', found: observe(wanted, situation), wanted };
  }

  /** For an action that fits the moment as far as its events tell. */
  private async advance(
    moment: readonly Fact[],
    reading: Reading,
    situation: Situation,
  ): Promise<Reading[] | Shortfall> {
    const count = reading.count + 1;
    let runs = scriptsFor(moment, reading, situation);
    if (runs?.length === 0) return { kind: 'missed', found: { cause: 'other-script' } };
    for (const fact of moment.filter(needsTrial)) {
      if (fact.is !== 'passes') {
        const shortfall = await (fact.is === 'take'
          ? this.trials.lock(fact.key, situation)
          : this.trials.fresh(fact.key, moment, situation));
        if (shortfall) return shortfall;
        continue;
      }
      const results: (Shortfall | undefined)[] = [];
      for (const run of runs ?? []) results.push(await this.trials.script(run));
      runs = runs?.filter((_, index) => !results[index]);
      const last = results.at(-1);
      if (last && runs?.length === 0) return last;
    }
    return runs?.map(({ sha }) => ({ count, script: sha })) ?? [{ ...reading, count }];
  }

  private ruleBroken({ count }: Reading, situation: Situation): Shortfall | undefined {
    const rules = this.condition.rules?.filter(({ after }) => after === count) ?? [];
    const broken =
      rules.find(({ facts }) => facts.every((each) => holds(each, situation)))?.facts ?? [];
    if (broken[0]) {
      const kind = count > 0 ? 'spoiled' : 'barred';
      return { kind, found: observe(broken[0], situation), wanted: askedBy(broken) };
    }
    const isHidden = rules.length > 0 && mayBeCut(situation.outcome);
    return isHidden ? unsure({ cause: 'too-many-writes' }) : undefined;
  }

  private add(reading: Reading): void {
    const { readings } = this;
    const { length } = this.condition.moments;
    readings.delete(nameOf(reading));
    readings.set(nameOf(reading), reading);
    if (readings.size <= (MAX_SCRIPTS + 1) * length + 1) return;
    const drafts = [...readings.values()].filter(({ script }) => script !== undefined);
    const oldest = drafts.find(({ count }) => count < length) ?? drafts[0];
    if (oldest) readings.delete(nameOf(oldest));
  }
}
