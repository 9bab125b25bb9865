const MOST_INTERVALS = 5;

/** Round whole numbers from 0, the last of them at or above `most`. */
export function ticksUpTo(most: number): number[] {
  const rough = Math.max(most / MOST_INTERVALS, 1);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((times) => times * unit >= rough) ?? 10);
  const intervals = Math.max(1, Math.ceil(most / step));
  return Array.from({ length: intervals + 1 }, (_, index) => index * step);
}

/** Moves labels up from their wished heights, by as little as keeps each `gap` from the one below. */
export function spreadLabels(wished: readonly number[], gap: number): number[] {
  const placed = [...wished];
  let floor = Infinity;
  for (const [index, y] of [...wished.entries()].sort(([, a], [, b]) => b - a)) {
    floor = placed[index] = Math.min(y, floor - gap);
  }
  return placed;
}
