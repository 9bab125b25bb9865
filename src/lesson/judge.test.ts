import { expect, it } from 'vitest';
import { nodeHost } from '../cli/host.ts';
import { Replay } from '../run/replay.ts';
import { FIXED_START } from '../run/run.ts';
import { readTranscript } from '../transcript/read.ts';
import { judge, judgeByEvents } from './judge.ts';
import { readLesson } from './read.ts';

const lines = (text) => text.replaceAll('; ', '\n');

/** The attempt follows one set-up action, `SET k 10`. */
async function holds(facts, attempt) {
  const { conditions } = readLesson(`# T\n~~~goal\n- Label\n${lines(facts)}\n~~~`).lesson.goal;
  const tests = conditions.map(({ test }) => test);
  const actions = readTranscript(lines(`1> SET k 10; ${attempt}`)).actions.map(
    ({ action }) => action,
  );
  const replay = new Replay(FIXED_START, nodeHost);
  const outcomes = [];
  for (const action of actions) outcomes.push(await replay.append(action));
  const server = await replay.seek(actions.length);
  const verdicts = judge(tests, { server, actions, outcomes, from: 1 });
  expect(judgeByEvents(tests, { actions, outcomes, from: 1 })).toEqual(verdicts);
  return verdicts[0];
}

it.each([
  ['value k 11', '1> INCR k', '1> INCR k; 1> INCR k'],
  ['missing k', '1> PEXPIRE k 5; @wait 6', '1> PEXPIRE k 5; @wait 5'],
  ['not missing q', '1> RPUSH q a', '1> RPUSH q a; 1> LPOP q'],
  ['write k', '1> SET k 10', '1> SELECT 1; 1> SET k 10'],
  ['write k client=2', '2> INCR k', '1> INCR k'],
  ['write k add=2', '1> MULTI; 1> INCR k; 1> INCR k; 1> EXEC', '1> INCR k; 1> INCR k'],
  ['write k times=2', '1> SET k 20', '1> SET k 0; 1> SET k 0'],
  ['delete k', '1> GETDEL k', '1> PEXPIRE k 5; @wait 6'],
  ['read k', '1> MGET a k', '1> MULTI; 1> GET k'],
  ['watch k', '1> WATCH a k', '1> MULTI; 1> WATCH k'],
  ['claim l expiry=no', '1> SETNX l 1', '1> SET l 1 NX EX 5'],
  ['exec', '1> MULTI; 1> EXEC', '1> EXEC; 1> MULTI; 1> DISCARD'],
  [
    'exec by=1',
    '1> WATCH k; 1> INCR k; 1> MULTI; 1> EXEC',
    '1> WATCH k; 2> INCR k; 1> MULTI; 1> EXEC',
  ],
  [
    'exec guarded=k',
    '1> WATCH k; 1> GET k; 1> MULTI; 1> EXEC',
    '1> WATCH k; 1> GET k; 1> UNWATCH; 1> MULTI; 1> EXEC',
  ],
  ['reply "(integer) 11"', '1> INCR k', '1> DECR k'],
  ['discard', '1> MULTI; 1> DISCARD', '1> DISCARD'],
  [
    'write k; then disconnect',
    '@disconnect 1; 1> INCR k; @disconnect 1',
    '@disconnect 1; 1> INCR k',
  ],
  ['write k; and open client=2', '2> MULTI; 1> INCR k', '2> MULTI; 2> EXEC; 1> INCR k'],
  [
    'script; then script',
    '1> EVAL "return 2" 0; 1> EVAL "return 1" 0; 1> EVALSHA e0e1f9fabfc9d4800c877a703b823ac0578ff8db 0',
    '1> EVAL "return 2" 0; 1> EVAL "return 1" 0',
  ],
  ['read k', '1> GET k', '1> ECHO k; 1> KEYS k; 1> HGET h k'],
  ['read k', `1> EVAL "return redis.call('GET', 'k')" 0`, '1> SELECT 1; 1> GET k'],
  ['read k', '1> GETEX k', '1> GETSET k 1; 1> EXISTS k; 1> MULTI; 1> GET k; 1> EXEC'],
  [
    'exec guarded=k',
    `1> WATCH k; 1> EVAL "return redis.call('GET', KEYS[1])" 1 k; 1> MULTI; 1> EXEC`,
    '1> WATCH k; 1> ECHO k; 2> GET k; 1> MULTI; 1> EXEC',
  ],
  ['exec failed=k', '1> MULTI; 1> SET k 1 nonsense; 1> EXEC', '1> MULTI; 1> INCRBY n k; 1> EXEC'],
  [
    'claim l expiry=yes',
    '1> MULTI; 1> SETNX l 1; 1> SET l 2 PX 5; 1> EXEC',
    '1> MULTI; 1> SETNX l 1; 1> SET l 1; 1> EXEC',
  ],
  [
    'claim l expiry=yes',
    '1> SET l 1 NX PX 5',
    '1> MULTI; 1> SET l 1 NX PX 5; 1> PERSIST l; 1> EXEC',
  ],
  [
    'script key=k',
    '1> MULTI; 1> EVAL "return 1" 0; 1> EVAL "return 2" 1 k; 1> EXEC',
    '1> MULTI; 1> EVAL "error()" 1 k; 1> EVAL "return 2" 0; 1> EXEC',
  ],
  [
    'script; then script',
    '1> MULTI; 1> EVAL "return 1" 0; 1> EVAL "return 2" 0; 1> EXEC; 1> EVAL "return 2" 0',
    '1> MULTI; 1> EVAL "return 1" 0; 1> EVAL "return 1" 0; 1> EXEC',
  ],
])('judges %s', async (facts, right, wrong) => {
  expect([await holds(facts, right), await holds(facts, wrong)]).toEqual([true, false]);
});
