import { describe, expect, test } from 'vitest';
import { playInNode } from '../../cli/host.ts';
import { describeMend } from '../../messages/describe-paste.ts';
import { commandArities } from '../arities.ts';
import { acceptReply, applyMend, readAnyText } from '../index.ts';

/** `;` ends a line and `%` is a prompt. */
const read = (text, player = playInNode) =>
  readAnyText(text.replaceAll('; ', '\n').replaceAll('%', 'redis> '), player, commandArities());

describe('a reply agrees', () => {
  test.each([
    ['old-wording', "%get; (error) ERR wrong number of arguments for 'GET' command"],
    ['old-wording', '%set a 1 ex 0; (error) ERR invalid expire time in set'],
    ['old-wording', '%multi; %lrange q 0 -1; %exec; 1) (empty list or set)'],
    ['old-wording', '%select 16; (error) ERR invalid DB index'],
    [
      'old-wording',
      `%eval "redis.call('x')" 0; (error) ERR Error running script (call to f_${'0'.repeat(40)}): @user_script:1: @user_script: 1: Unknown Redis command called from Lua script`,
    ],
    ['other-digits', '%zadd z 1.1 a; %zscore z a; "1.1"'],
    ['other-digits', '%incrbyfloat n 1000.1; "1000.09999999999999998"'],
    ['shortened-reply', '%multi; %nosuch; %exec; (error) EXECABORT Transaction...'],
    ['shortened-reply', '%rpush q a b c; %lrange q 0 -1; 1) "a"; 2) ...'],
    ['raw-reply', '%multi; %get a; %incr n; %exec; ; 1; %ping'],
    ['console-reply', 'db:0>multi; db:0>incr n; db:0>exec;  1)  "OK";  2)  "1";  3)  "OK"'],
    ['varying-reply', '%time; 1) "1500000000"; 2) "7"'],
    ['varying-reply', `%eval "return redis.call('time')[1]" 0; "1500000000"`],
    ['varying-reply', '%set a 1 ex 10; %expiretime a; (integer) 1500000010'],
    ['varying-reply', '%multi; %time; %incr n; %exec; 1) 1) "15"; 2) "7"; 2) (integer) 1'],
  ])('with the note %s: %s', async (kind, text) => {
    const { differences, notes } = await read(text);
    expect(differences).toEqual([]);
    expect(notes.map((note) => note.kind)).toEqual([kind]);
  });
});

describe('a reply differs', () => {
  test.each([
    '%incr n; "1"',
    '%set n 1.50; %get n; "1.5"',
    '%ping // => "PANG"',
    '```; PING; ```; ; Output:; ; ```; "PANG"; ```',
    '%set n 1; %get n; (integer) 1',
    '%multi; %get a; %exec; (nil)',
    '%multi; %exec; (nil)',
    '%rpush q a b; %lrange q 0 -1; 1) "b"; 2) "a"',
    '%rpush q a b; %lrange q 0 -1; 1) "a"',
    '%set a x; %get a; y; %ping',
    "%nosuch; (error) ERR unknown command 'other'",
    '%set a x; %incr a; (error) WRONGTYPE Operation against a key holding the wrong kind of value',
    '%sadd s a; %spop s; "b"',
    '%client setname a; %client getname; "b"',
    '%multi; %time; %echo a; %exec; 1) 1) "15"; 2) "7"; 2) "b"',
    `%eval "redis.call('set', 'a', 1)" 0; %get a; "2"`,
    '%set b 1; %rename b a; %get a; "2"',
  ])('with no mend but to accept the real one: %s', async (text) => {
    const reading = await read(text);
    expect(reading.differences).toMatchObject([{ why: { cause: 'unknown' } }]);
    expect(reading.differences[0].mend).toBeUndefined();
    expect((await acceptReply(reading, reading.differences[0], playInNode)).differences).toEqual(
      [],
    );
  });

  const tx = '%watch k; %multi; %set k 1; QUEUED';
  test.each([
    ['never-set', '%get a; "北京"', 'Add SET a 北京 to the set-up'],
    [
      'never-set',
      '%multi; %decrby a 20; %incrby b 20; %exec; 1) (integer) 80; 2) (integer) 20',
      'Add SET a 100 to the set-up',
    ],
    ['never-set', '%decr a; %get a; "9"', 'Add SET a 10 to the set-up'],
    ['never-set', '%lrange q 0 -1; 1) "a"; 2) "b"', 'Add RPUSH q a b to the set-up'],
    ['never-set', '%flushall; %get a; "1"', 'Have client 1 send SET a 1 before line 2'],
    [
      'left-over',
      '%incr n; Again:; %incr n; (integer) 1',
      'Have client 1 send FLUSHALL before line 3',
    ],
    [
      'write-too-late',
      `${tx}; %exec; (nil); Client 2:; %get k; (nil); %set k 2`,
      'Have client 2 run lines 8 and 10 just before line 5',
    ],
    [
      'write-too-late',
      `${tx}; %exec; (nil); Meanwhile:; %set k 2`,
      'Have client 2 run line 8 just before line 5',
    ],
    [
      'write-too-early',
      `Client 2:; %set k 2; Client 1:; ${tx}; %exec; (nil)`,
      'Have client 2 run line 2 just before line 8',
    ],
    ['write-not-shown', `${tx}; %exec; (nil)`, 'Have client 2 send INCR k before line 5'],
    ['wrong-client', `${tx}; ; %set k 2; OK; ; %exec; (nil)`, 'Give line 6 to client 2'],
    [
      'open-transaction',
      '%multi; Next:; %set a 1; OK; %get a; "1"',
      'Have client 1 send DISCARD before line 3',
    ],
    ['time-passed', '%set a 1 ex 10; %ttl a; (integer) 7', 'Wait 3000 ms before line 2'],
    ['time-passed', '%set a 1 ex 10; %get a; (nil)', 'Let a expire before line 2'],
    [
      'time-passed',
      `%eval "redis.call('setex', 'a', 9, 1)" 0; %mget b a; 1) (nil); 2) (nil)`,
      'Let a expire before line 2',
    ],
  ])('because of %s: %s', async (cause, text, label) => {
    const reading = await read(text);
    const [difference] = reading.differences;
    expect([difference.why.cause, describeMend(difference.mend, 'en')]).toEqual([cause, label]);
    expect((await applyMend(reading, difference, playInNode)).differences).toEqual([]);
  });

  test('and is kept in the lesson until it is mended', async () => {
    expect((await read('%get a; "1"')).markdown).toContain('1> get a\n"1"');
  });
});

test('the replays for a long paste are bounded', async () => {
  let played = 0;
  const text = Array.from({ length: 5000 }, (_, n) => `%get k${n}; "x"`).join('; ');
  const { differences } = await read(text, (run) => {
    played += run.actions.length;
    return playInNode(run);
  });
  expect(differences.at(-1).why.cause).toBe('not-examined');
  expect(played).toBeLessThan(60_000);
});
