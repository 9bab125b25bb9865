/** Each is run alone. */
export const EXPRESSIONS = [
  `[await redis.set('a', 1.5), await redis.get('a'), await redis.get('b'), await redis.incr('n')]`,
  `[await redis.set('余额', '¥\\0😀'), await redis.get('余额'), await redis.strlen('余额')]`,
  `[await redis.rpush('l', [1, null], undefined, true, {}, [[2, 3]]), await redis.lrange('l', 0, -1)]`,
  `[await redis.mset({ a: 1 }), await redis.mset(new Map([['b', 2]])), await redis.mget(['a', 'b'])]`,
  `[await redis.hset('h', { a: 1, constructor: 2 }), await redis.hgetall('h'), await redis.hgetall('x')]`,
  `[await redis.zadd('z', 1.5, 'a'), await redis.zrange('z', 0, -1, 'WITHSCORES')]`,
  `[await redis.set('a', 1, 'NX'), await redis.set('a', 1, 'NX'), await redis.setnx('a', 1)]`,
  `[await redis.incrby('n', '9007199254740991'), await redis.call('GET', 'n')]`,
  `redis.get()`,
  `redis.call('nonsense', 1)`,
  `redis.exec()`,
  `redis.multi().exec()`,
  `redis.multi().set('a', 'x').incr('a').hset('h', 'f', 1).hgetall('h').get('none').exec()`,
  `redis.multi().set('a').get('a').exec()`,
  `redis.multi([['set', 'a', 1], ['get', 'a']]).exec()`,
  `[await redis.watch('a'), await redis.set('a', 1), await redis.multi().get('a').exec()]`,
  `[await redis.multi({ pipeline: false }), await redis.set('a', 'x'), await redis.incr('a'),
    await redis.hgetall('h'), await redis.exec()]`,
  `(redis.multi({ pipeline: false }), redis.set('a', 1), redis.get('a'), redis.exec())`,
  `[await redis.multi({ pipeline: false }), await redis.get('a'), await redis.discard()]`,
  `redis.pipeline().exec()`,
  `redis.pipeline().set('a', 'x').incr('a').hgetall('h').get().exec()`,
  `redis.pipeline().get('a').multi().set('a', 1).hgetall('h').exec().get('a').exec()`,
  `[redis.pipeline().get('a').length, redis.multi().get('a').length, typeof redis.hGetAll]`,
  `Promise.all([redis.incr('n'), redis.multi().incr('n').exec(), redis.get('n')])`,
  `new Promise((resolve) => redis.incr('n', (error, value) => resolve([error, value])))`,
  `redis.eval('return {KEYS[1], ARGV[1], 3, {false}}', 1, ['k', 2])`,
  `(redis.defineCommand('twice', { numberOfKeys: 1, lua: 'return ARGV[1] * 2' }), redis.twice('k', 4))`,
  `[await redis.hset('h', 'f', 1), await redis.call('HGETALL', 'h'), await redis.call('hgetall', 'h')]`,
  `[await redis.call('HSET', 'h', { f: 1 }).catch((error) => error), await redis.send_command('ping')]`,
  `[await redis.hset('h', '__proto__', 1, 2, 3), await redis.multi().call('HGETALL', 'h').hgetall('h').exec()]`,
  `[await redis.incrby('n', '9007199254740993'), await redis.incrby('n', '1234567890123456789')]`,
  `Promise.allSettled([redis.incr('n'), redis.quit(), redis.incr('n')]).then((all) => all.map((each) => each.value ?? each.reason))`,
  `redis.pipeline().incr('n').quit().incr('n').exec()`,
  `[await redis.quit(), await redis.quit().catch((error) => error)]`,
  `[redis.status, await redis.connect().catch((error) => error)]`,
  `redis.multi().set('a', 1).discard().exec()`,
  `redis.multi().multi().exec()`,
  `redis.multi().watch('a').get('a').exec()`,
  `[await redis.select(1), await redis.set('a', 1), await redis.select(0), await redis.get('a')]`,
  `[await redis.rpush('q', 1), await redis.blpop('q', 1), await redis.multi().blpop('q', 0).exec()]`,
  `redis.evalsha(await redis.script('LOAD', 'return ARGV'), 0, 'a')`,
  `redis.evalsha('0'.repeat(40), 0)`,
];

/** Each is run alone, and by two and three clients at once. */
export const PROGRAMS = [
  `const chain = redis.pipeline().incr('count');
   return [await chain.exec(), await chain.exec(), await redis.get('count')];`,
  `const chain = redis.multi().incr('count');
   for (let tries = 0; tries < 3; tries++) {
     await redis.watch('count');
     if (tries === 0) await redis.incr('count');
     const result = await chain.exec();
     if (result) return result;
   }`,
  `redis.defineCommand('add', { numberOfKeys: 1, lua: "return redis.call('incr', KEYS[1])" });
   await redis.watch('a');
   await redis.set('a', 1);
   const aborted = await redis.multi().add('count').exec();
   return [aborted, await redis.multi().add('count').exec(), await redis.add('count')];`,
  `const early = redis.pipeline();
   redis.defineCommand('broken', { numberOfKeys: 0, lua: 'return (' });
   const first = await redis.broken().catch((error) => error.name);
   return [typeof early.broken, first, await redis.broken().catch((error) => error.name)];`,
  `class Lock {
     constructor(key) { this.key = key; }
     async take() { for (let n = 0; n < 5; n++) if (await redis.set(this.key, client, 'NX')) return true; }
     async free() { if ((await redis.get(this.key)) === String(client)) await redis.del(this.key); }
   }
   const lock = new Lock('lock');
   if (!(await lock.take())) return 'busy';
   try { return await redis.incr('count'); } finally { await lock.free(); }`,
  `function deposit(amount) {
     return redis.watch('count')
       .then(() => redis.get('count'))
       .then((count) => redis.multi().set('count', +count + amount).exec())
       .then((result) => result ?? deposit(amount));
   }
   return deposit(10);`,
  `return new Promise((resolve, reject) => {
     redis.get('count', (error, count) => {
       if (error) return reject(error);
       redis.set('count', Number(count) + 1, (_, reply) => resolve([count, reply]));
     });
   });`,
  `const renewal = setInterval(() => redis.pexpire('lock', 90000), 60000);
   await redis.incr('count');
   clearInterval(renewal);
   let ticks = 0;
   await new Promise((resolve) => {
     const timer = setInterval(() => ++ticks === 3 && (clearInterval(timer), resolve()), 1);
   });
   await new Promise(setImmediate);
   await new Promise(queueMicrotask);
   setTimeout(() => {}, 60000).unref();
   return redis.incrby('count', ticks);`,
  `const replies = await Promise.all(['a', 'b'].map(async (key) => redis.incrby(key, client)));
   for await (const reply of replies) await redis.rpush('l', reply);
   return redis.lrange('l', 0, -1);`,
  `redis.multi({ pipeline: false });
   redis.hincrby('h', 'f', 1);
   redis.hgetall('h');
   const [[, total], [, fields]] = await redis.exec();
   await redis.quit();
   return [total, fields, await redis.multi().get('a').exec().catch((error) => error)];`,
];
