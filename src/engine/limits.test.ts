import { describe, expect, it } from 'vitest';
import { MEGABYTE } from './limits.ts';
import { plain, TestServer } from './testing.ts';

const FULL = 'x'.repeat(MEGABYTE);

it('gives up on a pattern that would take hours, but not on a plain one over long names', () => {
  const server = new TestServer();
  server.ask(['SET', FULL, 'v']);
  expect(server.send(1, ['KEYS', `*${FULL.slice(MEGABYTE / 2)}y`]).refusal).toEqual({
    kind: 'pattern-time',
  });
  expect(server.ask('KEYS *y*')).toEqual([]);
});

describe('the limit on a value', () => {
  it.each([
    ['an argument', ['SET', 'k', `${FULL}x`]],
    ['APPEND', 'APPEND k x'],
    ['SETRANGE', 'SETRANGE k 500000000 x'],
    ['SETBIT', 'SETBIT k 4294967295 1'],
    ['a random sample', 'SRANDMEMBER s -9000000000000000000'],
    ['a random sample with values', 'HRANDFIELD h -100 WITHVALUES'],
  ])('refuses %s past it, and changes nothing', (_, line) => {
    const server = new TestServer();
    server.ask(['SET', 'k', FULL], 'SADD s a', ['HSET', 'h', 'f', FULL]);
    const { refusal, reply, events } = server.send(1, line);
    expect([refusal, events]).toEqual([{ kind: 'value-size' }, []]);
    expect(plain(reply)).toBe('-ERR multi-exec limits a value to 1 MB');
    expect(server.ask('STRLEN k')).toBe(MEGABYTE);
  });

  it('marks the EXEC in which it is met', () => {
    const server = new TestServer();
    server.ask('MULTI', `SETRANGE k ${MEGABYTE} x`);
    expect(server.send(1, 'EXEC').refusal).toEqual({ kind: 'value-size' });
  });
});

describe('the limit on data', () => {
  it('marks the write that passes it, then refuses growth until something is deleted', () => {
    const server = new TestServer();
    const refusals = Array.from({ length: 32 }, () => server.send(1, ['RPUSH', 'l', FULL]).refusal);
    expect(refusals).toEqual([...Array(31), { kind: 'data-size' }]);
    expect(server.ask('SET k v')).toBe('-ERR multi-exec limits the data to 32 MB');
    expect(['LLEN l', 'LPOP l', 'SET k v'].map((line) => server.send(1, line).refusal)).toEqual([
      ...Array(3),
    ]);
  });

  it('stops an EXEC early for a host that takes it back', () => {
    const server = new TestServer();
    server.ask('MULTI', ...Array.from({ length: 99 }, (_, key) => ['SET', `${key}`, FULL]));
    expect(server.send(1, 'EXEC').refusal).toEqual({ kind: 'data-size' });
    expect(server.ask('DBSIZE')).toBe(32);
  });

  it('refuses a reply that repeats a value past it', () => {
    const server = new TestServer();
    server.ask(['SET', 'k', FULL]);
    expect(server.send(1, `MGET${' k'.repeat(33)}`).refusal).toEqual({ kind: 'data-size' });
  });
});
