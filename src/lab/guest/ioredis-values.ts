// How ioredis 5 turns a method's arguments into a command, and a reply into a value.

import { calledAt, currentLine } from './lines.ts';
import { forgottenAwait } from './must-await.ts';
import type { WireCommand, WireReply } from './protocol.ts';

export type Callback = (error: unknown, value?: unknown) => void;

/** How a pipeline or a transaction gives each result. */
export type Pair = [error: Error] | [error: null, value: unknown];

export interface MethodCall extends WireCommand {
  callback: Callback | undefined;
  /** Set for a command from `defineCommand`. */
  readonly script?: Script;
}

export interface Script {
  /** The server is thought to have it, so EVALSHA will do. */
  sent: boolean;
}

class ReplyError extends Error {
  override get name(): string {
    return 'ReplyError';
  }
}

/** Where an object or a Map may stand for a list of names and values. */
const PAIRS_AT = new Map([
  ['mset', 0],
  ['msetnx', 0],
  ['hset', 1],
  ['hmset', 1],
]);

function argumentText(arg: unknown): string {
  // oxlint-disable-next-line typescript/no-base-to-string -- ioredis sends "[object Object]" too
  return arg === null || arg === undefined ? '' : String(arg);
}

function flatten(name: string, given: unknown[]): string[] {
  if (given.every((arg) => typeof arg === 'string')) return given;
  const args = given.flat();
  for (const arg of args) if (arg instanceof Promise) throw forgottenAwait(arg);
  const last = args.at(-1);
  if (PAIRS_AT.get(name) !== args.length - 1 || typeof last !== 'object' || last === null) {
    return args.map(argumentText);
  }
  const pairs: unknown[][] = last instanceof Map ? [...last] : Object.entries(last);
  return [...args.slice(0, -1), ...pairs.flat()].map(argumentText);
}

export function makeCall(name: string, args: unknown[]): MethodCall {
  const callback = typeof args.at(-1) === 'function' ? (args.pop() as Callback) : undefined;
  return { name, args: flatten(name, args), line: currentLine(), callback };
}

export function decode(reply: WireReply, call: WireCommand, nested = false): unknown {
  if (Array.isArray(reply)) return reply.map((item) => decode(item, call, true));
  if (reply === null || typeof reply !== 'object') return reply;
  const error = new ReplyError(reply.error);
  calledAt.set(error, call.line);
  return nested ? error : Object.assign(error, { command: { name: call.name, args: call.args } });
}

export function reshape(value: unknown, { name }: MethodCall): unknown {
  if (name !== 'hgetall' || !Array.isArray(value)) return value;
  return Object.fromEntries(
    value.flatMap((field: string, at) => (at % 2 ? [] : [[field, value[at + 1]]])),
  );
}

export function asPair(value: unknown): Pair {
  return value instanceof Error ? [value] : [null, value];
}

/** The reply of EXEC. */
export function asPairs(results: unknown): unknown {
  return Array.isArray(results) ? results.map(asPair) : results;
}
