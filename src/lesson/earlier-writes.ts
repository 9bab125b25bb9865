import type { Bytes } from '../engine/bytes.ts';
import type { Fact, FactOf } from './conditions.ts';
import { execOf } from './exec-fact.ts';
import { fits, writesTo, wrote } from './key-facts.ts';
import type { Situation } from './situations.ts';
import type { Shortfall } from './verdict.ts';

function writesIn(moment: readonly Fact[]): FactOf<'write'>[] {
  return moment.filter((fact): fact is FactOf<'write'> => fact.is === 'write' && !fact.not);
}

/** Remembers how a story's keys were last written, so that a reason can name the real mistake. */
export class EarlierWrites {
  /** Written as the story asks, by a transaction that left the rest undone. */
  private readonly done = new Set<Bytes>();
  /** Written by a try that fell short, and has had its reason. */
  private readonly spent = new Set<Bytes>();

  /** To be called for each action, after the questions about it. */
  see(moment: readonly Fact[], situation: Situation, miss: Shortfall | undefined): void {
    for (const key of situation.before.keys()) {
      this.done.delete(key);
      this.spent.delete(key);
    }
    // A write outside any transaction is no try at one.
    if (!miss || miss.kind === 'unsure' || miss.found.cause === 'no-exec') return;
    for (const fact of writesIn(moment).filter(({ key }) => situation.before.has(key)))
      (execOf(situation) && wrote(fact, situation) ? this.done : this.spent).add(fact.key);
  }

  /** Whether this transaction does some of the moment's writes, and leaves `key` to an earlier one. */
  isSplit(key: Bytes, moment: readonly Fact[], situation: Situation): boolean {
    return (
      this.done.has(key) &&
      execOf(situation) !== undefined &&
      writesTo(key, situation).length === 0 &&
      writesIn(moment).some((fact) => writesTo(fact.key, situation).length > 0)
    );
  }

  /** Whether the action found the data already put out of reach by an earlier try. */
  isAftermath(moment: readonly Fact[], { before, keys }: Situation): boolean {
    return writesIn(moment).some(
      ({ key, from }) =>
        (this.spent.has(key) || this.done.has(key)) &&
        writesIn(moment).every((fact) => !before.has(fact.key)) &&
        !fits(from, keys.get(key)?.value),
    );
  }
}
