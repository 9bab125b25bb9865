import { currentLine } from './lines.ts';
import { forgottenAwait } from './must-await.ts';
import type { CheckedClient } from './protocol.ts';
import { state } from './state.ts';

function withMethods({ left, ...client }: CheckedClient): object {
  return {
    ...client,
    atEnd: (key: string): string | null => new Map(left).get(key) ?? null,
    added: (key: string): number =>
      client.writes
        .filter((write) => write.key === key)
        .reduce((sum, { before, after }) => sum + (Number(after) - Number(before)), 0),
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
