import type { Verdict } from './check-runner.ts';
import type { Move } from './moves.ts';

/** All the orders that end alike. `stuck` and `moves` are those of a shortest one. */
export interface OrderEnding extends Verdict {
  readonly orders: bigint;
  readonly moves: readonly Move[];
}

/** A list of moves that shares its beginning with others. */
export interface Path {
  readonly move: Move;
  readonly before: Path | undefined;
}

export function movesAlong(path: Path | undefined): Move[] {
  const moves: Move[] = [];
  for (let at = path; at; at = at.before) moves.push(at.move);
  return moves.reverse();
}

/** Leaves out which clients are stuck, as the search may have merged orders that differ only in that. */
export function endingKey({ values, unmet, stuck, error }: Verdict): string {
  return JSON.stringify([values, unmet, stuck.length, error]);
}

/** Counts finished orders. They must be added shortest first. */
export class Tally {
  orders = 0n;
  failing = 0n;
  stuck = 0n;
  shortest: OrderEnding | undefined;
  private readonly byKey = new Map<string, OrderEnding>();

  add(verdict: Verdict, orders: bigint, path: Path | undefined): void {
    const key = endingKey(verdict);
    const known = this.byKey.get(key) ?? { ...verdict, orders: 0n, moves: movesAlong(path) };
    const ending = { ...known, orders: known.orders + orders };
    this.byKey.set(key, ending);
    this.orders += orders;
    if (verdict.holds) return;
    this.failing += orders;
    if (verdict.stuck.length > 0) this.stuck += orders;
    this.shortest ??= ending;
  }

  /** The commonest first. */
  endings(): OrderEnding[] {
    return [...this.byKey.values()].sort((a, b) => Number(b.orders - a.orders));
  }
}
