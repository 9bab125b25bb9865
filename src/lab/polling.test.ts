import { describe, expect, it } from 'vitest';
import { adHoc, builtIn } from '../../proof/lab-scenarios.ts';
import { nodeHost } from '../cli/host.ts';
import { tryEveryOrder } from './index.ts';

const search = (scenario, options?) => tryEveryOrder(scenario, nodeHost, options);

describe('the polling rule', () => {
  const HOLDER = `await redis.set('lock', 1); await redis.del('lock');`;
  const TRY = `await redis.set('lock', 2, 'NX')`;
  const race = (waiter, holder = HOLDER, options?) =>
    search(adHoc([waiter, holder], `assert(clients[0].result !== 'bad');`), options);
  const SHORT = { limits: { steps: 30 } };
  const SHORTER = { limits: { steps: 9 } };

  it.each([
    `while (!(${TRY}));`,
    `while (!(${TRY})) await sleep(10);`,
    `let ok; do { await sleep(10); ok = ${TRY}; } while (!ok);`,
    `for (;;) { if (${TRY}) break; await sleep(Math.random() * 20); }`,
    `for (;;) { const token = crypto.randomUUID(); if (await redis.set('lock', token, 'NX')) break; }`,
    `const attempt = async () => ${TRY}; async function take() { while (!(await attempt())); } await take();`,
    `for (let pause = 1; !(${TRY}); pause = Math.min(pause * 2, 8)) await sleep(pause);`,
    `for (;;) { await redis.watch('lock'); if (await redis.get('lock')) continue;
       if (await redis.multi().set('lock', 2).exec()) break; }`,
    `for (;;) { await redis.set('mine', 1); const ok = ${TRY}; await redis.del('mine'); if (ok) break; }`,
    `const take = async (key, ms = 10) => { while (!(await redis.setnx(key, 2))) await sleep(ms); };
     await take('lock');`,
    `const pause = (ms) => new Promise((wake) => setTimeout(() => wake(), ms));
     await pause(1); do await pause(5); while (!(${TRY}));`,
    `const retry = async (work) => { for (;;) { try { return await work(); } catch {} } };
     await retry(async () => { if (!(${TRY})) throw new Error('busy'); });`,
    `let got; do got = await redis.multi().setnx('lock', 2).exec(); while (!got[0][1]);`,
    `while (!(await Promise.all([redis.ping(), redis.setnx('lock', 2)]))[1]);`,
    `while (!(await redis.setnx('lock', 2).then(Boolean)));`,
    `const options = { keys: new Set(['lock']), since: new Date(0), like: /a/ }
     retry: while (options) { if (!(${TRY})) continue retry
       break }`,
    `for (;;) { for (let n = 0; n < 2; n++) await redis.ping(); if (${TRY}) break; }`,
    `while (!(await redis.eval("return redis.call('setnx', 'lock', 'time')", 0)));`,
    `while (!(${TRY})) await redis.call('TTL').catch(() => {});`,
    `const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));
     function jitter() { return 10 + Math.floor(Math.random() * 20); }
     while (!(${TRY})) { const ms = jitter(); console.log(ms); await pause(ms); }`,
    `const fresh = () => Math.random().toString(36).slice(2);
     const take = async () => { const token = fresh(); if (await redis.setnx('lock', token)) return { token }; };
     while (!(await take()));`,
    `const token = crypto.randomUUID();
     while (!(await redis.eval("return redis.call('setnx', 'lock', ARGV[1])", 0, token))) await sleep(Math.random() * 9);`,
    `redis.defineCommand('take', { numberOfKeys: 1, lua: "return redis.call('setnx', KEYS[1], 2)" });
     while (!(await redis.take('lock')));`,
    `clearTimeout(setTimeout(() => {}, 9000)); while (!(${TRY}));`,
  ])('ends a poll, and calls it stuck when the lock stays: %s', async (waiter) => {
    expect(await race(waiter)).toMatchObject({ verdict: 'safe', stuck: 0n });
    const { verdict, stopped, endings } = await race(waiter, `await redis.set('lock', 1)`);
    expect([verdict, stopped]).toEqual(['broken', undefined]);
    expect(endings.find(({ holds }) => !holds).stuck).toEqual([1]);
  });

  it.each([
    `for (let n = 0; n < 20; n++) if (${TRY}) return; return 'bad';`,
    `let n = 0; while (!(${TRY})) n++; if (n === 7) return 'bad';`,
    `const tries = []; while (!(${TRY})) tries.push(1); if (tries.length === 7) return 'bad';`,
    `const seen = new Set(); while (!(${TRY})) seen.add(seen.size); if (seen.size === 7) return 'bad';`,
    `globalThis.n = 0; while (!(${TRY})) globalThis.n++; if (n === 7) return 'bad';`,
    `const next = (() => { let n = 0; return () => ++n; })();
     while (!(${TRY})) next(); if (next() === 7) return 'bad';`,
    `const next = ((n) => () => ++n)(0); while (!(${TRY})) next(); if (next() === 7) return 'bad';`,
    `let next; function make() { let n = 0; return () => ++n; }
     while (!(${TRY})) (next ??= make())(); if (next?.() === 7) return 'bad';`,
    `let n = 0; const count = () => { n++; }; { let n = 0; while (!(${TRY})) count(); } if (n === 7) return 'bad';`,
    `const keys = Array(99).keys(); while (!(${TRY})) keys.next(); if (keys.next().value === 7) return 'bad';`,
    `const take = async (n) => (${TRY}) ? n : take(n + 1); if ((await take(0)) === 7) return 'bad';`,
    `for (const n of Array(9).keys()) if (${TRY}) return; return 'bad';`,
    `const end = Date.now() + 100; while (!(${TRY})) { if (Date.now() > end) return 'bad'; await sleep(10); }`,
    `while (!(${TRY})) if (Math.random() < 0.1) return 'bad';`,
    `while (!(${TRY})) if ((await redis.incr('tries')) === 7) return 'bad';`,
    `await redis.set('t', 1, 'PX', 1000);
     while (!(${TRY})) { if ((await redis.pttl('t')) === 950) return 'bad'; await sleep(10); }`,
    `await redis.set('t', 1, 'PX', 1000);
     while (!(${TRY})) { if (!(await redis.exists('t'))) return 'bad'; await sleep(10); }`,
    ...[
      `redis.eval('return redis.call([[pttl]], KEYS[1])', 1, 't')`,
      `redis.eval('return redis.call(ARGV[1]:reverse(), KEYS[1])', 1, 't', 'lttp')`,
      `redis.multi().pttl('t').exec().then(([[, left]]) => left)`,
    ].map(
      (left) => `await redis.set('t', 1, 'PX', 1000);
        while (!(${TRY})) { if ((await ${left}) === 970) return 'bad'; await sleep(10); }`,
    ),
    `while (!(${TRY})) if ((await redis.eval('return math.random(4)', 0)) === 3) return 'bad';`,
  ])('finds what happens only after many tries: %s', async (waiter) => {
    expect(await race(waiter, HOLDER, SHORT)).toMatchObject({ verdict: 'broken', stuck: 0n });
  });

  // Each gives `count`, which goes up by one at each call and keeps its total out of plain sight.
  it.each([
    `const count = ((a) => () => a.unshift(1))([]);`,
    `const count = ((n) => () => (n += 1))(0);`,
    `const count = ((a, next = () => a.push(1)) => next)([]);`,
    `const count = (function self() { return () => (self.n = (self.n ?? 0) + 1); })();`,
    `const count = (function () { return () => ++arguments[0]; })(0);`,
    `const count = (function () { return () => ++this.n; }).call({ n: 0 });`,
    `const count = [].push.bind([], 1);`,
    `const count = []['push']['bi' + 'nd']([], 1);`,
    `const count = (() => {}).constructor('let n = 0; return () => ++n')();`,
    `const count = eval('let n = 0; () => ++n');`,
    `let count; for (let n = 0; !count; ) count ??= (() => { const a = []; return () => a.push(1); })();`,
    `let count; for (let n = 0, f = () => ++n; !count; ) count = f;`,
    `let count; for (const a of [[]]) count = () => a.push(1);`,
    `let count; try { throw []; } catch (a) { count = () => a.push(1); }`,
    `let count; switch (1) { case 0: case 1: let n = 0; count = () => ++n; }`,
    `let made; const count = () => (made ??= ((n) => () => ++n)(0))();`,
    `const box = ((n) => ({ get next() { return ++n; } }))(0); const count = () => box.next;`,
    `const box = Object.create({ a: [] }); const count = () => box.a.push(1);`,
    `const box = Object.defineProperty({}, 'a', { value: [] }); const count = () => box.a.push(1);`,
    `const key = Symbol(), box = { [key]: 0 }; const count = () => ++box[key];`,
    `const box = new WeakMap([[Math, []]]); const count = () => box.get(Math).push(1);`,
    `const box = Promise.resolve([]); const count = async () => (await box).push(1);`,
    `const box = new globalThis['Pro' + 'xy']({}, { get: ((n) => (_, key) => key === 'n' && ++n)(0) });
     const count = () => box.n;`,
    `let box = new Number(0); const count = () => +(box = new Number(box + 1));`,
    `const like = /./g; const count = () => (like.test('x'.repeat(999)), like.lastIndex);`,
    `const day = new Date(0); const count = () => day.setTime(+day + 1);`,
    `const box = new (class { #n = 0; next() { return ++this.#n; } })(); const count = () => box.next();`,
    `const box = (function* () { for (let n = 1; ; n++) yield n; })(); const count = () => box.next().value;`,
    `function count() { return (count.prototype.n = (count.prototype.n ?? 0) + 1); }`,
    `const count = () => (redis.n = (redis.n ?? 0) + 1);`,
    `const count = () => (Math.abs.n = (Math.abs.n ?? 0) + 1);`,
    `const count = () => ([].map.all ??= []).push(1);`,
    `const count = () => Object.getPrototypeOf([]).push(1);`,
  ])('sees the count in: %s', async (counter) => {
    const waiter = `${counter}\nwhile (!(${TRY})) await count(); if ((await count()) === 7) return 'bad';`;
    expect(await race(waiter, HOLDER, SHORTER)).toMatchObject({ verdict: 'broken', stuck: 0n });
  });

  it.each([
    [
      'a list that only the caller holds',
      `const grow = async (tail) => { while (!(${TRY})) tail = tail.next = {}; };
       { const list = {}; await grow(list); if (list.next?.next?.next?.next) return 'bad'; }`,
    ],
    [
      'two equal objects that change places',
      `const spin = async (a, b, c, d) => { while (!(${TRY})) [a, b, c, d] = [b, c, d, a]; return a; };
       { const last = {}; if ((await spin({}, {}, {}, last)) === last) return 'bad'; }`,
    ],
    [
      'another task that it wakes',
      `let wake, late;
       (async () => { for (const _ of Array(6)) await new Promise((go) => (wake = go)); late = true; })();
       while (!(${TRY})) { wake?.(); wake = undefined; } if (late) return 'bad';`,
    ],
    [
      'another task that it fails',
      `let fail, late;
       (async () => { for (const _ of Array(6)) try { await new Promise((_, no) => (fail = no)); } catch {} late = true; })();
       while (!(${TRY})) { fail?.(); fail = undefined; } if (late) return 'bad';`,
    ],
    [
      'a chain of handlers',
      `let wake, late;
       const next = (n) => new Promise((go) => (wake = go)).then(() => (n < 5 ? void next(n + 1) : (late = true)));
       next(0); while (!(${TRY})) { wake?.(); wake = undefined; } if (late) return 'bad';`,
    ],
  ])('sees what a round does to %s', async (_, waiter) => {
    expect(await race(waiter, HOLDER, SHORTER)).toMatchObject({ verdict: 'broken', stuck: 0n });
  });

  it('counts the same orders for a loop in a helper as for one in line', async () => {
    const loop = `while (!(${TRY})) await sleep(10);`;
    const [inLine, inHelper] = [await race(loop), await race(`await (async () => { ${loop} })();`)];
    expect(inHelper.orders).toBe(inLine.orders);
  });

  it.each([
    `if (Math.random() < 1e-9) return 'bad';`,
    `if (!Math.floor(Math.random() * 1e9)) return 'bad';`,
    `const r = Math.random(); await sleep(r); if (r < 1e-9) return 'bad';`,
    `const roll = () => Math.random(); if (roll() < 1e-9) return 'bad';`,
    `const { random } = Math; if (random() < 1e-9) return 'bad';`,
    `const rare = (r) => r < 1e-9; if (rare(Math.random())) return 'bad';`,
    `function rare(r) { return arguments[0] < 1e-9; } if (rare(Math.random())) return 'bad';`,
    `const sleep = (ms) => { if (ms < 1e-9) throw 1; }; await sleep(Math.random());`,
    `const r = Math.random(); if ({ r }.r < 1e-9) return 'bad';`,
    `if (crypto.randomUUID().startsWith('00000000')) return 'bad';`,
    `if (await redis.exists(Math.floor(Math.random() * 1e9))) return 'bad';`,
    `await redis.set('r', Math.ceil(Math.random() - 1e-9)); if ((await redis.getdel('r')) !== '1') return 'bad';`,
    `let late; setTimeout(() => (late = true), 1000); await sleep(Math.random() * 1000.1); if (late) return 'bad'; await sleep(1000);`,
  ])('does not vouch for a loop that a rare draw would leave: %s', async (round) => {
    const found = await race(`while (!(${TRY})) { ${round} }`, HOLDER, SHORTER);
    expect(found).toMatchObject({ verdict: 'unknown', stopped: 'steps' });
  });

  it('keeps the meaning of a labelled loop after a line with no semicolon', async () => {
    const text = `const amount = 10
      retry: while (true) {
        await redis.watch('balance')
        const balance = Number(await redis.get('balance'))
        if (!(await redis.multi().set('balance', balance + amount).exec())) continue retry
        break
      }`;
    const found = await search(builtIn('watch-once', { programs: [{ text }] }));
    expect(found).toMatchObject({ verdict: 'safe', orders: 252n });
  });

  it('does not vouch for a loop that counts without end', async () => {
    const waiter = `let n = 0; while (!(${TRY})) n++; if (n > 1e6) return 'bad';`;
    expect(await race(waiter, HOLDER, SHORT)).toMatchObject({
      verdict: 'unknown',
      stopped: 'steps',
    });
  });

  it.each([
    `let n = 0;\nwhile (!(${TRY})) await sleep(++n);`,
    `const take = async () =>\n(${TRY}) ?? take(); await take();`,
    `for (;;)\nawait redis.incr('n');`,
  ])('gives up early on a loop that it cannot end, and names its line: %j', async (waiter) => {
    const { verdict, stopped, runaway, depth } = await race(waiter);
    expect([verdict, stopped, runaway]).toEqual(['unknown', 'steps', { client: 1, line: 2 }]);
    expect(depth).toBeLessThan(30);
  });

  it('names the line that repeats, although the client has since finished', async () => {
    const waiter = `await redis.ping();\nfor (let n = 0; n < 9; n++) await redis.ping();`;
    const holder = `await redis.ping();\nawait redis.ping();`;
    expect((await race(waiter, holder, SHORTER)).runaway).toEqual({ client: 1, line: 2 });
  });

  it('follows a long loop that does end', async () => {
    const waiter = `for (let n = 0; n < 60 && !(${TRY}); n++);`;
    expect(await race(waiter)).toMatchObject({ verdict: 'safe', runaway: undefined });
  });

  it('sees a change that falls in the middle of a round', async () => {
    const waiter = `for (;;) { const a = await redis.get('a'); const b = await redis.get('a');
      if (a !== b) return 'bad'; if (a) break; }`;
    expect((await race(waiter, `await redis.set('a', 1)`)).verdict).toBe('broken');
  });

  it('lets a lock run out under a holder that sleeps too long, and says when it spared one', async () => {
    const [{ text }] = builtIn('with-lock').programs;
    const pausing = (ms) => text.replace(`await redis.set('balance'`, `await sleep(${ms}); $&`);
    const outcome = (ms) => search(builtIn('with-lock', { programs: [{ text: pausing(ms) }] }));
    expect(await outcome(100)).toMatchObject({ verdict: 'safe', assumesPromptHolders: true });
    expect(await outcome(40_000)).toMatchObject({ verdict: 'broken', lapse: { isLock: true } });
    expect((await search(builtIn('lock-crash'))).lapse).toBeUndefined();
    const oneTry = adHoc(`if (await redis.set('lock', 1, 'NX', 'PX', 1)) await redis.del('lock')`);
    expect((await search(oneTry)).assumesPromptHolders).toBe(true);
    expect((await search(builtIn('with-lock', { faults: ['expiry'] }))).verdict).toBe('broken');
    expect((await search(builtIn('watch-retry'))).assumesPromptHolders).toBe(false);
  });
});
