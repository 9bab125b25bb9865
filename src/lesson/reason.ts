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
    const { from, to, spoil, early } = turn;
    // What only follows from a mistake must not hide it.
    const miss = isAside || (turn.isAftermath && this.miss) ? undefined : turn.miss;
    if (!miss && spoil?.kind === 'spoiled' && this.spoil?.kind === 'spoiled' && to === undefined)
      return;
    if (miss ?? spoil) {
      this.spoil = spoil && { ...spoil, step };
      this.miss = miss && spoil?.kind !== 'barred' ? { why: { ...miss, step }, from } : undefined;
    } else if (to !== undefined) {
      this.spoil = undefined;
      // A failed case stays in view while the student works their way back to it.
      if (this.miss && to > this.miss.from) this.miss = undefined;
    } else if (early && !isAside) {
      const why = { ...early, step };
      this.miss = this.spoil ? undefined : (this.miss ?? { why, from });
    }
  }

  /** The student has put the data back, as a spoiled try asks them to. */
  startAfresh(): void {
    if (this.spoil?.kind === 'spoiled') this.spoil = this.miss = undefined;
  }
}
