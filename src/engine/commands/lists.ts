import type { Bytes } from '../bytes.ts';
import type { Call } from '../call.ts';
import { List, type End } from '../collections/list.ts';
import { edit, read, update } from '../keyspace.ts';
import { MIN_INTEGER } from '../numbers.ts';
import { array, bulk, bulks, fail, integer, NIL, NIL_ARRAY, OK, type Reply } from '../reply.ts';
import {
  arityError,
  atLeast,
  count,
  eachOption,
  int,
  int64,
  oneOf,
  span,
  syntaxError,
} from './arguments.ts';
import {
  KEYS_THEN_TIMEOUT,
  NUMKEYS_FIRST,
  NUMKEYS_SECOND,
  ONE_KEY,
  TWO_KEYS,
} from './key-specs.ts';
import { blockingPop, multiPop, readTimeout, type Poppable } from './popping.ts';
import { BLOCKING, commandsOf, GROW, NOSCRIPT, READ, WRITE } from './spec.ts';
import type { Args, Command, Handler, Wait } from './spec.ts';

const define = commandsOf('list');

const LISTS: Poppable<End> = {
  kind: List,
  ends: ['left', 'right'],
  pop(call, key, end, wanted) {
    const list = edit(call, key, List, 'returned');
    const rows = Array.from({ length: Math.min(wanted, list.size) }, () => [bulk(list.pop(end))]);
    if (rows.length > 0) update(call, key, list);
    return rows;
  },
  show: ([element = NIL]) => element,
};

function push(end: End, mustExist = false): Handler {
  return (call, [key, ...elements]) => {
    const list = edit(call, key, List, 'value');
    if (mustExist && list.size === 0) return integer(0);
    for (const element of elements) list.push(end, element);
    update(call, key, list);
    return integer(list.size);
  };
}

function pop(end: End): Handler {
  return (call, args) => {
    const [key] = args;
    if (args.length > 2) arityError(call);
    if (args.length === 1) return LISTS.pop(call, key, end, 1)[0]?.[0] ?? NIL;
    const wanted = count(args[1]);
    if (read(call, key, List, 'returned').size === 0) return NIL_ARRAY;
    return array(LISTS.pop(call, key, end, wanted).flat());
  };
}

function move(call: Call, [source, destination]: Args, from: End, to: End): Reply {
  const origin = edit(call, source, List, 'returned');
  if (origin.size === 0) return NIL;
  const target = edit(call, destination, List, 'value');
  const element = origin.pop(from);
  target.push(to, element);
  if (source !== destination) update(call, source, origin);
  update(call, destination, target);
  return bulk(element);
}

function blockingMove(call: Call, args: Args, from: End, to: End): Reply | Wait {
  const ms = readTimeout(args.at(-1) ?? '');
  const reply = move(call, args, from, to);
  return reply === NIL
    ? { type: 'wait', keys: [args[0]], wants: 'list', ms, otherwise: NIL }
    : reply;
}

function readEnds(args: Args): [End, End] {
  return [oneOf(args[2], ...LISTS.ends), oneOf(args[3], ...LISTS.ends)];
}

function indexIn(list: List, argument: Bytes): number {
  const index = int(argument);
  return index < 0 ? list.size + index : index;
}

/** The indexes of an element, searching from the left if `direction` is not negative. */
function find(list: List, element: Bytes, direction: number, most: number, depth = 0): number[] {
  const found: number[] = [];
  const steps = Math.min(depth || Infinity, list.size);
  for (let step = 0; step < steps && found.length < most; step++) {
    const index = direction < 0 ? list.size - 1 - step : step;
    if (list.at(index) === element) found.push(index);
  }
  return found;
}

function position(call: Call, args: Args): Reply {
  let rank = 1n;
  let wanted: number | undefined;
  let depth = 0;
  eachOption(args, 2, (option, value) => {
    if (option === 'rank') rank = int64(value());
    else if (option === 'count') wanted = atLeast(0n, value(), "COUNT can't be negative");
    else if (option === 'maxlen') depth = atLeast(0n, value(), "MAXLEN can't be negative");
    else syntaxError();
    if (rank === 0n) {
      fail(
        "RANK can't be zero: use 1 to start from the first match, 2 from the second ... " +
          'or use negative to start from the end of the list',
      );
    }
  });
  // Redis cannot negate the lowest integer, and ends up skipping no match and heeding no count.
  const overflows = rank === MIN_INTEGER;
  const skipped = overflows ? 0 : Math.abs(Number(rank)) - 1;
  const most = overflows ? Infinity : skipped + ((wanted ?? 1) || Infinity);
  const found = find(read(call, args[0], List, 'value'), args[1], Number(rank), most, depth).slice(
    skipped,
  );
  const replies = found.map(integer);
  return wanted === undefined ? (replies[0] ?? NIL) : array(replies);
}

const ELEMENTS = 'key element [element ...]';
const MOVE = 'source destination LEFT|RIGHT LEFT|RIGHT';
const MULTI_POP = 'numkeys key [key ...] LEFT|RIGHT [COUNT count]';
const BLOCKING_MOVE = [...GROW, ...NOSCRIPT];

export const LIST_COMMANDS: readonly Command[] = [
  define(`lpush ${ELEMENTS}`, -3, '1.0.0', GROW, ONE_KEY, push('left')),
  define(`rpush ${ELEMENTS}`, -3, '1.0.0', GROW, ONE_KEY, push('right')),
  define(`lpushx ${ELEMENTS}`, -3, '2.2.0', GROW, ONE_KEY, push('left', true)),
  define(`rpushx ${ELEMENTS}`, -3, '2.2.0', GROW, ONE_KEY, push('right', true)),
  define('lpop key [count]', -2, '1.0.0', WRITE, ONE_KEY, pop('left')),
  define('rpop key [count]', -2, '1.0.0', WRITE, ONE_KEY, pop('right')),
  define(
    'blpop key [key ...] timeout',
    -3,
    '2.0.0',
    BLOCKING,
    KEYS_THEN_TIMEOUT,
    blockingPop(LISTS, 'left'),
  ),
  define(
    'brpop key [key ...] timeout',
    -3,
    '2.0.0',
    BLOCKING,
    KEYS_THEN_TIMEOUT,
    blockingPop(LISTS, 'right'),
  ),
  define(`lmpop ${MULTI_POP}`, -4, '7.0.0', WRITE, NUMKEYS_FIRST, multiPop(LISTS, false)),
  define(`blmpop timeout ${MULTI_POP}`, -5, '7.0.0', WRITE, NUMKEYS_SECOND, multiPop(LISTS, true)),
  define(`lmove ${MOVE}`, 5, '6.2.0', GROW, TWO_KEYS, (call, args) =>
    move(call, args, ...readEnds(args)),
  ),
  define(`blmove ${MOVE} timeout`, 6, '6.2.0', BLOCKING_MOVE, TWO_KEYS, (call, args) =>
    blockingMove(call, args, ...readEnds(args)),
  ),
  define('rpoplpush source destination', 3, '1.2.0', GROW, TWO_KEYS, (call, args) =>
    move(call, args, 'right', 'left'),
  ),
  define(
    'brpoplpush source destination timeout',
    4,
    '2.2.0',
    BLOCKING_MOVE,
    TWO_KEYS,
    (call, args) => blockingMove(call, args, 'right', 'left'),
  ),
  define('llen key', 2, '1.0.0', READ, ONE_KEY, (call, [key]) =>
    integer(read(call, key, List, 'value').size),
  ),
  define('lindex key index', 3, '1.0.0', READ, ONE_KEY, (call, [key, index]) => {
    const list = read(call, key, List, 'returned');
    return list.size === 0 ? NIL : bulk(list.at(indexIn(list, index)));
  }),
  define('lrange key start stop', 4, '1.0.0', READ, ONE_KEY, (call, [key, start, stop]) => {
    const bounds = [int(start), int(stop)] as const;
    const list = read(call, key, List, 'returned');
    return bulks(list.slice(...span(...bounds, list.size)));
  }),
  define(
    'lpos key element [RANK rank] [COUNT num-matches] [MAXLEN len]',
    -3,
    '6.0.6',
    READ,
    ONE_KEY,
    position,
  ),
  define('lset key index element', 4, '1.0.0', GROW, ONE_KEY, (call, [key, at, element]) => {
    const list = edit(call, key, List, 'value');
    if (list.size === 0) fail('no such key');
    const index = indexIn(list, at);
    if (list.at(index) === undefined) fail('index out of range');
    list.set(index, element);
    update(call, key, list);
    return OK;
  }),
  define('linsert key BEFORE|AFTER pivot element', 5, '2.2.0', GROW, ONE_KEY, (call, args) => {
    const [key, side, pivot, element] = args;
    const offset = Number(oneOf(side, 'before', 'after') === 'after');
    const list = edit(call, key, List, 'value');
    const [index] = find(list, pivot, 1, 1);
    if (index === undefined) return integer(list.size === 0 ? 0 : -1);
    update(call, key, list.fill(list.slice().toSpliced(index + offset, 0, element)));
    return integer(list.size);
  }),
  define('lrem key count element', 4, '1.0.0', WRITE, ONE_KEY, (call, [key, amount, element]) => {
    const wanted = int(amount);
    const list = edit(call, key, List, 'value');
    const found = new Set(find(list, element, wanted, Math.abs(wanted) || Infinity));
    if (found.size > 0)
      update(call, key, list.fill(list.slice().filter((_, at) => !found.has(at))));
    return integer(found.size);
  }),
  define('ltrim key start stop', 4, '1.0.0', WRITE, ONE_KEY, (call, [key, start, stop]) => {
    const bounds = [int(start), int(stop)] as const;
    const list = edit(call, key, List, 'value');
    const [from, to] = span(...bounds, list.size);
    while (list.size > to) list.pop('right');
    while (list.size > to - from) list.pop('left');
    update(call, key, list);
    return OK;
  }),
];
