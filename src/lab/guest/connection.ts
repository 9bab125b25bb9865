// Sends commands as an ioredis connection does, and turns their replies into values.

import { decode, reshape, type Callback, type MethodCall } from './ioredis-values.ts';
import { calledAt } from './lines.ts';
import { defer, dropped, forgottenAwait, unawaited } from './must-await.ts';
import type { WireCommand, WireReply } from './protocol.ts';
import { state } from './state.ts';

export let closed = false;

export function close(): void {
  closed = true;
  state.connectionVersion++;
}

/** `cutOff`: an earlier part of its pipeline was answered. */
function closedError({ name, args, line }: MethodCall, cutOff: boolean): Error {
  const error = new Error(
    cutOff ? 'Command aborted due to connection close' : 'Connection is closed.',
  );
  if (cutOff) Object.assign(error, { name: 'AbortError', command: { name, args } });
  calledAt.set(error, line);
  return error;
}

/** A defined command goes as EVAL the first time, and as EVALSHA from then on. */
function onWire({ name, args, line, script }: MethodCall): WireCommand {
  if (name.toLowerCase() === 'quit') close();
  if (script?.sent) return { name: 'evalsha', args, line, hashed: true };
  if (script) {
    script.sent = true;
    state.connectionVersion++;
  }
  return { name, args, line };
}

type Receiver = (values: unknown[]) => void;

function exchange(calls: readonly MethodCall[], pipelined: boolean, receive: Receiver): void {
  const commands = calls.flatMap((call) => (closed ? [] : [onWire(call)]));
  const settle = (replies: WireReply[]): void =>
    receive(
      calls.map((call, at) => {
        const command = commands[at];
        return command
          ? reshape(decode(replies[at] ?? null, command), call)
          : closedError(call, commands.length > 0);
      }),
    );
  if (commands.length === 0) return settle([]);
  state.roundTrips.push(settle);
  state.output.roundTrips.push({ pipelined, commands });
}

/** One round trip, and one more for each defined command whose script the server has lost. */
export function transmit(
  calls: readonly MethodCall[],
  pipelined: boolean,
  receive: Receiver,
): void {
  exchange(calls, pipelined, (values) => {
    let waiting = 1;
    const arrive = (): void => (--waiting === 0 ? receive(values) : undefined);
    for (const [at, call] of calls.entries()) {
      const value = values[at];
      if (!call.script || !(value instanceof Error) || !value.message.includes('NOSCRIPT'))
        continue;
      call.script.sent = false;
      waiting++;
      exchange([call], false, ([again]) => {
        values[at] = again;
        arrive();
      });
    }
    arrive();
  });
}

/** `finish` turns the replies into the value of the promise. */
export function send(
  calls: readonly MethodCall[],
  pipelined: boolean,
  callback: Callback | undefined,
  finish: (values: unknown[]) => unknown,
): Promise<unknown> {
  const { promise, resolve, reject } = defer(calls.at(-1)?.line);
  if (callback) promise.then((value) => callback(null, value), callback);
  transmit(calls, pipelined, (values) => {
    // ioredis's own manual leaves out the await on MULTI, on queued commands and on QUIT.
    const optional = values[0] === 'QUEUED' || /^(?:multi|quit)$/i.test(calls[0]?.name ?? '');
    if (!pipelined && optional) unawaited.delete(promise);
    if (dropped.has(promise) && unawaited.has(promise)) forgottenAwait(promise);
    const value = finish(values);
    if (value instanceof Error) reject(value);
    else resolve(value);
  });
  return promise;
}
