import type { Bytes } from './bytes.ts';

/** A RESP2 reply. redis-cli prints both kinds of nil alike; client libraries tell them apart. */
export type Reply =
  | { readonly type: 'status'; readonly text: Bytes }
  | { readonly type: 'error'; readonly text: Bytes }
  | { readonly type: 'integer'; readonly value: bigint }
  | { readonly type: 'bulk'; readonly value: Bytes }
  | { readonly type: 'nil'; readonly of: 'bulk' | 'array' }
  | { readonly type: 'array'; readonly items: readonly Reply[] };

export const NIL: Reply = { type: 'nil', of: 'bulk' };
export const NIL_ARRAY: Reply = { type: 'nil', of: 'array' };
export const OK: Reply = status('OK');

export function status(text: Bytes): Reply {
  return { type: 'status', text };
}

/** An error is one protocol line, so Redis blanks the line breaks in it. */
export function error(text: Bytes): Reply {
  return { type: 'error', text: text.replace(/[\r\n]/g, ' ') };
}

export function integer(value: bigint | number | boolean): Reply {
  return { type: 'integer', value: BigInt(value) };
}

export function bulk(value: Bytes | undefined): Reply {
  return value === undefined ? NIL : { type: 'bulk', value };
}

export function array<TreeItem>(items: readonly TreeItem[]): {
  type: 'array';
  items: readonly TreeItem[];
} {
  return { type: 'array', items };
}

export function bulks(values: Iterable<Bytes | undefined>): Reply {
  return array(Array.from(values, bulk));
}

/** Thrown by a handler to answer with an error. Not an Error: a stack trace would only cost time. */
export class CommandError {
  readonly text: Bytes;

  constructor(text: Bytes) {
    this.text = text;
  }
}

/** Answers with an error of the general kind. */
export function fail(message: Bytes): never {
  throw new CommandError(`ERR ${message}`);
}
