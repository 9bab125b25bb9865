import { describe, expect, it } from 'vitest';
import { adHoc } from '../../proof/lab-scenarios.ts';
import { nodeHost } from '../cli/host.ts';
import { runCrowd, schedule, tryEveryOrder } from './index.ts';

const COUNT = `await redis.incr('n');`;
const shown = ({ values }) => values.map(({ value }) => value).join(' ');

describe.each([
  [`clients[0]['wri' + 'tes'][0].after`],
  [`Object.values(clients[0]).find(Array.isArray)[0].after`],
  [`clients[0]['at' + 'End']('n')`],
  [`clients[0].added('n') && clients[0].atEnd('n')`],
  [`(() => { for (;;) for (const { after } of clients[0].writes) return after; })()`],
])('a check that reads %s', (value) => {
  const scenario = adHoc(COUNT, `const n = ${value}; assert(n === '1'); return { n };`);

  it('tells orders apart by it', async () => {
    const { endings, orders, failing } = await tryEveryOrder(scenario, nodeHost);
    expect([new Set(endings.map(shown)), orders, failing]).toEqual([new Set(['1', '2']), 2n, 1n]);
  });

  it('is given it at the limit of a search', async () => {
    const found = await tryEveryOrder(scenario, nodeHost, { limits: { states: 0 } });
    expect([found.verdict, found.endings.map(shown)]).toEqual(['broken', ['2']]);
  });

  it('is given it in one order, and in a crowd', async () => {
    const moves = [2, 1].map((client) => ({ kind: 'send', client }));
    expect(shown((await schedule(scenario, moves, nodeHost)).verdict)).toBe('2');
    expect(shown((await runCrowd(scenario, nodeHost, { clients: 1 })).verdict)).toBe('1');
  });
});

it.each([[{}], [{ states: 0 }]])(
  'starts a search again if only a later order reads the logs: %j',
  async (limits) => {
    const check = `if (clients[0].result === 2) assert(clients[0].added('n') === 0 || clients[0].atEnd('n') !== '2');`;
    const found = await tryEveryOrder(adHoc(`return redis.incr('n');`, check), nodeHost, {
      limits,
    });
    expect([found.verdict, found.failing]).toEqual(['broken', 1n]);
  },
);

it('merges the states that differ only in what the check does not read', async () => {
  const states = async (check) =>
    (await tryEveryOrder(adHoc(`await redis.set('n', client); ${COUNT}`, check), nodeHost)).states;
  const plain = await states('');
  expect(await states(`return 'writes'`)).toBe(plain);
  expect(await states(`clients[0].writes`)).toBeGreaterThan(plain);
});

it('tells a check which writes others could see', async () => {
  const program = `await redis.multi().incr('n').incr('m').decr('n').exec(); ${COUNT}`;
  const check = 'return clients[0].writes.map(({ visible }) => visible)';
  const { endings } = await tryEveryOrder(adHoc([program], check), nodeHost);
  expect(endings.map(shown)).toEqual(['[false,true,true,true]']);
});

it.each([
  'globalThis.runs = (globalThis.runs ?? 0) + 1; return runs',
  'Math.runs ??= 0; return ++Math.runs',
  'return Math.random()',
  `return redis.quit()`,
])('starts each run of a check afresh: %s', async (check) => {
  const { endings } = await tryEveryOrder(adHoc(`await redis.set('n', client)`, check), nodeHost);
  expect(endings.map(({ orders, error }) => [orders, error])).toEqual([[2n, undefined]]);
});
