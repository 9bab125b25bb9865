import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { nodeHost, playInNode } from '../cli/host.ts';
import { Watchdog } from '../cli/watchdog.ts';
import { LANGUAGES } from '../language.ts';
import { describeShortfall } from '../messages/describe-verdict.ts';
import { createFolder } from '../run/fold.ts';
import { play } from '../run/replay.ts';
import { readTranscript } from '../transcript/read.ts';
import { judgeAttempt } from './judge.ts';
import { readLesson } from './read.ts';
import { verdictIfUntried } from './untried.ts';

const lines = (text) => text.replaceAll('; ', '\n');

/** As the page plays a run: with long values and long lists of events cut short. */
const playFolded = (run) => play(run, nodeHost, [], createFolder());

/** The attempt follows one set-up action, `SET k 10`. The goal has no solution. */
function verdictOn(facts, attempt, { cases, player = playInNode } = {}) {
  const { lesson, problems } = readLesson(
    lines(`# T; ~~~redis setup; 1> SET k 10; ~~~; ~~~goal; - Label; ${facts}; ~~~; `) +
      (cases ? lines(`~~~cases; - Case; ${cases}; ~~~`) : ''),
  );
  const typed = readTranscript(lines(attempt));
  expect([...problems, ...typed.problems]).toEqual([]);
  return judgeAttempt(
    lesson,
    typed.actions.map(({ action }) => action),
    player,
  );
}

async function holds(facts, attempt) {
  const verdict = await verdictOn(facts, attempt);
  expect(await verdictOn(facts, attempt, { player: playFolded })).toEqual(verdict);
  for (const language of LANGUAGES)
    expect(said(verdict, language).join()).not.toMatch(/undefined|\[object/);
  return verdict.status === 'solved';
}

const said = ({ conditions }, language = 'en') =>
  conditions.flatMap(({ why }) => (why ? describeShortfall(why, language) : []));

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
  ['above k 10', '1> INCRBYFLOAT k 0.5', '1> SET k 11x'],
  ['above k 9007199254740992', '1> SET k 9007199254740993', '1> SET k 9007199254740992'],
  ['below k 10', '1> DECR k', '1> DEL k'],
  ['expiring k', '1> EXPIRE k 5', '1> EXPIRE k 5; 1> SET k 1'],
  ['change k', '1> PEXPIRE k 5; @wait 6', '1> SET k 10; 1> MULTI; 1> INCR k; 1> DECR k; 1> EXEC'],
  ['raise k', '1> MULTI; 1> INCR k; 1> DECR k; 1> EXEC', '1> APPEND k .00'],
  ['raise n', '1> INCR n', '1> DECR n'],
  ['lower k', '1> APPEND k x', '1> INCR k'],
  ['overwrite k', '1> SET k 11 XX', '1> INCR k'],
  ['error', '1> LPOP k', '1> GET k'],
  [
    'exec unwritten=k',
    '1> MULTI; 1> LPOP k; 1> EXEC',
    '1> MULTI; 1> LLEN k; 1> INCRBY n x; 1> EXEC',
  ],
  [
    'exec on=k',
    '1> WATCH j k; 2> INCR k; 1> MULTI; 1> EXEC',
    '1> WATCH j k; 2> INCR j; 1> MULTI; 1> EXEC',
  ],
  [
    'exec touched=no',
    '1> WATCH k; 2> INCR j; 1> MULTI; 1> INCR k; 1> EXEC',
    '1> SELECT 1; 1> WATCH k; 1> INCR k; 1> MULTI; 1> EXEC',
  ],
  [
    'exec answer="(integer) 11"',
    '1> MULTI; 1> PING; 1> INCR k; 1> EXEC',
    '1> MULTI; 1> SET k 11; 1> GET k; 1> EXEC',
  ],
  [
    'script arg=t error=allowed',
    '1> EVAL "error()" 0 t',
    '1> EVAL "return 1" 0 u; 1> EVAL "if" 0 t',
  ],
  ['take l', '1> MSETNX l 1', '1> SET l 1; 1> DEL l; 1> INCR l; 1> DEL l; 1> GETSET l 1'],
  [
    'take l',
    '1> WATCH l; 1> EXISTS l; 1> MULTI; 1> SET l 1; 1> EXEC',
    '1> WATCH l; 1> MULTI; 1> GET l; 1> SET l 1; 1> EXEC',
  ],
  [
    'write k; unless write j; then discard',
    '1> INCR k; 1> INCR j; 1> INCR k; 1> MULTI; 1> DISCARD; 1> INCR j',
    '1> INCR k; 1> INCR j; 1> MULTI; 1> DISCARD',
  ],
  [
    'write k; unless write j; and not write j client=1',
    '1> INCR k; 1> INCR j',
    '1> INCR k; 2> INCR j',
  ],
  [
    'write k; finally value j 1; and missing l',
    '1> INCR k; 1> INCR j',
    '1> INCR j; 1> INCR k; 1> INCR l',
  ],
  ['since value k 10; unless lower k; then write k to=20', '1> SET k 20', '1> DECR k; 1> SET k 20'],
  ['read k', '1> GETRANGE k 0 0', '1> STRLEN k'],
  [
    'exec guarded=k',
    '1> WATCH k; 1> GETRANGE k 0 0; 1> MULTI; 1> EXEC',
    '1> WATCH k; 1> TYPE k; 1> MULTI; 1> EXEC',
  ],
  [
    'fresh k',
    '1> WATCH k; 1> GETRANGE k 0 -1; 1> MULTI; 1> EXEC',
    '1> WATCH k; 1> GETRANGE k 0 0; 1> MULTI; 1> EXEC',
  ],
  [
    'script arg=a; - Other; also script arg=b',
    '1> EVAL "return 1" 0 b; 1> EVAL "return 1" 0 a',
    '1> EVAL "return 1" 0 b; 1> EVAL "return 2" 0 a',
  ],
  ['never delete k', '1> INCR k', '1> DEL k; 1> SET k 10'],
])('judges %s', async (facts, right, wrong) => {
  expect([await holds(facts, right), await holds(facts, wrong)]).toEqual([true, false]);
});

describe('a script on cases', () => {
  const DOUBLE = `1> EVAL "return redis.call('INCRBY', KEYS[1], redis.call('GET', KEYS[1]))" 1 k`;
  const cases = 'for n 3 100..999; given SET x:$n $n; call k=x:$n; expect write x:$n times=2';
  const tried = (attempt, options) =>
    verdictOn('script; and passes', attempt, { cases, ...options });

  it('passes by EVAL, by EVALSHA and inside a transaction', async () => {
    const source = DOUBLE.split('"')[1];
    const sha = createHash('sha1').update(source).digest('hex');
    for (const attempt of [
      DOUBLE,
      `1> SCRIPT LOAD "${source}"; 1> MULTI; 1> EVALSHA ${sha} 1 k; 1> EXEC`,
    ])
      expect((await tried(attempt)).status).toBe('solved');
  });

  it('shows the case that it fails', async () => {
    expect(
      said(await tried(`1> EVAL "return redis.call('INCRBY', KEYS[1], 10)" 1 k extra`)),
    ).toEqual([
      lines(
        'The script fails this case: Case.; Set-up: SET x:3 3; Call: EVAL "…" 1 x:3 extra; Reply: (integer) 13; Result: The script changed x:3 from 3 to 13.; Expected: x:3 should be multiplied by 2.',
      ),
    ]);
  });

  it('meets other numbers once it is patched to suit the case that was shown', async () => {
    const patched = (n) =>
      `1> EVAL "local n = redis.call('GET', KEYS[1]) if n == '3' or n == '${n}' then redis.call('INCRBY', KEYS[1], n) end" 1 k`;
    const shown = async (n) => (await tried(patched(n))).conditions[0].why.trial.given[0][2];
    const first = await shown(0);
    expect(await shown(first)).not.toBe(first);
  });

  it.each([
    ['loops for ever', 'while true do end', /Not sure.*ran longer.*SET x:3 3/s],
    [
      'hangs in a pattern',
      "string.find(string.rep('a', 60), string.rep('a*', 30) .. 'b')",
      /Not sure.*ran longer/,
    ],
    ['draws a random number', 'math.random()', /Not sure.*random/],
  ])('is not sure of one that %s on a case', async (_, code, words) => {
    const attempt = DOUBLE.replace('return', `if KEYS[1] ~= 'k' then ${code} end return`);
    const verdict = await tried(attempt, { player: (run) => play(run, new Watchdog()) });
    expect(verdict.status).toBe('unsure');
    expect(said(verdict)[0]).toMatch(words);
  });

  it('is not sure after too many drafts', async () => {
    const drafts = Array.from({ length: 100 }, (_, n) => `1> EVAL "return ${n}" 1 k`);
    expect((await tried([...drafts, DOUBLE].join('; '))).status).toBe('unsure');
  });
});

describe('when the page has kept only some of a step’s writes', () => {
  const flood = `1> EVAL "for i = 1, 1500 do redis.call('SET', i, 1) end redis.call('SET', 'k', 0)" 0`;
  const status = async (facts, attempt) =>
    (await verdictOn(facts, attempt, { player: playFolded })).status;

  it('asks the server for the present', async () => {
    expect(await status('value k 0', flood)).toBe('solved');
    expect(await status('value k 10', flood)).toBe('unsolved');
  });

  it('is not sure that a rule was kept', async () => {
    expect(await status('write k; unless change k', `1> INCR k; ${flood}`)).toBe('unsure');
  });
});

it.each([
  'value k 10',
  'never exec',
  'reply PONG',
  'not exec',
  'since value k 10',
  'since value k 10; unless error; then exec',
])('takes no short cut for "%s", which an idle step can bear on', (facts) => {
  const { goal } = readLesson(lines(`# T; ~~~goal; - Label; ${facts}; ~~~`)).lesson;
  expect(verdictIfUntried(goal, [])).toBeUndefined();
});

it('is not sure of a lock that only its type kept safe', async () => {
  expect((await verdictOn('take l', '1> RPUSH l me')).status).toBe('unsure');
});

it('keeps the reason for a rule that no later step can mend', async () => {
  expect(said(await verdictOn('never delete k', '1> DEL k; 1> SET k 10'))).toEqual([
    'Step 1: Client 1 deleted k.',
  ]);
});
