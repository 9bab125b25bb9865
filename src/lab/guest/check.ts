import type { LogParts } from '../write-log.ts';
import { currentLine } from './lines.ts';
import { forgottenAwait } from './must-await.ts';
import type { CheckedClient, CheckInput } from './protocol.ts';
import { state } from './state.ts';

/** The host supplies each part of a log only once it hears that the check reads it. */
function read<Part extends keyof LogParts>(client: CheckedClient, part: Part): CheckedClient[Part] {
  (state.output.usedLogs ??= {})[part] = true;
  return client[part];
}

function withMethods(client: CheckedClient): object {
  return {
    ...client,
    get writes(): CheckedClient['writes'] {
      return read(client, 'writes');
    },
    added: (key: string): number => Number(new Map(read(client, 'added')).get(key) ?? 0),
    atEnd: (key: string): string | null => new Map(read(client, 'atEnd')).get(key) ?? null,
  };
}

function assert(holds: unknown): void {
  if (holds instanceof Promise) throw forgottenAwait(holds);
  // Passed as a callback, it has no line of its own.
  if (!holds) state.output.unmet.push(currentLine() ?? 1);
}

/** What a scenario's check has beyond a program's globals. */
export function installCheck({ clients, faults, atStart }: CheckInput): void {
  Object.assign(globalThis, {
    clients: clients.map(withMethods),
    faults,
    assert,
    atStart: (key: string): string | null => new Map(atStart).get(key) ?? null,
  });
}
