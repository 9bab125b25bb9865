import { expect, it } from 'vitest';
import { commandsIn } from './commands.ts';

it.each([
  [`await redis.set('a', await redis.get('a'))`, 'SET GET'],
  [`await redis\n.multi()\n.incr('a').exec().then(f)`, 'MULTI INCR EXEC'],
  [`await redis.pipeline().call('x').del('a').exec()`, 'DEL EXEC'],
  [`Number(await redis.get('a')).toFixed(); (await redis.keys('*')).sort()`, 'GET KEYS'],
  [`// redis.del('a')\nawait redis.eval("redis.log(1)", 0)`, 'EVAL'],
  [`await redis[get]('a')`, ''],
  [`await redis.get(`, ''],
])('lists the commands in %j', (program, commands) => {
  expect(commandsIn(program).join(' ')).toBe(commands);
});
