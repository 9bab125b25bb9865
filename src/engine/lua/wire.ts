import type { Bytes } from '../bytes.ts';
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
/** Up to here, reading byte by byte costs less than making a view. */
const SHORT_BYTES = 12;
/** A call can take only so many arguments. */
const CHUNK_BYTES = 4096;

export function readArguments(memory: DataView, address: number): Bytes[] {
  const args: Bytes[] = [];
  let at = address + 4;
  for (let left = memory.getUint32(address, true); left > 0; left--) {
    const length = memory.getUint32(at, true);
    args.push(readBytes(memory, at + 4, length));
    at += 4 + length;
  }
  return args;
}

function readBytes(memory: DataView, address: number, length: number): Bytes {
  let bytes = '';
  if (length <= SHORT_BYTES) {
    for (let at = 0; at < length; at++) bytes += String.fromCharCode(memory.getUint8(address + at));
    return bytes;
  }
  for (let at = 0; at < length; at += CHUNK_BYTES) {
    const chunk = new Uint8Array(memory.buffer, address + at, Math.min(CHUNK_BYTES, length - at));
    bytes += Reflect.apply(String.fromCharCode, undefined, chunk) as Bytes;
  }
  return bytes;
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
