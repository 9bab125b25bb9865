import { createRequire } from 'node:module';
import type { Redis } from 'ioredis';
import { nodeHost } from '../src/cli/host.ts';
import { Watchdog } from '../src/cli/watchdog.ts';
import type { Argv } from '../src/engine/action.ts';
import { apply, cloneServer, createServer, fingerprint } from '../src/engine/index.ts';
import type { Lua } from '../src/engine/lua/lua.ts';
import type { Server } from '../src/engine/state.ts';
import { FIXED_START } from '../src/run/run.ts';

const ROUNDS = 9;

const TRANSFER: readonly Argv[] = [
  'WATCH a',
  'GET a',
  'MULTI',
  'DECRBY a 1',
  'INCRBY b 1',
  'EXEC',
].map((line) => line.split(' '));

function send(server: Server, lines: readonly Argv[]): void {
  for (const argv of lines) apply(server, { kind: 'command', client: 1, argv });
}

/** Microseconds for each of `count` units of work, in the best of several rounds. */
async function microseconds(count: number, prepare: () => () => unknown): Promise<number> {
  let best = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const work = prepare();
    const began = performance.now();
    await work();
    best = Math.min(best, performance.now() - began);
  }
  return (best * 1000) / count;
}

function repeat(times: number, work: (index: number) => unknown): void {
  for (let index = 0; index < times; index++) work(index);
}

function whole(value: number): string {
  return Math.round(value).toLocaleString('en');
}

async function againstMock(): Promise<void> {
  const loops = 10_000;
  const ours = await microseconds(loops, () => {
    const server = createServer(FIXED_START);
    return () => repeat(loops, () => send(server, TRANSFER));
  });
  // ioredis-mock has no types of its own.
  const Mock = createRequire(import.meta.url)('ioredis-mock') as new () => Redis;
  const mock = new Mock();
  const theirs = await microseconds(loops, () => async () => {
    for (let loop = 0; loop < loops; loop++) {
      await mock.watch('a');
      await mock.get('a');
      await mock.multi().decrby('a', 1).incrby('b', 1).exec();
    }
  });
  mock.disconnect();
  console.log(
    `WATCH, GET, MULTI, DECRBY, INCRBY, EXEC: ${whole(1e6 / ours)} loops a second; ` +
      `ioredis-mock ${whole(1e6 / theirs)}; ${(theirs / ours).toFixed(1)} times as fast`,
  );
}

/** The commands for one key. Each workload leans on a different index. */
type Workload = (key: string, index: number) => string[];

const EVERYDAY: Workload = (key) => [
  `WATCH ${key}`,
  `GET ${key}`,
  'MULTI',
  `INCR ${key}`,
  'LPUSH l a',
  'EXEC',
  'RPOP l',
];

const WORKLOADS = new Map<string, Workload>([
  ['Everyday commands', EVERYDAY],
  ['Changing a TTL', (key, index) => [`EXPIRE ${key} ${1000 + index}`]],
  ['RANDOMKEY and SCAN', () => ['RANDOMKEY', 'SCAN 0']],
]);

async function costPerCommand(workload: Workload, keys: number, history = 0): Promise<string> {
  const lines = Array.from({ length: 10_000 }, (_, at) => workload(`key${(at * 7) % keys}`, at))
    .flat()
    .map((line) => line.split(' '));
  const cost = await microseconds(lines.length, () => {
    const server = createServer(FIXED_START);
    repeat(keys, (index) => send(server, [['SET', `key${index}`, '0', 'EX', '500']]));
    // The first RANDOMKEY or SCAN builds the scan order.
    send(server, [['RANDOMKEY'], ...lines.slice(0, history), ['RESET']]);
    return () => send(server, lines);
  });
  return `${cost.toFixed(2)} µs`;
}

async function forTheLab(): Promise<void> {
  const server = createServer(FIXED_START);
  for (const client of [1, 2, 3]) {
    for (const argv of [['SET', 'a', '1'], ...TRANSFER.slice(0, 4)]) {
      apply(server, { kind: 'command', client, argv });
    }
  }
  const times = 50_000;
  const [clone, print] = [
    await microseconds(times, () => () => repeat(times, () => cloneServer(server))),
    await microseconds(times, () => () => repeat(times, () => fingerprint(server))),
  ];
  console.log(
    `A server with three open transactions: clone ${clone.toFixed(2)} µs, ` +
      `fingerprint ${print.toFixed(2)} µs`,
  );
}

const EVAL_TARGET_MICROSECONDS = 200;
const EVALS_PER_ROUND = 1000;

const UNLOCK = `if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end
return 0`;
const FLASH_SALE = `if tonumber(redis.call('GET', KEYS[1])) <= 0 then return 0 end
redis.call('DECR', KEYS[1])
redis.call('SADD', KEYS[2], ARGV[1])
return 1`;
const SALE_ARGUMENTS = ['2', 'stock', 'buyers', 'ann'];
const USE_20_MB = `local t = {} for i = 1, 200 do t[i] = ('x'):rep(1e5) .. i end`;

/** A quick error is not a quick script. */
function mustSucceed(server: Server, argv: Argv, lua: Lua): void {
  const { reply, refusal } = apply(server, { kind: 'command', client: 1, argv }, lua);
  if (refusal || reply?.type === 'error') throw new Error(`${argv.join(' ')} failed`);
}

function shop(lua: Lua): Server {
  const server = createServer(FIXED_START);
  mustSucceed(server, ['MSET', 'stock', '1000000', 'lock', 'theirs'], lua);
  mustSucceed(server, ['SCRIPT', 'LOAD', FLASH_SALE], lua);
  return server;
}

function costPerScript(
  lua: Lua,
  command: (index: number) => Argv,
  beforeEach?: () => void,
): Promise<number> {
  const commands = Array.from({ length: EVALS_PER_ROUND }, (_, index) => command(index));
  return microseconds(commands.length, () => {
    const server = shop(lua);
    return () => {
      for (const argv of commands) {
        beforeEach?.();
        mustSucceed(server, argv, lua);
      }
    };
  });
}

async function scripts(): Promise<void> {
  const lua = await nodeHost.lua();
  const sha = lua.sha1(FLASH_SALE);
  const sale = (source: string): Argv => ['EVAL', source, ...SALE_ARGUMENTS];
  const print = (label: string, cost: number): void =>
    console.log(`  ${label}: ${cost.toFixed(1)} µs`);

  console.log(`EVAL (target ${EVAL_TARGET_MICROSECONDS} µs)`);
  for (const [label, command] of Object.entries<(index: number) => Argv>({
    'return 1': () => ['EVAL', 'return 1', '0'],
    'the safe unlock': () => ['EVAL', UNLOCK, '1', 'lock', 'mine'],
    'a flash sale of three commands': () => sale(FLASH_SALE),
    'the sale by EVALSHA': () => ['EVALSHA', sha, ...SALE_ARGUMENTS],
    'the sale, from a new source each time': (index) => sale(`${FLASH_SALE} -- ${index}`),
  })) {
    print(label, await costPerScript(lua, command));
  }

  // One run at a time, so it pays for whatever the large script left, cold caches included.
  const server = shop(lua);
  const afterLarge = await microseconds(1, () => {
    mustSucceed(server, ['EVAL', USE_20_MB, '0'], lua);
    return () => mustSucceed(server, ['EVAL', 'return 1', '0'], lua);
  });
  print('return 1, straight after a script that used 20 MB', afterLarge);

  const watchdog = new Watchdog();
  let action = 0;
  const watched = await costPerScript(
    await watchdog.lua(),
    () => sale(FLASH_SALE),
    () => watchdog.guard(action++),
  );
  print("the sale, under the command line's watchdog", watched);
}

export async function benchEngine(): Promise<void> {
  await againstMock();
  for (const [name, workload] of WORKLOADS) {
    console.log(
      `${name}, among 1,000 keys: ${await costPerCommand(workload, 1000)}; ` +
        `among 10,000: ${await costPerCommand(workload, 10_000)}`,
    );
  }
  console.log(
    `Everyday commands, after 1,000 actions: ${await costPerCommand(EVERYDAY, 100, 1000)}; ` +
      `after 10,000: ${await costPerCommand(EVERYDAY, 100, 10_000)}`,
  );
  await forTheLab();
  await scripts();
}
