import { once } from 'node:events';
import { expect, it } from 'vitest';
import { listen } from '../src/cli/listen.ts';
import { createRespServer } from '../src/cli/server/server.ts';
import { MEGABYTE } from '../src/engine/limits.ts';
import { formatReply } from '../src/transcript/layout.ts';
import { readTranscript } from '../src/transcript/read.ts';
import { describeWithRedis, RespClient } from './redis.ts';

const GROW = `SETRANGE big ${MEGABYTE - 1} x`;
const script = (...commands) =>
  `EVAL "${commands.map((line) => `redis.call('${line.split(' ').join("', '")}')`).join(' ')}" 0`;

/** Half a megabyte is free as each begins. */
const CASES = [
  `1> MULTI; 1> DECRBY a 10; 1> ${GROW}; 1> INCRBY b 10; 1> EXEC; 1> INCR b`,
  `1> ${script('DECRBY a 10', GROW, 'INCRBY b 10')}; 1> INCR b`,
  `1> MULTI; 1> ${GROW}; 1> ${script('INCR a')}; 1> EXEC`,
  `1> ${GROW}; 1> MULTI; 1> GET a; 1> DEL a; 1> INCR b; 1> EXEC`,
  `1> ${GROW}; 1> MULTI; 1> INCR b; 1> DISCARD; 1> MULTI; 1> EXEC`,
  `1> MULTI; 1> DEL a; 1> INCR b; 2> ${GROW}; 1> EXEC; 1> EXEC`,
  `1> MULTI; 1> GET b; 1> DEL a; 2> ${GROW}; 1> EXEC`,
  `1> ${GROW}; 1> ${script('GET a')}; 1> ${script('INCR a', 'DEL b')}`,
  `1> ${GROW}; 1> ${script('DEL a', 'INCR b')}`,
  `1> ${GROW}; 1> DEL big; 1> INCR a`,
];

async function play(port, text, leaveHalfAMegabyte) {
  const clients = [new RespClient(port), new RespClient(port)];
  const send = (client, argv) => clients[client - 1].send(argv);
  for (const client of [1, 2]) await send(client, ['MSET', 'a', '100', 'b', '100']);
  await leaveHalfAMegabyte((...argv) => send(1, argv.map(String)));
  const replies = [];
  for (const { action } of readTranscript(`${text}; 2> MGET a b`.replaceAll('; ', '\n')).actions) {
    const reply = formatReply(await send(action.client, action.argv));
    replies.push(reply.replace(/(OOM command not allowed|(ERR )?multi-exec limits).*/, 'FULL'));
  }
  for (const client of clients) client.close();
  return replies;
}

describeWithRedis('the server at its limit, against Redis at maxmemory', (redis) => {
  it.each(CASES)('%s', async (text) => {
    const admin = redis().connect();
    await admin.send(['CONFIG', 'SET', 'maxmemory', '0']);
    await admin.send(['FLUSHALL']);
    const theirs = await play(redis().port, text, async (ask) => {
      const [, used] = /used_memory:(\d+)/.exec((await ask('INFO', 'memory')).value);
      await ask('CONFIG', 'SET', 'maxmemory', Number(used) + MEGABYTE / 2);
    });
    const server = await createRespServer();
    const ours = await play(await listen(server, '127.0.0.1', 0), text, async (ask) => {
      for (let key = 0; key < 63; key++) await ask('SETRANGE', key, MEGABYTE / 2, 'x');
    });
    await once(server.close(), 'close');
    expect(ours).toEqual(theirs);
  });
});
