// What a connection and a pipeline share: a method for each command, and a way to send.

import { decode, makeCall, reshape, type MethodCall, type Callback } from './ioredis-values.ts';
import { defer, unawaited } from './must-await.ts';
import type { WireReply } from './protocol.ts';
import { state } from './state.ts';

export interface Commander {
  _issue(call: MethodCall): unknown;
  call(name: unknown, ...args: unknown[]): unknown;
}

type Method = (this: Commander, ...args: unknown[]) => unknown;

let commandNames = '';

/** The last name like `incrBy` that was looked for: the likely cause of "not a function". */
export let miscased: string | undefined;

export function learnCommands(names: string): void {
  commandNames = names;
}

function isCommand(name: string): boolean {
  return commandNames.includes(` ${name} `);
}

function commandMethod(name: string): Method {
  return function (...args) {
    return this._issue(makeCall(name, args));
  };
}

// Making every command's method up front would double the cost of starting a program.
const lazyMethods = new Proxy(
  {},
  {
    get(target, name): unknown {
      if (name in target || typeof name !== 'string') return Reflect.get(target, name);
      if (!isCommand(name)) {
        if (isCommand(name.toLowerCase())) miscased = name;
        return undefined;
      }
      const value = commandMethod(name);
      Object.defineProperty(commander, name, { value, writable: true, configurable: true });
      return value;
    },
  },
);

export const commander: Record<string, unknown> = {
  __proto__: lazyMethods,
  call(this: Commander, name: unknown, ...args: unknown[]): unknown {
    const lower = String(name).toLowerCase();
    return this._issue(makeCall(isCommand(lower) ? lower : String(name), args));
  },
};

/** Sends commands in one round trip. `finish` turns their replies into the value of the promise. */
export function send(
  calls: readonly MethodCall[],
  pipelined: boolean,
  callback: Callback | undefined,
  finish: (values: unknown[]) => unknown,
): Promise<unknown> {
  const { promise, resolve, reject } = defer(calls.at(-1)?.line);
  if (callback) promise.then((value) => callback(null, value), callback);
  const settle = (replies: WireReply[]): void => {
    const values = calls.map((call, at) => reshape(decode(replies[at] ?? null, call), call));
    // ioredis's own manual leaves out the await on MULTI and on queued commands.
    if (!pipelined && (values[0] === 'QUEUED' || calls[0]?.name === 'multi')) {
      unawaited.delete(promise);
    }
    const value = finish(values);
    if (value instanceof Error) reject(value);
    else resolve(value);
  };
  if (calls.length === 0) settle([]);
  else {
    state.roundTrips.push(settle);
    state.output.roundTrips.push({ pipelined, commands: calls });
  }
  return promise;
}
