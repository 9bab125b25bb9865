import type { Bytes } from '../bytes.ts';
import type { Call } from '../call.ts';
import { parseDouble } from '../floats.ts';
import { read } from '../keyspace.ts';
import { array, bulk, fail, NIL_ARRAY } from '../reply.ts';
import type { TypedReply } from '../typed-reply.ts';
import type { Collection } from '../value.ts';
import { atLeast, eachOption, oneOf, syntaxError } from './arguments.ts';
import { longDouble } from './counting.ts';
import type { Handler, Wait } from './spec.ts';

/** What popping from several keys needs to know of lists or of sorted sets. */
export interface Poppable<End extends string> {
  readonly kind: new () => Collection;
  readonly ends: readonly End[];
  /** One row for each element taken. */
  pop(call: Call, key: Bytes, end: End, count: number): TypedReply[][];
  show(row: TypedReply[]): TypedReply;
}

/** In milliseconds, rounded up. */
export function readTimeout(argument: Bytes): number {
  longDouble(argument, 'timeout is not a float or out of range');
  const seconds = parseDouble(argument, true) ?? 0;
  if (seconds < -0.001) fail('timeout is negative');
  // Rounding first keeps 4.001 s, which a double holds a hair too high, at 4001 ms.
  const ms = Math.ceil(Number((seconds * 1000).toPrecision(15)));
  return ms > 0 && Number.isSafeInteger(ms) ? ms : 0;
}

/** Pops from the first key that has something. With no timeout, the command does not wait. */
function popFirst(
  call: Call,
  kind: new () => Collection,
  keys: readonly Bytes[],
  ms: number | undefined,
  pop: (key: Bytes) => TypedReply,
): TypedReply | Wait {
  const key =
    call.wokenBy ?? keys.find((candidate) => read(call, candidate, kind, 'returned').size > 0);
  if (key !== undefined) return pop(key);
  if (ms === undefined) return NIL_ARRAY;
  return { type: 'wait', keys, wants: new kind().type, ms, otherwise: NIL_ARRAY };
}

/** BLPOP and its kin. */
export function blockingPop<End extends string>(from: Poppable<End>, end: End): Handler {
  return (call, args) =>
    popFirst(call, from.kind, args.slice(0, -1), readTimeout(args.at(-1) ?? ''), (key) =>
      array([bulk(key), ...from.pop(call, key, end, 1).flat()]),
    );
}

export function readKeyCount(argument: Bytes): number {
  return atLeast(1n, argument, 'numkeys should be greater than 0');
}

/** LMPOP and ZMPOP, and their blocking forms, which put a timeout first. */
export function multiPop<End extends string>(from: Poppable<End>, blocking: boolean): Handler {
  return (call, args) => {
    const first = blocking ? 2 : 1;
    const endAt = first + readKeyCount(blocking ? args[1] : args[0]);
    const end = oneOf(args[endAt], ...from.ends);
    let count: number | undefined;
    eachOption(args, endAt + 1, (option, value) => {
      if (option !== 'count' || count) syntaxError();
      count = atLeast(1n, value(), 'count should be greater than 0');
    });
    const ms = blocking ? readTimeout(args[0]) : undefined;
    return popFirst(call, from.kind, args.slice(first, endAt), ms, (key) =>
      array([bulk(key), array(from.pop(call, key, end, count ?? 1).map((row) => from.show(row)))]),
    );
  };
}
