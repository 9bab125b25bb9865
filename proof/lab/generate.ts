// Programs such as students write: every kind of command, in every way that ioredis can send one.

import fc from 'fast-check';

type Text = fc.Arbitrary<string>;

interface Command {
  readonly name: string;
  readonly args: string;
}

const one = (...texts: string[]): Text => fc.constantFrom(...texts);
const VALUE = one(
  "'x'",
  "''",
  '7',
  '-2',
  '1.5',
  'n',
  'n + 10',
  'client',
  'null',
  'undefined',
  'true',
  'NaN',
  "'余额😀'",
  '`v${n}`',
  'JSON.stringify({ n })',
  '{ a: 1 }',
  '[3, 4]',
  '10n',
  '1e21',
);
/** Now and then a key of the wrong type. */
const keyOf = (key: string): Text =>
  fc.oneof({ weight: 12, arbitrary: one(`'${key}'`) }, one("'a'", "'h'", "'l'", "'none'"));
const PARTS: Record<string, Text> = {
  V: VALUE,
  A: fc.oneof(keyOf('a'), keyOf('b')),
  H: keyOf('h'),
  L: keyOf('l'),
  S: keyOf('s'),
  Z: keyOf('z'),
};

/** Each `@NAME` stands for a draw from that arbitrary. */
function fill(shape: string, parts: Record<string, Text>): Text {
  const pieces = shape
    .split(/@([A-Z]+)/)
    .map((piece, at) => (at % 2 && parts[piece]) || one(piece));
  return fc.tuple(...pieces).map((texts) => texts.join(''));
}

function anyOf(shapes: readonly string[], parts: Record<string, Text>): Text {
  return fc.oneof(...shapes.map((shape) => fill(shape, parts)));
}

const COMMAND: fc.Arbitrary<Command> = anyOf(
  [
    'get @A',
    'get @A',
    'get ',
    'set @A, @V',
    'set @A, @V',
    "set @A, @V, 'NX'",
    'setnx @A, @V',
    "set @A, @V, 'PX', 90000, 'GET'",
    'set @A, @V, { NX: true }',
    'setex @A, 90, @V',
    'incr @A',
    'incrby @A, @V',
    'decrby @A, 3',
    'incrbyfloat @A, 0.5',
    'append @A, @V',
    'getset @A, @V',
    'getdel @A',
    'strlen @A',
    'del @A, @H',
    'del [@A, @L]',
    'exists @A, @A',
    'mget @A, @A',
    'mget [@A, @A]',
    'mset { a: @V, b: @V }',
    "mset new Map([['a', @V]])",
    'mset @A, @V',
    'msetnx { b: @V }',
    'expire @A, 90',
    'persist @A',
    'type @H',
    'ping ',
    "hset @H, 'f', @V",
    'hset @H, { f: @V, g: @V }',
    "hmset @H, new Map([['g', @V]])",
    'hgetall @H',
    'hgetall @H',
    "hget @H, 'f'",
    "hmget @H, ['f', 'g']",
    "hincrby @H, 'f', 2",
    "hdel @H, 'g'",
    'rpush @L, @V, @V',
    'lpop @L',
    'lpop @L, 2',
    'lrange @L, 0, -1',
    'llen @L',
    'sadd @S, @V',
    'sismember @S, @V',
    'scard @S',
    "zadd @Z, @V, 'm'",
    "zincrby @Z, 1.5, 'k'",
    "zscore @Z, 'm'",
    "zrange @Z, 0, -1, 'WITHSCORES'",
    'zpopmin @Z',
    'watch @A',
    'unwatch ',
    `eval "return {KEYS[1], ARGV[1], 2.7, {false}}", 1, @A, @V`,
    `eval "return redis.call('incrby', KEYS[1], ARGV[1])", 1, [@A, @V]`,
    `eval "return redis.error_reply('NO stock')", 0`,
    `eval "return redis.call('hgetall', KEYS[1])", 1, @H`,
  ],
  PARTS,
).map((text) => ({ name: text.split(' ', 1).join(), args: text.slice(text.indexOf(' ') + 1) }));

/** As it follows a dot. */
const CALL: Text = fc.oneof(
  { weight: 6, arbitrary: COMMAND.map(({ name, args }) => `${name}(${args})`) },
  COMMAND.map(({ name, args }) => `call('${name}', ${args})`),
  COMMAND.map(({ name, args }) => `call('${name.toUpperCase()}', ${args})`),
  COMMAND.map(({ name, args }) => `call('${name}', [${args}])`),
  anyOf(['bump(@A, @V)', 'echoAll(1, @A, [@V])'], PARTS),
);
const SENDING = {
  ...PARTS,
  CALL,
  CHAIN: fc
    .array(CALL, { maxLength: 3 })
    .map((calls) => calls.map((call) => `\n.${call}`).join('')),
  ROW: COMMAND.map(({ name, args }) => `['${name}', ${args}]`),
  OPEN: one('multi()', 'pipeline()'),
  BACK: COMMAND.map(({ name, args }) => `${name}(${args && `${args}, `}(...got) => done(got))`),
};

const EXPRESSION = anyOf(
  [
    ...Array<string>(4).fill('await redis.@CALL'),
    'await redis.@OPEN@CHAIN.exec()',
    'await redis.multi()@CHAIN.exec()',
    'await redis.multi([@ROW, @ROW]).exec()',
    'await redis.pipeline([@ROW])@CHAIN.exec()',
    'await redis.pipeline()@CHAIN.multi()@CHAIN.exec()@CHAIN.exec()',
    'await Promise.all([redis.@CALL, redis.@OPEN@CHAIN.exec(), redis.@CALL].map(settled))',
    'await redis.@CALL.then((value) => [value], (error) => error)',
    'await new Promise((done) => redis.@BACK)',
    'await new Promise((done) => redis.@OPEN.@BACK.exec(() => {}))',
    'await new Promise((done) => redis.@OPEN@CHAIN.exec((...got) => done(got)))',
  ],
  SENDING,
);

const SIMPLE = anyOf(
  [
    ...Array<string>(4).fill('note(@E)'),
    'n = Number(await redis.get(@A)) || 0',
    'await sleep(1)',
    'const chain = redis.@OPEN@CHAIN\nnote(await chain.exec())\nnote(await chain@CHAIN.exec())',
    'const chain = redis.@OPEN\nfor (const key of [@A, @A]) chain.incr(key)\nnote(chain.length, await chain.exec())',
    'await redis.multi({ pipeline: false })\nnote(await settled(redis.@CALL))\nnote(await redis.exec())',
    "await redis.call('MULTI')\nnote(await settled(redis.@CALL))\nnote(await redis.call('EXEC'))",
    'await redis.multi({ pipeline: false })\nnote(await settled(redis.@CALL), await redis.discard())',
    'const { f, g = 0 } = await redis.hgetall(@H)\nawait redis.set(@A, Number(f) + Number(g))',
    "await redis.set(@A, Number((await redis.call('HGETALL', @H)).f) + 1)",
    "await redis.script('FLUSH')",
  ],
  { ...SENDING, E: EXPRESSION },
).map((text) => `try {\n${text}\n} catch (error) { note(error) }`);

const STATEMENT = anyOf(
  [
    ...Array<string>(4).fill('@DO'),
    'if (await redis.exists(@A)) @DO else @DO',
    'for (let i = 0; i < 2; i++) { n += i; @DO }',
    '{ const work = async (n) => { @DO\nreturn n }; note(await work(5)) }',
    `while (true) { await redis.watch('count'); const count = Number(await redis.get('count'))
       if (await redis.multi().set('count', count + 1).exec()) break }`,
    `n = 0\nretry: for (;;) { await redis.watch('count'); if (++n > 2) { await redis.unwatch(); break }
       if (!(await redis.multi().bump('count', n).exec())) continue retry\nbreak }`,
    `while (!(await redis.set('lock', client, 'PX', 90000, 'NX'))) await sleep(1)
     try { @DO } finally { await redis.del('lock') }`,
    `{ let got; do got = await redis.setnx('lock', client); while (!got)
       await redis.bump('count', 1); await redis.del('lock') }`,
  ],
  { ...PARTS, DO: SIMPLE },
);

const ENDING = anyOf(
  [
    ...Array<string>(4).fill(''),
    'note(await redis.quit())\n@DO',
    'redis.quit()',
    'await redis.ping()\nredis.disconnect()\n@DO',
  ],
  { DO: SIMPLE },
);

const OPENING = `let n = 1
const notes = []
const note = (...values) => notes.push(values)
const settled = (promise) => promise.catch((error) => error)
redis.on('error', note)
redis.defineCommand('bump', { numberOfKeys: 1, lua: "return redis.call('incrby', KEYS[1], ARGV[1])" })
redis.defineCommand('echoAll', { lua: 'return {KEYS, ARGV}' })`;

export const PROGRAM: Text = fc
  .tuple(fc.array(STATEMENT, { minLength: 1, maxLength: 4 }), ENDING)
  .map(([statements, ending]) => [OPENING, ...statements, ending, 'return notes'].join('\n'));
