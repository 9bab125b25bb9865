import { currentLine } from './lines.ts';
import { forgottenAwait } from './must-await.ts';
import type { CheckedClient } from './protocol.ts';
import { state } from './state.ts';

/** The host supplies each part of a log only once it hears that the check reads it. */
function withMethods({ writes, atEnd, ...client }: CheckedClient): object {
  const readWrites = (): CheckedClient['writes'] => {
    state.output.usedWrites = true;
    return writes;
  };
  return {
    ...client,
    get writes(): CheckedClient['writes'] {
      return readWrites();
    },
    added: (key: string): number =>
      readWrites()
        .filter((write) => write.key === key)
        .reduce((sum, { before, after }) => sum + (Number(after) - Number(before)), 0),
    atEnd(key: string): string | null {
      state.output.usedAtEnd = true;
      return new Map(atEnd).get(key) ?? null;
    },
  };
}

function assert(holds: unknown): void {
  if (holds instanceof Promise) throw forgottenAwait(holds);
  // Passed as a callback, it has no line of its own.
  if (!holds) state.output.unmet.push(currentLine() ?? 1);
}

/** What a scenario's check has beyond a program's globals. */
export function installCheck(clients: readonly CheckedClient[]): void {
  Object.assign(globalThis, { clients: clients.map(withMethods), assert });
}
