import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { enumerate } from '../../proof/lab-enumerate.ts';
import { adHoc, builtIn } from '../../proof/lab-scenarios.ts';
import { nodeHost } from '../cli/host.ts';
import { schedule, tryEveryOrder } from './index.ts';

const search = (scenario, options?) => tryEveryOrder(scenario, nodeHost, options);
const shown = ({ values }) => values.map(({ value }) => value).join(' ');

const key = fc.constantFrom('a', 'b');
const call = (...argv) => `(await redis.call(${argv.join()}))`;
/** Each statement with the most commands that it sends. */
const statement = key.chain((name) => {
  const k = `'${name}'`;
  return fc.constantFrom(
    [1, `v = Number(${call(`'GET'`, k)});`],
    [1, `${call(`'SET'`, k, 'v + 1')};`],
    [1, `${call(`'SET'`, k, 'client')};`],
    [1, `v = ${call(`'INCR'`, k)};`],
    [1, `${call(`'DEL'`, k)};`],
    [1, `${call(`'PEXPIRE'`, k, 70)};`],
    [1, `if (!${call(`'SET'`, k, 1, `'NX'`, `'PX'`, 100)}) return 'busy';`],
    [1, `if (v) ${call(`'DECR'`, k)};`],
    [2, `for (let n = 0; n < 2; n++) if (${call(`'SETNX'`, k, 5)}) break;`],
    [
      4,
      `${call(`'WATCH'`, k)}; ${call(`'MULTI'`)}; ${call(`'INCR'`, k)}; if (!${call(`'EXEC'`)}) v = -1;`,
    ],
  );
});
const program = (commands) =>
  fc
    .array(statement, { minLength: 1, maxLength: commands })
    .filter((parts) => parts.reduce((sum, [count]) => sum + count, 0) <= commands)
    .map((parts) => `let v = 0; ${parts.map(([, text]) => text).join('\n')} return v;`);
const programs = fc.oneof(
  fc.tuple(program(4), program(4)),
  fc.tuple(program(2), program(2), program(2)),
  program(5).map((text) => [text, text]),
  program(2).map((text) => [text, text, text]),
);

describe('the search', () => {
  it.each([[[]], [['crash']], [['expiry']], [['crash', 'expiry']]])(
    'equals plain enumeration under the faults %j',
    async (faults) => {
      const property = fc.asyncProperty(programs, fc.boolean(), async (texts, sorted) => {
        const check = `const [a, b] = await redis.mget('a', 'b');
          const results = clients.map((each) => (each.died ? 'dead' : each.result));
          assert(a !== '1');
          return { all: JSON.stringify([a, b, ${sorted ? 'results.sort()' : 'results'}]) };`;
        const expected = new Map();
        const failing = [];
        for (const { server, results, length } of enumerate(texts, faults)) {
          const [a, b] = ['a', 'b'].map((name) => server.databases.get(0)?.get(name)?.value);
          const order = (x, y) => (String(x) < String(y) ? -1 : 1);
          const all = JSON.stringify([a, b, sorted ? results.toSorted(order) : results]);
          expected.set(all, (expected.get(all) ?? 0n) + 1n);
          if (a === '1') failing.push(length);
        }
        const found = await search(adHoc(texts, check, { faults }));
        expect(new Map(found.endings.map((each) => [shown(each), each.orders]))).toEqual(expected);
        expect(found.failing).toBe(BigInt(failing.length));
        expect(found.shortest?.length).toBe(failing.sort((x, y) => x - y)[0]);
      });
      await fc.assert(property, { seed: 6 + faults.join().length, numRuns: 25 });
    },
  );

  it('tells orders apart by who connected first, once a client asks', async () => {
    const asker = `await redis.ping(); await redis.ping(); return redis.client('id');`;
    const { endings } = await search(adHoc(asker, 'return { first: clients[0].result }'));
    expect(Object.fromEntries(endings.map((each) => [shown(each), each.orders]))).toEqual({
      1: 10n,
      2: 10n,
    });
  });

  it('gives the final values, each with its count and an order that reaches it', async () => {
    const scenario = builtIn('lost-update', { clients: 3 });
    const { endings } = await search(scenario);
    expect(endings.map((each) => [shown(each), each.orders, each.holds])).toEqual([
      ['10', 48n, false],
      ['20', 36n, false],
      ['30', 6n, true],
    ]);
    for (const ending of endings) {
      expect(shown((await schedule(scenario, ending.moves, nodeHost)).verdict)).toBe(shown(ending));
    }
  });

  it('never calls part of the search safe', async () => {
    const scenario = builtIn('watch-retry', { clients: 3 });
    const outcome = async (options) => {
      const { verdict, stopped } = await search(scenario, options);
      return [verdict, stopped];
    };
    expect(await outcome({ limits: { states: 100 } })).toEqual(['unknown', 'states']);
    expect(await outcome({ limits: { steps: 12 } })).toEqual(['unknown', 'steps']);
    const cancel = new AbortController();
    const options = { signal: cancel.signal, onProgress: () => cancel.abort() };
    expect(await outcome(options)).toEqual(['unknown', 'cancelled']);
  });

  it('does no more work once it is cancelled', async () => {
    const cancel = new AbortController();
    let reportsAfter = 0;
    function onProgress({ orders }) {
      if (cancel.signal.aborted) reportsAfter++;
      else if (orders > 0n) cancel.abort();
    }
    const found = await search(builtIn('oversell', { clients: 6 }), {
      signal: cancel.signal,
      onProgress,
    });
    expect([found.stopped, reportsAfter]).toEqual(['cancelled', 0]);
  });

  it('still looks for a failing order at its limit', async () => {
    const found = await search(builtIn('multi-only', { clients: 6 }), { limits: { states: 10 } });
    expect(found).toMatchObject({ verdict: 'broken', stopped: 'states' });
    expect(found.shortest).toHaveLength(24);
  });

  it('reports a client that is blocked for good, or awaits nothing, as stuck', async () => {
    for (const waiter of [`await redis.blpop('q', 0)`, 'await new Promise(() => {})']) {
      const { stuck, endings } = await search(adHoc([waiter, `await redis.ping()`]));
      expect([stuck > 0n, endings[0].stuck]).toEqual([true, [1]]);
    }
  });

  it('lets a blocked client be served or time out', async () => {
    const texts = [`return redis.blpop('q', 1)`, `await redis.rpush('q', 'x')`];
    const { endings } = await search(adHoc(texts, 'return { got: clients[0].result }'));
    expect(endings.map((each) => [shown(each), each.orders])).toEqual([
      ['["q","x"]', 2n],
      ['null', 1n],
    ]);
  });

  it('reaches the same endings with a polling loop as with that loop written out', async () => {
    const poll = fc.constantFrom(
      `(await redis.setnx('a', 1))`,
      `(await redis.get('a')) === (await redis.get('b'))`,
      `(await redis.watch('b'), await redis.get('a')) && (await redis.multi().get('b').exec())`,
      `[await redis.incr('b'), await redis.get('a'), await redis.decr('b')][1]`,
    );
    const check = `return { all: [await redis.mget('a', 'b'), clients.map((each) => each.result)] }`;
    const property = fc.asyncProperty(poll, program(3), async (done, other) => {
      const reached = async (head) => {
        const waiter = `${head} if (${done}) return redis.get('b'); return 'gave up';`;
        const { endings, stopped } = await search(adHoc([waiter, other], check));
        expect(stopped).toBeUndefined();
        const ended = endings.filter(({ stuck }) => stuck.length === 0).map(shown);
        return new Set(ended.filter((text) => !text.includes('gave up')));
      };
      expect(await reached('for (;;)')).toEqual(await reached('for (let n = 0; n < 6; n++)'));
    });
    await fc.assert(property, { seed: 6, numRuns: 15 });
  });
});
