import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { nodeHost } from '../cli/host.ts';
import { describeSize } from '../messages/describe-lab.ts';
import { judgeScenario, schedule } from './index.ts';
import { editScenario, readScenario, sizesOf } from './scenario.ts';

const fence = (info, text) => `\`\`\`${info}\n${text}\n\`\`\`\n`;
const file = (...sizes) =>
  [
    '# Tickets\n',
    fence('redis setup', '1> SET Left 2'),
    fence('lab', 'faults: crash'),
    ...sizes.map((size) => fence('lab size', size)),
    fence('js program', `await redis.decr('Left');`),
    fence('js check', `assert((await redis.get('Left')) >= 0);`),
  ].join('\n');
const { scenario } = readScenario(file('clients: 3\nfaults: none', 'setup： SET Left "1"'));
const judge = (text, options?) => judgeScenario(scenario, [{ text }], nodeHost, options);
const RIGHT = `await redis.eval("if redis.call('get', 'Left') + 0 > 0 then redis.call('decr', 'Left') end", 0)`;

it('reads sizes, which keep what they do not change', () => {
  expect(sizesOf(scenario).map((size) => describeSize(size, 'en'))).toEqual([
    '2 clients, one may die',
    '3 clients',
    '2 clients, after SET Left 1, one may die',
  ]);
});

it.each([
  ['clients: 7', 'lab-clients'],
  ['faults: fire', 'lab-fault'],
  ['order: 1-2', 'lab-size-setting'],
  ['setup:', 'lab-size-setting'],
  ['setup: SET "a', 'lab-size-setting'],
])('refuses the size %j', (size, cause) => {
  expect(readScenario(file(size)).problems).toMatchObject([{ cause, line: 12 }]);
});

it('keeps the size to open at, if there is such a size', () => {
  const read = (size) => readScenario(editScenario(file('clients: 3'), { size }));
  expect([0, 1, null].map((size) => read(size).scenario.openingSize)).toEqual([0, 1, undefined]);
  expect(read(2).problems).toMatchObject([{ cause: 'lab-size-number', count: 2 }]);
});

it('asks no less of a file that was saved with fewer clients', () => {
  const saved = readScenario(editScenario(file('setup: SET Left 1'), { clients: 1 })).scenario;
  expect(sizesOf(saved).map((size) => describeSize(size, 'en'))).toEqual([
    '1 client, one may die',
    '2 clients, after SET Left 1, one may die',
    '2 clients, one may die',
  ]);
});

it('is solved only when every size is safe', async () => {
  const { verdict, trials } = await judge(RIGHT);
  expect([verdict, trials.map(({ size }) => size)]).toEqual(['solved', sizesOf(scenario)]);
});

it('gives a failing order with its size, even if fewer clients were asked for', async () => {
  const { verdict, trials, deciding } = await judge(scenario.programs[0].text, { clients: 1 });
  expect([verdict, trials.map(({ size }) => size.clients)]).toEqual(['broken', [1, 2, 3]]);
  const replay = await schedule(deciding.scenario, deciding.search.shortest, nodeHost);
  expect(replay.verdict.unmet).toHaveLength(1);
});

it('tells an error and a cancelled search from a failing order', async () => {
  expect((await judge('if (client === 3) null.x')).verdict).toBe('error');
  const cancel = new AbortController();
  const onProgress = ({ size }) => size.clients === 3 && cancel.abort();
  const { verdict, trials } = await judge(RIGHT, { signal: cancel.signal, onProgress });
  expect([verdict, trials.length]).toEqual(['unknown', 2]);
});

it('judges a scenario of release 1.0 at its own size', async () => {
  const url = new URL('../../fixtures/stored/v1/scenario.md', import.meta.url);
  const { scenario: old, problems } = readScenario(readFileSync(url, 'utf8'));
  const { verdict, trials } = await judgeScenario(old, old.solution, nodeHost);
  expect([problems, verdict, trials.length]).toEqual([[], 'solved', 1]);
});
