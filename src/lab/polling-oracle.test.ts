import fc from 'fast-check';
import { expect, it } from 'vitest';
import { enumerate } from '../../proof/lab-enumerate.ts';
import { adHoc } from '../../proof/lab-scenarios.ts';
import { nodeHost } from '../cli/host.ts';
import { tryEveryOrder } from './index.ts';

const call = (...argv) => `(await redis.call(${argv.join()}))`;
const one = fc.constantFrom;

const attempt = one(
  call(`'SETNX'`, `'lock'`, 'client'),
  call(`'SET'`, `'lock'`, 'Math.random()', `'NX'`),
  `!${call(`'EXISTS'`, `'lock'`)}`,
  `${call(`'GET'`, `'n'`)} === ${call(`'GET'`, `'n'`)} && ${call(`'SETNX'`, `'lock'`, 1)}`,
  `${call(`'INCR'`, `'lock'`)} === 1 || (${call(`'DECR'`, `'lock'`)}, false)`,
);
const between = one(
  '',
  'await sleep(5);',
  'await sleep(5 + Math.random() * 5);',
  'tries = 1;',
  'tries = 1 - tries;',
  'tries = Math.min(tries + 1, 2);',
  'if (++tries === 3) return "gave up";',
  'if (note() === 3) return "gave up";',
  `tries = Number(${call(`'GET'`, `'n'`)});`,
  'if (Math.random() > 0.99999) return "unlucky";',
  'const r = Math.random() * 1e5; await sleep(r / 1e4); if (r > 99999) return "unlucky";',
);
const loop = one(
  (test, body) => `while (!(${test})) { ${body} }`,
  (test, body) => `for (;;) { if (${test}) break; ${body} }`,
  (test, body) =>
    `let ok\nagain: do { ok = ${test}; if (ok) continue again; ${body} } while (!ok);`,
);
const waiter = fc.tuple(loop, attempt, between).map(
  ([shape, test, body]) => `let tries = 0; const note = ((all) => () => all.unshift(1))([]);
    ${shape(test, body)} return [tries, ${call(`'GET'`, `'n'`)}].join();`,
);
const holder = one(
  `${call(`'SET'`, `'lock'`, 5)}; ${call(`'INCR'`, `'n'`)}; ${call(`'DEL'`, `'lock'`)};`,
  `${call(`'INCR'`, `'lock'`)}; ${call(`'DECR'`, `'lock'`)}; ${call(`'DEL'`, `'lock'`)};`,
  `if (${call(`'SETNX'`, `'lock'`, 5)}) { ${call(`'INCR'`, `'n'`)}; ${call(`'DEL'`, `'lock'`)}; }`,
);

it('finds every ending that enumeration with no polling rule finds, or says that it has not', async () => {
  const seen = { complete: 0, partial: 0 };
  const property = fc.asyncProperty(waiter, holder, async (...texts) => {
    const check = `return [clients[0].result, await redis.get('n')].join(' ')`;
    const limits = { steps: 24 };
    const { endings, stopped } = await tryEveryOrder(adHoc(texts, check), nodeHost, { limits });
    seen[stopped ? 'partial' : 'complete']++;
    if (stopped) {
      expect(texts[0]).toMatch(/unlucky|'lock',Math.random/);
      return;
    }
    const plain = [0, 0.999999]
      .flatMap((draw) => enumerate(texts, [], { commands: 16, draw }))
      .map(({ results, server }) =>
        [results[0], server.databases.get(0)?.get('n')?.value].join(' '),
      );
    const ended = endings.filter(({ stuck }) => stuck.length === 0);
    expect(new Set(ended.map(({ values }) => values[0].value))).toEqual(new Set(plain));
  });
  await fc.assert(property, { seed: 12, numRuns: 25 });
  expect(Math.min(seen.complete, seen.partial)).toBeGreaterThan(1);
});
