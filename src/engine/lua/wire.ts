import { fromArray, type Bytes } from '../bytes.ts';
import type { TypedReply } from '../typed-reply.ts';

// How lua-redis-wasm passes a command out of its memory, and takes a reply in.

const TAGS: Partial<Record<TypedReply['type'], number>> = {
  nil: 0,
  integer: 1,
  bulk: 2,
  array: 3,
  pairs: 3,
  status: 4,
  error: 5,
  double: 8,
  map: 9,
  set: 10,
};
const HEADER_BYTES = 5;

export function readArguments(memory: DataView, address: number): Bytes[] {
  let at = address + 4;
  return Array.from({ length: memory.getUint32(address, true) }, () => {
    const length = memory.getUint32(at, true);
    at += 4 + length;
    return fromArray(new Uint8Array(memory.buffer, at - length, length));
  });
}

function countOf(reply: TypedReply): number {
  if ('items' in reply) return reply.items.length / (reply.type === 'map' ? 2 : 1);
  if ('text' in reply) return reply.text.length;
  if (reply.type === 'bulk') return reply.value.length;
  return reply.type === 'nil' ? 0 : 8;
}

export function sizeOf(reply: TypedReply): number {
  if (!('items' in reply)) return HEADER_BYTES + countOf(reply);
  return reply.items.reduce((size, item) => size + sizeOf(item), HEADER_BYTES);
}

export function writeBytes(memory: DataView, address: number, bytes: Bytes): void {
  for (let at = 0; at < bytes.length; at++) memory.setUint8(address + at, bytes.charCodeAt(at));
}

/** Gives the address after the reply. */
export function writeReply(memory: DataView, address: number, reply: TypedReply): number {
  const tag = TAGS[reply.type];
  if (tag === undefined) throw new Error(`No command gives a script a ${reply.type} reply`);
  memory.setUint8(address, tag);
  memory.setUint32(address + 1, countOf(reply), true);
  const body = address + HEADER_BYTES;
  if ('items' in reply) return reply.items.reduce((at, item) => writeReply(memory, at, item), body);
  if ('text' in reply) writeBytes(memory, body, reply.text);
  else if (reply.type === 'bulk') writeBytes(memory, body, reply.value);
  else if (reply.type === 'integer') memory.setBigInt64(body, reply.value, true);
  else if (reply.type === 'double') {
    memory.setFloat64(body, Number(reply.value.replace('inf', 'Infinity')), true);
  }
  return body + countOf(reply);
}
