import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { printAction } from '../transcript/print.ts';
import { splitArguments } from '../transcript/split.ts';
import { redactActions } from './actions.ts';
import { redactText } from './text.ts';

const typed = (text) => ({ kind: 'command', client: 1, argv: splitArguments(text), text });
const redactAction = (action) => redactActions([action])[0];
const redacted = (text) => text.replaceAll('sesame', '(redacted)');

// A plain word, so that no case passes because the password was recognised elsewhere in it.
const COMMANDS = [
  'AUTH sesame',
  'auth default sesame',
  'AUTH sesame sesame',
  'AUHT sesame',
  'HELLO 3 AUTH default sesame SETNAME me',
  'CONFIG SET requirepass sesame',
  'config set maxmemory 1mb masterauth sesame',
  'MIGRATE h 6379 k 0 50 AUTH sesame',
  'MIGRATE h 6379 k 0 50 AUTH2 default sesame KEYS a',
  'SENTINEL SET main auth-pass sesame',
  'requirepass sesame',
  'redis-cli -h db -a sesame ping',
  'docker exec -it r /usr/bin/redis-cli --user me --pass sesame',
  'redis-cli -p 6380 auth sesame',
  'redis-cli config set requirepass sesame',
  'redis-server --requirepass sesame --port 1',
  'redis-cli -u redis://me:sesame@db:6379/0',
  'REDISCLI_AUTH=sesame redis-cli',
  'SET url rediss://:sesame@db',
  'SET url redis://sesame@db',
  'CONFG SET requirepass sesame',
  'SET net db:6379,ssl=true,password=sesame',
  'SET url redis://db?db=1&password=sesame',
];

test.each(COMMANDS)('%s loses its password and nothing else', (line) => {
  expect(printAction(redactAction(typed(line)))).toBe(`1> ${redacted(line)}`);
  for (const form of [
    line,
    `1> ${line}`,
    `127.0.0.1:6379(TX)> ${line}`,
    `$ ${line} # sign in`,
    `Client B: ${line}`,
    `Run \`${line}\` first.`,
    `| 1 | \`${line}\` → \`OK\` | |`,
  ])
    expect(redactText(form)).toBe(redacted(form));
});

test.each([
  'AUTH "open sesame"',
  "AUTH 'a|b`sesame'",
  'AUTH open sesame now',
  'AUTH\u3000sesame',
  'ACL SETUSER me on >sesame ~* +@all',
  'SET url redis://:a@sesame@db',
  'SET url redis://default:a/sesame+k@db:6379',
  'AUTHsesame',
  'authsesame1',
  'AUTH:sesame',
  'ＡＵＴＨ sesame',
  'redis-cli -asesame',
  `EVAL "return redis.call('AUTH', ARGV[1])" 0 sesame`,
  `EVAL "return redis.call('AUTH', 'default', 'sesame')" 0`,
])('%s keeps no part of its password', (line) => {
  expect(JSON.stringify(redactAction(typed(line)))).not.toContain('sesame');
  expect(redactText(`1> ${line}`)).not.toContain('sesame');
});

test.each([
  "(error) ERR unknown command 'AUHT', with args beginning with: 'sesame' ",
  "(error) ERR unknown command 'redis-cli', with args beginning with: '-a' 'sesame' 'ping'",
  '(error) ERR unknown command `HELLO`, with args beginning with: `3`, `AUTH`, `default`, `sesame`,',
  '> config get requirepass\n1) "requirepass"\n2) "sesame"',
  '[root@db ~]# redis-cli -a "sesame"',
  '# requirepass sesame',
  'jedis.auth("sesame");',
  'new JedisPool(config, "127.0.0.1", 6379, 2000, "sesame");',
  'new JedisPool(config, host, port,\n  timeout, "me", "sesame", 0);',
  'ConnectionMultiplexer.Connect("localhost:6379,password=sesame");',
  "$redis->auth(['me', 'sesame']);",
  'redis-cli -h db \\\n  -p 6380 -a sesame \\\n  ping',
  "await redis.auth('me', 'sesame');",
  "new Redis({ port: 6379, password: 'sesame' })",
  "redis.Redis(host='db', password='sesame')",
  'spring.data.redis.password=sesame',
  'redis:\r\n  password: sesame\r\n',
  'Connect to <redis://:sesame@db>.',
])('a reply, code or a setting: %s', (text) => {
  expect(redactText(text)).toBe(redacted(text));
});

test('an unmistakable password goes from the sentences around its command too', () => {
  expect(redactText('密码是hunter2。\n> auth hunter2\n先执行 AUTH 123456，再继续')).toBe(
    '密码是(redacted)。\n> auth (redacted)\n先执行 AUTH (redacted)，再继续',
  );
});

test('and from the rest of a run, before or after', () => {
  const actions = ['hunter22', 'AUTH hunter22', 'SET backup x-hunter22', 'PING'].map(typed);
  expect(redactActions(actions).map(({ argv }) => argv.join(' '))).toEqual([
    '(redacted)',
    'AUTH (redacted)',
    'SET backup x-(redacted)',
    'PING',
  ]);
});

test.each(['执行 auth Zh22345x 登录', 'Send **AUTH** Zh22345x to the server.'])('%s', (text) => {
  expect(redactText(text)).toBe(text.replace('Zh22345x', '(redacted)'));
});

test.each([
  'SET auth 123456',
  'GET auth:token:1',
  'SET url redis://db:6379/0?by=a@b',
  'HSET user password 1',
  'CONFIG GET requirepass',
  'GET -a',
])('%s is left alone', (line) => {
  const action = typed(line);
  expect(redactAction(action)).toBe(action);
  expect(redactText(`1> ${line}`)).toBe(`1> ${line}`);
});

test.each([
  'AUTH is how a client signs in.',
  'AUTH 命令用于登录',
  'The key `auth:token:1` holds it, since auth v2.1 came out.',
  'new JedisPool(config, "127.0.0.1", 6379);',
  'Use `AUTH <password>`, or set requirepass in redis.conf.',
  'Hello there, that hat is at https://example.org/@me',
  '(error) ERR AUTH <password> called without any password configured for the default user.',
  "await redis.hset('user', { password: 'new' });",
])('%s is left alone', (text) => {
  expect(redactText(text)).toBe(text);
});

test.each(['lessons', 'scenarios'])('the built-in %s are left alone', (folder) => {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.md'),
  );
  expect(files.length).toBeGreaterThan(20);
  for (const name of files) {
    const text = readFileSync(`${folder}/${name}`, 'utf8');
    expect(redactText(text)).toBe(text);
  }
});
