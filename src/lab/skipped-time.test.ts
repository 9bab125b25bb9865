import { expect, it } from 'vitest';
import { adHoc } from '../../proof/lab-scenarios.ts';
import { nodeHost } from '../cli/host.ts';
import { describeAssumptions, describeFailures } from '../messages/describe-search.ts';
import { tryEveryOrder } from './index.ts';

const WAIT = `while (!(await redis.get('flag'))) await sleep(100);`;
const RAISE = `await redis.set('flag', 1);`;
const CHECK = `assert(clients.every(({ result }) => result !== 'bad'));`;
const search = (...programs) => tryEveryOrder(adHoc(programs, CHECK), nodeHost);
const late = (clock, wait = WAIT) =>
  `const began = ${clock}; ${wait} if (Math.abs(${clock} - began) > 5000) return 'bad';`;

it.each([
  [late('Date.now()'), RAISE],
  [late('new Date()'), RAISE],
  [late('performance.now()'), RAISE],
  [late('(await redis.time())[0] * 1000'), RAISE],
  [late(`(await redis.eval("return redis.call('time')", 0))[0] * 1000`), RAISE],
  [late('Date.now()', `while (!(await redis.blpop('q', 1)));`), `await redis.rpush('q', 1);`],
  [WAIT, late('Date.now()', RAISE)],
  [
    WAIT,
    `let r; const t = setTimeout(() => (r = 'bad'), 900); ${RAISE} clearTimeout(t); return r;`,
  ],
  [`${WAIT} await redis.pttl('flag');`, `await redis.set('flag', 1, 'PX', 9000); ${RAISE}`],
])('does not vouch for a time read after skipped rounds: %s | %s', async (...programs) => {
  expect(await search(...programs)).toMatchObject({ verdict: 'unknown', stopped: 'time' });
});

it('gives a failing order that it does find as the whole verdict', async () => {
  const found = await search(late('Date.now()').replace('5000', '50'), RAISE);
  expect(found).toMatchObject({ verdict: 'broken', stopped: undefined });
});

it.each([
  `const token = Date.now(); ${WAIT} await redis.set('mine', token);`,
  `await redis.time(); ${WAIT}`,
  `const timer = setTimeout(() => {}, 900); await redis.ping(); clearTimeout(timer);`,
  late('Date.now()', `while (!(await redis.get('flag')));`),
])('is safe if commands take no time, and says so: %s', async (waiter) => {
  const found = await search(waiter, RAISE);
  expect(found.verdict).toBe('safe');
  expect(describeAssumptions([found], 'en')).toEqual([expect.stringMatching(/take no time/)]);
});

it('assumes nothing of a program that leaves the clock alone', async () => {
  expect(describeAssumptions([await search(WAIT, RAISE)], 'en')).toEqual([]);
});

it('explains why a lock that was not made with NX ran out under its holder', async () => {
  const take =
    "if redis.call('exists', 'l') == 0 then return redis.call('set', 'l', 1, 'PX', 30000) end";
  const program = `while (!(await redis.eval("${take}", 0))) await sleep(5);
    if (!(await redis.del('l'))) return 'bad';`;
  const found = await search(program, program);
  expect(found.lapse).toMatchObject({ key: 'l', isLock: false });
  expect(describeFailures(found, 'en')).toEqual([expect.stringMatching(/"l" expires.*SET … NX/)]);
});
