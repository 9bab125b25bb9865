import { lineIn } from './protocol.ts';

/** The line of the call behind a promise or an error reply, whose own stack does not show it. */
export const calledAt = new WeakMap<object, number | undefined>();

/** Does nothing. QuickJS knows the line of a call, but not that of a pattern or a `for…of`. */
export function pinLine(value?: unknown): unknown {
  return value;
}

export function currentLine(): number | undefined {
  return lineIn(new Error().stack);
}
