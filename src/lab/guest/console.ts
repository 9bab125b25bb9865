import { state, stringify } from './state.ts';

const MAX_LOGS = 200;
export const MAX_MESSAGE_LENGTH = 1000;

function plainText(value: unknown): string {
  return String(value);
}

export function show(value: unknown): string {
  if (value instanceof Promise) return 'Promise { <pending> }';
  if (typeof value !== 'object' || value instanceof Error) return plainText(value);
  try {
    return stringify(value, (_, item: unknown) => (item instanceof Error ? String(item) : item));
  } catch {
    return plainText(value);
  }
}

export function installConsole(keepsLogs: boolean): void {
  let room = keepsLogs ? MAX_LOGS : 0;
  const log = (...values: unknown[]): void => {
    if (room-- > 0) state.output.logs.push(values.map(show).join(' ').slice(0, MAX_MESSAGE_LENGTH));
  };
  const names = ['log', 'info', 'warn', 'error', 'debug', 'dir', 'table'];
  Object.assign(globalThis, { console: Object.fromEntries(names.map((name) => [name, log])) });
}
