import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { builtIn, builtInFiles } from '../../proof/lab-scenarios.ts';
import { nodeHost } from '../cli/host.ts';
import { LANGUAGES } from '../language.ts';
import { readLesson } from '../lesson/read.ts';
import { schedule, tryEveryOrder } from './index.ts';
import { isScenario, readScenario } from './scenario.ts';
import { parseProgram } from './source/parse.ts';

const BROKEN = [
  'lost-update',
  'multi-only',
  'watch-once',
  'watch-too-late',
  'oversell',
  'overdraft',
  'lock-crash',
  'wrong-unlock',
];
const IDS = [...builtInFiles('en').keys()];

const attempt = (id, text) => tryEveryOrder(builtIn(id, { programs: [{ text }] }), nodeHost);
const solutionOf = (id) => builtIn(id).solution[0].text;

it('runs the example in the manual', async () => {
  const manual = readFileSync(new URL('../../docs/lab.md', import.meta.url), 'utf8');
  const { scenario, problems } = readScenario(manual.split(/^````.*\n/m)[1]);
  expect(problems).toEqual([]);
  expect(await tryEveryOrder(scenario, nodeHost)).toMatchObject({ orders: 6n, failing: 4n });
});

describe('the built-in scenarios', () => {
  it('are the same in every language', () => {
    const expected = BROKEN.toSpliced(4, 0, 'watch-retry').concat('with-lock', 'with-script');
    for (const language of LANGUAGES) expect([...builtInFiles(language).keys()]).toEqual(expected);
  });

  it.each(IDS)('%s reads cleanly, with the same code in every language', (id) => {
    const code = ({ text }) =>
      parseProgram(text).tokens.map(({ start, end }) => text.slice(start, end));
    const [first, ...others] = LANGUAGES.map((language) => {
      const markdown = builtInFiles(language).get(id);
      const { scenario, problems } = readScenario(markdown);
      expect([...problems, ...readLesson(markdown).problems]).toEqual([]);
      expect(isScenario(markdown)).toBe(true);
      const { opening, closing, hints, setup, clients, faults, programs, solution, check } =
        scenario;
      expect(new Set([...opening, ...closing].map(({ type }) => type))).toEqual(
        new Set(['paragraph']),
      );
      expect(hints.length).toBeGreaterThan(0);
      const actions = setup.map(({ action }) => action);
      return [actions, clients, faults, hints.length, [...programs, ...solution, check].map(code)];
    });
    for (const other of others) expect(other).toEqual(first);
  });

  it.each([
    ['lost-update', 6n, 4n, 90n, 84n],
    ['multi-only', 70n, 68n, 34_650n, 34_644n],
    ['watch-once', 252n, 250n, 756_756n, 756_750n],
    ['watch-too-late', 252n, 10n, 381_980_376n, 19_768_290n],
    ['watch-retry', 252n, 0n, 438_199_506n, 0n],
  ])('%s has the counts of an independent model', async (id, ...counts) => {
    const two = await tryEveryOrder(builtIn(id), nodeHost);
    const three = await tryEveryOrder(builtIn(id, { clients: 3 }), nodeHost);
    expect([two.orders, two.failing, three.orders, three.failing]).toEqual(counts);
  });

  it('counts the orders of watch-retry with four clients', async () => {
    expect(await tryEveryOrder(builtIn('watch-retry', { clients: 4 }), nodeHost)).toMatchObject({
      verdict: 'safe',
      orders: 32_079_083_354_665_005_024n,
    });
  });

  it.each(BROKEN)('%s starts broken, with an order that the stage can replay', async (id) => {
    const { verdict, stopped, shortest } = await tryEveryOrder(builtIn(id), nodeHost);
    expect([verdict, stopped]).toEqual(['broken', undefined]);
    const replay = await schedule(builtIn(id), shortest, nodeHost);
    expect(replay.made).toEqual(shortest);
    expect(replay.verdict.holds).toBe(false);
    expect(replay.verdict.error).toBeUndefined();
  });

  it.each(IDS)('%s is safe with its solution, also for other numbers of clients', async (id) => {
    // Three clients under both faults take seconds.
    for (const clients of id === 'wrong-unlock' ? [1, 2] : [1, 2, 3]) {
      const scenario = builtIn(id, { clients, programs: builtIn(id).solution });
      expect((await tryEveryOrder(scenario, nodeHost)).verdict).toBe('safe');
    }
  });

  it.each(IDS)(
    '%s is not won by doing nothing, or by leaving the work to one client',
    async (id) => {
      for (const text of [
        '',
        `if (client === 2) return;\n${solutionOf(id)}`,
        `if (client === 2) return 'sold out';\n${solutionOf(id)}`,
        `if (client === 2) return 'declined';\n${solutionOf(id)}`,
      ]) {
        expect((await attempt(id, text)).verdict).toBe('broken');
      }
    },
  );

  const TAKE = `const token = crypto.randomUUID();
    while (!(await redis.set('lock', token, 'PX', 30000, 'NX'))) await sleep(50);`;
  const ADD = `await redis.set('balance', Number(await redis.get('balance')) + 10);`;
  const JOB = `await redis.incr('jobs');`;
  const edited = (id, from, to) => {
    expect(solutionOf(id)).toMatch(from);
    return solutionOf(id).replace(from, to);
  };

  it.each([
    ['lost-update', 'writing the answer', `await redis.set('balance', 20)`],
    ['lost-update', 'one paying for both', `if (client === 1) await redis.incrby('balance', 20)`],
    ['lost-update', 'sleeping in turn', `await sleep(client * 1000); ${ADD}`],
    ['lost-update', 'a random pause', `await sleep(Math.random() * 1000); ${ADD}`],
    ['oversell', 'ignoring a null', edited('oversell', 'if (result !== null) ', '')],
    ['oversell', 'the wrong watch', edited('oversell', `watch('stock')`, `watch('item')`)],
    ['oversell', 'never selling', `await redis.get('stock'); return 'sold out'`],
    [
      'oversell',
      'leaving the stock negative',
      `if ((await redis.decr('stock')) < 0) return 'sold out';
       await redis.incr('orders'); return 'bought'`,
    ],
    [
      'overdraft',
      'declining on a conflict',
      edited(
        'overdraft',
        `if (result !== null) return 'paid'`,
        `return result ? 'paid' : 'declined'`,
      ),
    ],
    [
      'overdraft',
      'overdrawing and paying back',
      `if ((await redis.decrby('alice', 40)) < 0) { await redis.incrby('alice', 40); return 'declined' }
       await redis.incrby('bob', 40); return 'paid'`,
    ],
    ['lock-crash', 'no lock', `await redis.incrby('balance', 10)`],
    ['lock-crash', 'no expiry', edited('lock-crash', `'PX', 30000, `, '')],
    ['lock-crash', 'no unlock', TAKE + ADD],
    ['lock-crash', 'breaking in', `await redis.del('lock'); ${solutionOf('lock-crash')}`],
    ['lock-crash', 'giving up', edited('lock-crash', 'await sleep(50)', 'return')],
    [
      'wrong-unlock',
      'GET and then DEL',
      `${TAKE} ${JOB} if ((await redis.get('lock')) === token) await redis.del('lock')`,
    ],
    [
      'wrong-unlock',
      'looking at the clock after a sleep',
      `const began = Date.now(); ${TAKE} ${JOB} await sleep(5);
       if ((await redis.get('lock')) !== token) return;
       await sleep(5); if (Date.now() - began < 20_000) return redis.del('lock');
       await redis.eval("if redis.call('GET', 'lock') == ARGV[1] then redis.call('DEL', 'lock') end", 0, token)`,
    ],
    ['wrong-unlock', 'one token for all', edited('wrong-unlock', 'crypto.randomUUID()', `'me'`)],
    ['wrong-unlock', 'no expiry', edited('wrong-unlock', `'PX', 30000, `, '')],
    ['wrong-unlock', 'no unlock', TAKE + JOB],
    ['wrong-unlock', 'no lock', JOB],
    ['wrong-unlock', 'a lock each', edited('wrong-unlock', /'lock'/g, `'lock' + client`)],
    ['wrong-unlock', 'working after unlocking', edited('wrong-unlock', JOB, '') + JOB],
    ['with-lock', 'a lock shorter than a poll', edited('with-lock', '30000', '10')],
  ])('%s is not won by %s', async (id, _, text) => {
    expect((await attempt(id, text)).verdict).toBe('broken');
  });

  it.each([
    [
      'oversell',
      `return redis.eval(\`if tonumber(redis.call('GET', 'stock')) < 1 then return 'sold out' end
         redis.call('DECR', 'stock') redis.call('INCR', 'orders') return 'bought'\`, 0)`,
    ],
    [
      'oversell',
      `if ((await redis.decr('stock')) < 0) { await redis.incr('stock'); return 'sold out' }
       await redis.incr('orders'); return 'bought'`,
    ],
    [
      'lock-crash',
      `while (!(await redis.multi().setnx('lock', 1).pexpire('lock', 900, 'NX').exec())[0][1]) await sleep(5);
       ${ADD} await redis.del('lock')`,
    ],
    [
      'wrong-unlock',
      `${TAKE} ${JOB} await redis.watch('lock');
       if ((await redis.get('lock')) === token) await redis.multi().del('lock').exec()`,
    ],
  ])('%s accepts another right answer', async (id, text) => {
    expect((await attempt(id, text)).verdict).toBe('safe');
  });
});
