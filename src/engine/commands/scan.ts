import type { Bytes } from '../bytes.ts';
import type { Call } from '../call.ts';
import type { Keyed } from '../collections/keyed.ts';
import { globMatcher } from '../glob.ts';
import { read, readDatabase } from '../keyspace.ts';
import { array, bulk, fail } from '../reply.ts';
import { unordered, type TypedReply } from '../typed-reply.ts';
import { typeOf } from '../value.ts';
import { cString, eachOption, int, keyword, syntaxError } from './arguments.ts';
import type { Args, Handler } from './spec.ts';

export const SCAN_HINT = 'cursor [MATCH pattern] [COUNT count]';

interface ScanOptions {
  count: number;
  matches: (name: Bytes) => boolean;
  type?: string;
}

/** Redis reads it with strtoul, which takes a sign and an empty string. */
function readCursor(argument: Bytes): number {
  const [valid, sign, digits = '0'] = /^(?:([+-]?)0*(\d{1,20}))?$/.exec(cString(argument)) ?? [];
  if (valid === undefined || BigInt(digits) >= 2n ** 64n) fail('invalid cursor');
  return Number(BigInt.asUintN(64, BigInt((sign ?? '') + digits)));
}

function readOptions(call: Call, args: Args, from: number): ScanOptions {
  const options: ScanOptions = { count: 10, matches: () => true };
  eachOption(args, from, (option, value) => {
    if (option === 'count') options.count = int(value());
    else if (option === 'match') options.matches = globMatcher(call, value());
    else if (option === 'type' && from === 1) options.type = keyword(value());
    else syntaxError();
    if (options.count < 1) syntaxError();
  });
  return options;
}

function page(next: number, rows: readonly (readonly Bytes[])[]): TypedReply {
  return array([bulk(String(next)), unordered(rows.flat(), rows[0]?.length === 2 ? 2 : 1)]);
}

export const scanKeys: Handler = (call, args) => {
  const cursor = readCursor(args[0]);
  const { count, matches, type } = readOptions(call, args, 1);
  const database = readDatabase(call);
  const [keys, next] = database.scan(cursor, count);
  const hasType = (key: Bytes): boolean =>
    type === undefined || type === typeOf(database.get(key)?.value ?? '');
  return page(
    next,
    keys
      .filter(matches)
      .filter(hasType)
      .map((key) => [key]),
  );
};

export function scanMembers(kind: new () => Keyed): Handler {
  return (call, args) => {
    const cursor = readCursor(args[1]);
    const collection = read(call, args[0], kind, 'returned');
    if (collection.size === 0) return page(0, []);
    const { count, matches } = readOptions(call, args, 2);
    const [names, next] = collection.flat
      ? [collection.names(), 0]
      : collection.table.scan(cursor, count);
    return page(
      next,
      names.filter(matches).map((name) => collection.scannedRow(name)),
    );
  };
}
