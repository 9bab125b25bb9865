export type Count = number | bigint;

/** Every digit, in groups of three, which both languages read. */
export function digits(count: Count): string {
  return count.toLocaleString('en');
}
