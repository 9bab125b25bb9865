import type { Bytes } from '../bytes.ts';
import type { Call } from '../call.ts';
import { readString } from '../keyspace.ts';
import { integer, type Reply } from '../reply.ts';
import { int, intWithin, oneOf, syntaxError } from './arguments.ts';
import { ONE_KEY } from './key-specs.ts';
import { commandsOf, GROW, READ, type Args, type Command } from './spec.ts';
import { overwrite, REDIS_MAX_STRING, stringSpan } from './strings.ts';

const define = commandsOf('bitmap');

function readOffset(argument: Bytes): number {
  const last = BigInt(8 * REDIS_MAX_STRING - 1);
  return intWithin(argument, 0n, last, 'bit offset is not an integer or out of range');
}

/** Bits count from the top of the first byte, and are zero past the end. */
function bitAt(value: Bytes, offset: number): number {
  return (value.charCodeAt(offset >>> 3) >> (7 - (offset & 7))) & 1;
}

function countBits(call: Call, args: Args): Reply {
  const value = readString(call, args[0], 'value');
  if (value === undefined) return integer(0);
  if (args.length === 2 || args.length > 4) syntaxError();
  const bounds = [int(args.at(1) ?? '0'), int(args.at(2) ?? '-1')] as const;
  if (bounds[0] < 0 && bounds[1] < bounds[0]) return integer(0);
  const unit = oneOf(args.at(3) ?? 'byte', 'bit', 'byte') === 'bit' ? 1 : 8;
  const [from, to] = stringSpan(...bounds, (value.length * 8) / unit);
  let ones = 0;
  for (let offset = from * unit; offset < to * unit; offset++) ones += bitAt(value, offset);
  return integer(ones);
}

export const BITMAP_COMMANDS: readonly Command[] = [
  define('getbit key offset', 3, '2.2.0', READ, ONE_KEY, (call, [key, at]) => {
    const offset = readOffset(at);
    return integer(bitAt(readString(call, key, 'excerpt') ?? '', offset));
  }),
  define('setbit key offset value', 4, '2.2.0', GROW, ONE_KEY, (call, [key, at, given]) => {
    const offset = readOffset(at);
    const bit = intWithin(given, 0n, 1n, 'bit is not an integer or out of range');
    const value = readString(call, key, 'excerpt') ?? '';
    const old = bitAt(value, offset);
    const index = offset >>> 3;
    if (bit !== old || index >= value.length) {
      const byte = value.charCodeAt(index) ^ ((bit ^ old) << (7 - (offset & 7)));
      overwrite(call, key, index, String.fromCharCode(byte));
    }
    return integer(old);
  }),
  define('bitcount key [start end [BYTE|BIT]]', -2, '2.6.0', READ, ONE_KEY, countBits),
];
