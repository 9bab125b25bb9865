/** A shorter text is read before anyone notices. */
const LONG = 50_000;

export function isLong(text: string): boolean {
  return text.length > LONG;
}
