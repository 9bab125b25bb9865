import fc from 'fast-check';
import { Lexer } from 'marked';
import { expect, test } from 'vitest';
import { playInNode } from '../cli/host.ts';
import { toBytes } from '../engine/bytes.ts';
import { tableHeadings } from '../messages/describe-paste.ts';
import { FIXED_START } from '../run/run.ts';
import { readTranscript } from '../transcript/read.ts';
import { commandArities } from './arities.ts';
import { readAnyText } from './index.ts';
import { runToLesson, runToTable, runToTranscript } from './markdown.ts';

const commands = commandArities();
const play = async (actions) => ({
  actions,
  outcomes: await playInNode({ start: FIXED_START, actions }),
});
const ENGLISH = tableHeadings('en');
const withoutText = (actions) => actions.map((action) => ({ ...action, text: undefined }));

const awkward = fc.constantFrom(
  ...[
    '|',
    '\\|',
    '`',
    '```',
    '<br>',
    '<img src=x>',
    '&gt;',
    '&nbsp;',
    ' → ',
    '→',
    '#',
    '# 注',
    '//',
    '--',
    '"',
    "'",
  ].map(toBytes),
  ...[
    '“',
    '\u00a0',
    '\u3000',
    '\u200b',
    '\u2028',
    '\n',
    '\r',
    '\t',
    ' ',
    '\\',
    '*',
    '1> x',
    '2<',
    '@end',
    'OK',
  ].map(toBytes),
  ...['127.0.0.1:6379> get a', 'client 2', '北京', '$1', '1) ', '(nil)'].map(toBytes),
  '\xff',
  '\0',
);
const value = fc.array(awkward, { maxLength: 3 }).map((parts) => parts.join(''));
const key = fc.oneof(fc.constantFrom('a', 'q'), value);
const client = fc.integer({ min: 1, max: 6 });
const argv = fc.oneof(
  fc.tuple(fc.constantFrom('SET', 'RPUSH', 'MSET'), key, value),
  fc.tuple(fc.constantFrom('GET', 'WATCH', 'ECHO', 'incr'), key),
  fc.tuple(fc.constant('BLPOP'), key, fc.constantFrom('0', '0.1')),
  fc.tuple(fc.constant('LRANGE'), key, fc.constant('0'), fc.constant('-1')),
  fc.tuple(fc.constantFrom('MULTI', 'EXEC', 'DISCARD', 'QUIT', 'RESET', 'clear')),
  fc.tuple(
    fc.constant('EVAL'),
    fc.constantFrom('return {ok=ARGV[1]}', 'return {{err=ARGV[1]}, 1}'),
    fc.constant('0'),
    value,
  ),
  fc.array(value, { minLength: 1, maxLength: 3 }),
);
const command = fc.record(
  { kind: fc.constant('command'), client, argv, pipeline: fc.constantFrom('first', 'rest') },
  { requiredKeys: ['kind', 'client', 'argv'], noNullPrototype: true },
);
const action = fc.oneof(
  { arbitrary: command, weight: 8 },
  fc.nat(500).map((ms) => ({ kind: 'wait', ms })),
  fc.nat(500).map((ms) => ({ kind: 'wait', ms, idle: true })),
  key.map((name) => ({ kind: 'expire', key: name })),
  fc
    .tuple(fc.constantFrom('disconnect', 'cancel'), client)
    .map(([kind, id]) => ({ kind, client: id })),
);

test.each([
  ['a transcript', runToTranscript],
  ['a lesson', (run) => runToLesson('<b> # ` title', run)],
  ['an English table', (run) => runToTable(run, ENGLISH)],
  ['a Chinese table', (run) => runToTable(run, tableHeadings('zh-CN'))],
])(
  'any run pastes back from %s',
  async (_, write) => {
    await fc.assert(
      fc.asyncProperty(fc.array(action, { minLength: 1, maxLength: 14 }), async (tried) => {
        const run = await play(tried);
        const actions = tried.filter((_, at) => !run.outcomes[at].refusal);
        const text = write(run);
        const reading = await readAnyText(text, playInNode, commands);
        expect(reading.problems, text).toEqual([]);
        expect(withoutText(reading.run.actions), text).toEqual(actions);
        expect(reading.differences, text).toEqual([]);
      }),
      { seed: 5, numRuns: 150 },
    );
  },
  60_000,
);

const actionsOf = (text) => readTranscript(text).actions.map((written) => written.action);

test('a table has a column for each client, and a late reply in a row of its own', async () => {
  const actions = actionsOf('1> BLPOP q 0\n@wait 5\n2> RPUSH q a|b');
  expect(runToTable(await play(actions), ENGLISH)).toBe(
    [
      '| Step | Client 1 | Client 2 |',
      '| --- | --- | --- |',
      '| 1 | `BLPOP q 0` |  |',
      '| 2 | `@wait 5` |  |',
      '| 3 |  | `RPUSH q a\\|b` → `(integer) 1` |',
      '|  | → `1) "q"`<br>`2) "a\\|b"` |  |\n',
    ].join('\n'),
  );
});

test('values stay text in a table', async () => {
  await fc.assert(
    fc.asyncProperty(value, async (text) => {
      const actions = [{ kind: 'command', client: 1, argv: ['nosuch', `${text}<script>`] }];
      const [table] = new Lexer().lex(runToTable(await play(actions), ENGLISH));
      const [, first, second] = table.rows[0];
      expect(
        first.tokens.filter(({ type }) => !['codespan', 'text', 'escape'].includes(type)),
      ).toEqual([]);
      expect(second.text).toBe('');
    }),
    { seed: 5 },
  );
});

test('a run with huge replies still pastes back', async () => {
  const actions = actionsOf(`1> SETRANGE a 900000 x\n${'1> GET a\n'.repeat(5)}`);
  const reading = await readAnyText(runToTranscript(await play(actions)), playInNode, commands);
  expect(reading.run.actions).toEqual(actions);
});

test('text in a reply is readable, and a nested reply keeps its shape', async () => {
  const run = await play(actionsOf('1> RPUSH q 张三 李四\n1> MULTI\n1> LRANGE q 0 1\n1> EXEC'));
  expect(runToTranscript(run)).toContain('1) 1) "张三"\n   2) "李四"\n');
  const table = runToTable(run, ENGLISH);
  expect(table).toContain('`1) 1) "张三"`<br>`\u00a0\u00a0\u00a02) "李四"`');
  const { notes, markdown } = await readAnyText(table, playInNode, commands);
  expect(notes.map(({ kind }) => kind)).toEqual(['table']);
  expect(markdown).toContain('1) 1) "张三"\n   2) "李四"\n');
});

test('a retry loop in an article is not taken for a window that was copied twice', async () => {
  const attempt = 'redis> WATCH k\nOK\nredis> MULTI\nOK\nredis> INCR k\nQUEUED\n';
  const lost = `${attempt}Client 2:\nredis> SET k 1\nOK\nClient 1:\nredis> EXEC\n(nil)\n`;
  const text = `Client 1:\n${lost}${lost}${attempt}redis> EXEC\n1) (integer) 2`;
  const { run, differences } = await readAnyText(text, playInNode, commands);
  expect([run.actions.length, differences]).toEqual([14, []]);
});
