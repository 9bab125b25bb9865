import type { StoryUpdate } from './story.ts';
import type { Shortfall } from './verdict.ts';

/** Keeps the reason that is most worth giving for one condition, as an attempt goes on. */
export class Reason {
  private miss: { readonly why: Shortfall; readonly from: number } | undefined;
  /** What ended the latest try, which is why the steps after it count for nothing. */
  private spoil: Shortfall | undefined;

  get why(): Shortfall | undefined {
    return this.miss?.why ?? this.spoil;
  }

  /** `isAside`: the step had another purpose, so it is no failed try. */
  see(turn: StoryUpdate, step: number, isAside: boolean): void {
    if (this.spoil?.kind === 'barred') return;
    const { from, to, spoil, isAhead } = turn;
    const miss = isAside ? undefined : turn.miss;
    if (miss ?? spoil) {
      this.spoil = spoil && { ...spoil, step };
      this.miss = miss && spoil?.kind !== 'barred' ? { why: { ...miss, step }, from } : undefined;
    } else if (to !== undefined) {
      this.spoil = undefined;
      // A failed case stays in view while the student works their way back to it.
      if (this.miss && to > this.miss.from) this.miss = undefined;
    } else if (isAhead && !isAside) {
      const why = { kind: 'missed', found: { cause: 'too-early' }, step } as const;
      this.miss = this.spoil ? undefined : (this.miss ?? { why, from });
    }
  }

  /** The student has put the data back, as a spoiled try asks them to. */
  startAfresh(): void {
    if (this.spoil?.kind === 'spoiled') this.spoil = this.miss = undefined;
  }
}
