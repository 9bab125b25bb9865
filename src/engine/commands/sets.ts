import type { Bytes } from '../bytes.ts';
import type { Call } from '../call.ts';
import { PlainSet, type Keyed } from '../collections/keyed.ts';
import { edit, read, storeResult, update, type ValueUse } from '../keyspace.ts';
import { array, bulk, fail, integer, type Reply } from '../reply.ts';
import { setReply } from '../typed-reply.ts';
import { atLeast, count, eachOption, syntaxError } from './arguments.ts';
import { ALL_KEYS, NUMKEYS_FIRST, ONE_KEY, TWO_KEYS } from './key-specs.ts';
import { countMembers, hasMember, pickRandom, randomMembers } from './members.ts';
import { removeAll, removeMembers } from './members.ts';
import { readKeyCount } from './popping.ts';
import { SCAN_HINT, scanMembers } from './scan.ts';
import { commandsOf, GROW, READ, WRITE, type Args, type Command, type Handler } from './spec.ts';

const define = commandsOf('set');

export type Operation = 'union' | 'inter' | 'diff';

export function combine(operation: Operation, sets: readonly Keyed[]): Bytes[] {
  if (operation === 'union') return [...new Set([...new Set(sets)].flatMap((set) => set.names()))];
  const [first, ...rest] = operation === 'diff' ? sets : sets.toSorted((a, b) => a.size - b.size);
  const wanted = operation === 'inter';
  return first?.names().filter((name) => rest.every((set) => set.has(name) === wanted)) ?? [];
}

function combineKeys(
  call: Call,
  operation: Operation,
  keys: readonly Bytes[],
  use: ValueUse,
): PlainSet {
  const sets = keys.map((key) => read(call, key, PlainSet, use));
  const result = new PlainSet();
  for (const member of combine(operation, sets)) result.set(member, '');
  return result;
}

function show(operation: Operation): Handler {
  return (call, keys) => setReply(combineKeys(call, operation, keys, 'returned').names());
}

function store(operation: Operation): Handler {
  return (call, [destination, ...keys]) => {
    const result = combineKeys(call, operation, keys, 'value');
    storeResult(call, destination, result);
    return integer(result.size);
  };
}

function add(call: Call, key: Bytes, members: readonly Bytes[]): number {
  const set = edit(call, key, PlainSet, 'value');
  const before = set.size;
  for (const member of members) set.set(member, '');
  if (set.size > before) update(call, key, set);
  return set.size - before;
}

function countCommon(call: Call, [amount, ...rest]: Args): Reply {
  const keyCount = readKeyCount(amount);
  if (keyCount > rest.length) fail("Number of keys can't be greater than number of args");
  let limit = 0;
  eachOption(rest, keyCount, (option, value) => {
    limit = option === 'limit' ? atLeast(0n, value(), "LIMIT can't be negative") : syntaxError();
  });
  return integer(
    Math.min(combineKeys(call, 'inter', rest.slice(0, keyCount), 'value').size, limit || Infinity),
  );
}

export const MEMBERS = 'key member [member ...]';
const KEYS = 'key [key ...]';

export const SET_COMMANDS: readonly Command[] = [
  define(`sadd ${MEMBERS}`, -3, '1.0.0', GROW, ONE_KEY, (call, [key, ...members]) =>
    integer(add(call, key, members)),
  ),
  define(`srem ${MEMBERS}`, -3, '1.0.0', WRITE, ONE_KEY, removeMembers(PlainSet)),
  define('smembers key', 2, '1.0.0', READ, ONE_KEY, (call, [key]) =>
    setReply(read(call, key, PlainSet, 'returned').names()),
  ),
  define('scard key', 2, '1.0.0', READ, ONE_KEY, countMembers(PlainSet)),
  define('sismember key member', 3, '1.0.0', READ, ONE_KEY, hasMember(PlainSet)),
  define(`smismember ${MEMBERS}`, -3, '6.2.0', READ, ONE_KEY, (call, [key, ...members]) => {
    const set = read(call, key, PlainSet, 'value');
    return array(members.map((member) => integer(set.has(member))));
  }),
  define(
    'smove source destination member',
    4,
    '1.0.0',
    WRITE,
    TWO_KEYS,
    (call, [from, to, member]) => {
      const source = read(call, from, PlainSet, 'value');
      if (source.size > 0) read(call, to, PlainSet, 'value');
      const found = source.has(member);
      if (found && from !== to) {
        removeAll(call, from, PlainSet, [member]);
        add(call, to, [member]);
      }
      return integer(found);
    },
  ),
  define('spop key [count]', -2, '1.0.0', WRITE, ONE_KEY, (call, args) => {
    if (args.length > 2) syntaxError();
    const wanted = count(args.at(1) ?? '1');
    const members = pickRandom(call, read(call, args[0], PlainSet, 'returned'), wanted);
    removeAll(call, args[0], PlainSet, members);
    return args.length === 1 ? bulk(members[0]) : setReply(members);
  }),
  define('srandmember key [count]', -2, '1.0.0', READ, ONE_KEY, randomMembers(PlainSet)),
  define(`sscan key ${SCAN_HINT}`, -3, '2.8.0', READ, ONE_KEY, scanMembers(PlainSet)),
  ...(['union', 'inter', 'diff'] as const).flatMap((operation) => [
    define(`s${operation} ${KEYS}`, -2, '1.0.0', READ, ALL_KEYS, show(operation)),
    define(`s${operation}store destination ${KEYS}`, -3, '1.0.0', GROW, ALL_KEYS, store(operation)),
  ]),
  define(`sintercard numkeys ${KEYS} [LIMIT limit]`, -3, '7.0.0', READ, NUMKEYS_FIRST, countCommon),
];
