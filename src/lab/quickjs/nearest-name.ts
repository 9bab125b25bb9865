/** What is left of two words without the beginning and the end that they share. */
function difference(a: string, b: string): [string, string] {
  if (a && b && a[0] === b[0]) return difference(a.slice(1), b.slice(1));
  if (a && b && a.at(-1) === b.at(-1)) return difference(a.slice(0, -1), b.slice(0, -1));
  return [a, b];
}

/** The name that a word was most likely meant to be: one slip of a key away, or its beginning. */
export function nearestName(word: string, names: readonly string[]): string | undefined {
  const lower = word.toLowerCase();
  const isSlipOf = (name: string): boolean => {
    const [typed, meant] = difference(lower, name.toLowerCase());
    const swapped = typed.length === 2 && meant === `${typed[1]}${typed[0]}`;
    return swapped || (typed.length <= 1 && meant.length <= 1);
  };
  const alike = names.filter((name) => name[0] === lower[0]);
  return alike.find(isSlipOf) ?? alike.find((name) => lower.startsWith(name));
}
