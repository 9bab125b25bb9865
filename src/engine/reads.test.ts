import { beforeAll, describe, expect, test } from 'vitest';
import { nodeHost } from '../cli/host.ts';
import { foldReads } from '../run/fold.ts';
import { apply } from './apply.ts';
import { MAX_KEY_READS } from './read-log.ts';
import { readsClock } from './reads.ts';
import { TEST_TIME, TestServer } from './testing.ts';

let lua;
beforeAll(async () => {
  lua = await nodeHost.lua();
});

function filled() {
  const server = new TestServer();
  server.ask('SET s 1', 'SET t 1 EX 100', 'RPUSH l a b', 'SADD two a b', 'SADD one a');
  return server;
}

function brief({ reads }) {
  return reads
    .map(({ type, key, use, found, of }) =>
      type === 'key' ? `${key} ${use}${found ? '' : ' missing'}` : (of ?? type),
    )
    .join(', ');
}

function evaluate(server, script) {
  return apply(server.state, { kind: 'command', client: 1, argv: ['EVAL', script, '0'] }, lua);
}

// proof/reads shows that nothing goes unreported. These show that no more than that is reported.
test.each([
  ['GET s', 's returned'],
  ['GET none', 'none returned missing'],
  ['GET l', 'l value'],
  ['MGET s none s', 's returned, none returned missing'],
  ['INCR s', 's returned'],
  ['APPEND s 0', 's value'],
  ['GETRANGE s 0 -1', 's returned'],
  ['GETRANGE s 1 1', 's excerpt'],
  ['GETRANGE l 0 0', 'l value'],
  ['GETBIT s 0', 's excerpt'],
  ['STRLEN s', 's value'],
  ['EXISTS s', 's presence'],
  ['DEL s', 's presence'],
  ['SET s 2', ''],
  ['SET t 2 KEEPTTL', ''],
  ['SET s 2 NX', 's presence'],
  ['SET s 2 GET', 's returned'],
  ['WATCH s', ''],
  ['FLUSHALL', ''],
  ['RENAME s t', 's value'],
  ['LMOVE l m LEFT LEFT', 'l returned, m value missing'],
  ['SUNIONSTORE s one', 'one value'],
  ['BLPOP none 0', 'none value missing'],
  ['KEYS s', 'keyspace'],
  ['SCAN 0', 'keyspace'],
  ['DBSIZE', 'keyspace'],
  ['RANDOMKEY', 'keyspace, seed'],
  ['SPOP two', 'two returned, seed'],
  ['SPOP two 2', 'two returned'],
  ['SRANDMEMBER one -3', 'one returned'],
  ['CLIENT ID', 'connection-id'],
  ['TIME', 'time-of-day'],
  ['GET t', 't returned'],
  ['TTL t', 't expiry, time-left'],
  ['TTL s', 's expiry'],
  ['PERSIST t', 't expiry'],
  ['EXPIRETIME t', 't expiry, time-of-day'],
  ['SET s 2 PX 5', ''],
  [`SET s 2 PXAT ${TEST_TIME + 5}`, 'time-of-day'],
  [`SET s 2 NX PXAT ${TEST_TIME + 5}`, 's presence'],
  ['EXPIRE t 5', 't presence'],
  ['EXPIRE t -5', 't presence'],
  ['EXPIRE t 5 XX', 't expiry'],
  ['EXPIRE t 5 GT', 't expiry, time-left'],
  ['EXPIRE s 5 LT', 's expiry'],
  ['EXPIREAT s 5', 's presence, time-of-day'],
  ['EXPIREAT s 0', 's presence'],
  ['EXPIREAT none 5', 'none presence missing'],
])('%s reads: %s', (line, expected) => {
  expect(brief(filled().send(1, line))).toBe(expected);
});

test('expiry by itself reads nothing', () => {
  expect(filled().wait(200_000).reads).toEqual([]);
});

test('a queued command reads when EXEC runs it, and says which it was', () => {
  const server = filled();
  const queued = ['MULTI', 'GET s', 'SET s 2', 'GET s', 'TIME'].map((line) => server.send(1, line));
  expect(queued.flatMap(({ reads }) => reads)).toEqual([]);
  expect(server.send(1, 'EXEC').reads).toMatchObject([
    { key: 's', position: 0, afterWrites: 0, inScript: false },
    { key: 's', position: 2, afterWrites: 1 },
    { type: 'clock', position: 3 },
  ]);
});

test("a woken command's reads are its own client's", () => {
  const server = new TestServer();
  server.send(2, 'BLPOP q 0');
  server.ask('MULTI', 'RPUSH q a');
  expect(server.send(1, 'EXEC').reads).toMatchObject([
    { client: 1, key: 'q', use: 'value', found: false, position: 0 },
    { client: 2, key: 'q', use: 'returned', found: true, position: undefined },
  ]);
});

describe('a script', () => {
  test('reports what it read, however it spells the command', () => {
    const outcome = evaluate(filled(), "redis.call('GET', 's') redis.call('pt' .. [[tl]], 't')");
    expect(brief(outcome)).toBe('s returned, t expiry, time-left');
    expect(outcome.reads.every(({ inScript }) => inScript)).toBe(true);
    expect(readsClock(outcome)).toBe(true);
  });

  test('keeps a value that it got, though a later command on the key fails', () => {
    const script = "redis.call('GET', 's') redis.pcall('LPOP', 's') redis.pcall('GET', 'l')";
    expect(brief(evaluate(filled(), script))).toBe('s returned, l value');
  });

  test('depends on math.random only if it has not seeded it', () => {
    expect(brief(evaluate(filled(), 'math.random() math.random()'))).toBe('lua');
    expect(brief(evaluate(filled(), 'math.randomseed(1) math.random()'))).toBe('');
    expect(brief(evaluate(filled(), 'return 1'))).toBe('');
  });

  test('that loops lists each source once', () => {
    const script = "for i = 1, 3000 do redis.call('MGET', 's', 'none') redis.call('TTL', 't') end";
    expect(brief(evaluate(filled(), script))).toBe(
      's returned, none returned missing, t expiry, time-left',
    );
  });
});

describe('the list is bounded', () => {
  const keys = Array.from({ length: 100_000 }, (_, at) => `k${at}`);

  test('in keys, and still tells of the clock', () => {
    const server = new TestServer();
    server.ask('MULTI', ['MGET', ...keys], 'GET late', 'TIME');
    const { reads } = server.send(1, 'EXEC');
    expect(brief({ reads: reads.slice(MAX_KEY_READS) })).toBe('unlisted-keys, time-of-day');
    expect(brief({ reads: foldReads(reads).slice(99) })).toBe(
      'k99 returned missing, unlisted-keys, time-of-day',
    );
  });

  test('in the length of their names', () => {
    const long = keys.slice(0, 10).map((key) => key.padEnd(100_000));
    const { reads } = new TestServer().send(1, ['MGET', ...long]);
    expect(reads.map(({ type }) => type)).toEqual(['key', 'unlisted-keys']);
    expect(brief({ reads: foldReads(reads) })).toBe('unlisted-keys');
  });
});
