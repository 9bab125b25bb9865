import { expect, test } from 'vitest';
import { needsLua } from './apply.ts';
import { TestServer } from './testing.ts';

const needs = (server, line) =>
  needsLua(server.state, { kind: 'command', client: 1, argv: line.split(' ') });

test.each([
  ['eval 1 0', true],
  ['EVALSHA_RO x 0', true],
  ['SCRIPT LOAD 1', true],
  ['SCRIPT EXISTS x', false],
  ['EVAL', false],
  ['GET eval', false],
])('%s needs Lua: %s', (line, expected) => {
  expect(needs(new TestServer(), line)).toBe(expected);
});

test('EXEC needs Lua if a queued command does', () => {
  const server = new TestServer();
  server.ask('MULTI', 'GET k');
  expect(needs(server, 'EXEC')).toBe(false);
  server.ask('EVAL 1 0');
  expect(needs(server, 'EXEC')).toBe(true);
});
