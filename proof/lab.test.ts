import { Redis } from 'ioredis';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { LANGUAGES } from '../src/language.ts';
import { readScenario } from '../src/lab/scenario.ts';
import { builtInFiles } from './lab-scenarios.ts';
import { runProgram } from './lab/real-race.ts';
import { describeWithRedis } from './redis.ts';

const CLIENTS = 10;
const ENDS = new Map([
  ['oversell', [{ stock: '0', orders: '1' }, 'bought', 1]],
  ['overdraft', [{ alice: '20', bob: '80' }, 'paid', 2]],
  ['wrong-unlock', [{ jobs: '10' }, undefined, CLIENTS]],
]);

describeWithRedis('the lab against ioredis and Redis', (server) => {
  const connections = [];
  const connect = () => {
    connections.push(new Redis(server().port, '127.0.0.1'));
    return connections.at(-1);
  };
  beforeEach(() => connect().flushall());
  afterEach(() => {
    for (const connection of connections.splice(0)) connection.disconnect();
  });

  const files = LANGUAGES.flatMap((language) =>
    Array.from(builtInFiles(language), ([id, markdown]) => [language, id, markdown]),
  );
  it.each(files)('runs the %s solution of %s unchanged', async (_, id, markdown) => {
    const { setup, solution } = readScenario(markdown).scenario;
    const redis = connect();
    for (const { action } of setup) await redis.call(...action.argv);
    const results = await Promise.all(
      Array.from({ length: CLIENTS }, () => runProgram(solution[0].text, connect())),
    );
    const keys = await redis.keys('*');
    const values = await redis.mget(keys);
    const [data, success, count] = ENDS.get(id) ?? [{ balance: '100' }, undefined, CLIENTS];
    expect(Object.fromEntries(keys.map((key, at) => [key, values[at]]))).toEqual(data);
    expect(results.filter((result) => result === success)).toHaveLength(count);
  });
});
