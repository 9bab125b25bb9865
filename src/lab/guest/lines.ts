import { lineIn } from './protocol.ts';

/** The line of the call behind a promise or an error reply, whose own stack does not show it. */
export const calledAt = new WeakMap<object, number | undefined>();

export function currentLine(): number | undefined {
  return lineIn(new Error().stack);
}
