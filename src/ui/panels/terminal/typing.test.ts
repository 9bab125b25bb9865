import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildCommandTable } from '../../../../tooling/command-table.ts';
import { commands } from '../../../messages/en/commands.ts';
import { argumentHint, completions } from './assist.ts';
import { interpret } from './interpret.ts';
import { findLookalikes, straighten } from './lookalikes.ts';

const table = buildCommandTable();

function sent(text: string) {
  return interpret(text, 1).intents.flatMap((intent) =>
    intent.kind === 'send'
      ? intent.actions.map((action) =>
          action.kind === 'command' ? `${action.client}:${action.argv.join('|')}` : action.kind,
        )
      : [intent.kind],
  );
}

test.each([
  ['SET a 1\nGET a'],
  ['\ufeffSET a 1\r\nGET a\r\n'],
  ['  SET a 1  \r\r\tGET a'],
  ['```redis\n# first\nSET a 1\nGET a\n```'],
  ['127.0.0.1:6379> SET a 1\nOK\nredis 127.0.0.1:6379[1](TX)> GET a\n"1"\n127.0.0.1:6379>'],
  ['redis> SET a 1\n"OK"\n> GET a'],
  ['\u200b[::1]:6379> SET a 1\nOK\n>\u00a0GET a'],
  ['1>SET a 1\u2028OK\u20281>\tGET a'],
])('a paste of %j sends the two commands', (text) => {
  expect(sent(text)).toEqual(['1:SET|a|1', '1:GET|a']);
});

test('redis-cli keeps some lines to itself', () => {
  expect(sent('clear\nhelp get\nexit\nget "a\n0 PING\n2 PING')).toEqual([
    'clear',
    'help',
    'disconnect',
    'print',
    'print',
    '1:PING',
    '1:PING',
  ]);
});

test('a transcript’s prompts choose the client', () => {
  expect(sent('1> MULTI\nOK\n2> PING')).toEqual(['1:MULTI', '2:PING']);
});

test('any line is sent, answered or counted as skipped', () => {
  fc.assert(
    fc.property(fc.array(fc.stringMatching(/^[ -~]*[!-=?-~]$/), { minLength: 1 }), (lines) => {
      const { intents, skipped } = interpret(lines.join('\n'), 1);
      expect(intents.length + skipped).toBe(lines.length);
    }),
    { seed: 1 },
  );
});

test.each([
  ['incrby', ' key increment'],
  ['INCRBY n ', 'increment'],
  ['incrby n 1', ''],
  ['watch a b c', ' [key ...]'],
  ['script load', ' script'],
  ['constructor', ''],
])('the hint after %j is %j', (line, hint) => {
  expect(argumentHint(table, line)).toBe(hint);
});

test('Tab completes commands, help topics and keys', () => {
  expect(completions(table, [], 'mul')).toEqual(['MULTI']);
  expect(completions(table, [], 'help unw')).toEqual(['help UNWATCH']);
  expect(completions(table, ['money', 'out'], 'GET m')).toEqual(['GET money']);
  expect(completions(table, ['money'], '')).toEqual([]);
});

test('lookalikes are named and mended outside quotes, and are data inside them', () => {
  const line = 'ＳＥＴ\u3000k\u00a0“a b”\u200b';
  expect(findLookalikes(line)).toEqual([
    'wideSpace',
    'noBreakSpace',
    'invisible',
    'curlyQuote',
    'wideLetter',
  ]);
  expect(straighten(line)).toBe('SET k "a b"');
  expect(findLookalikes('SET k "他说\u3000“好”"')).toEqual([]);
});

test('help covers exactly the commands that the engine has', () => {
  expect(Object.keys(commands).sort()).toEqual(table.commands.map(({ name }) => name));
});
