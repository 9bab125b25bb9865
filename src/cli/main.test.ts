import { spawnSync } from 'node:child_process';
import { createServer } from 'node:net';
import { describe, expect, it } from 'vitest';
import { listen } from './listen.ts';

function cli(args, input = '') {
  const node = ['--import', './tooling/register.js', 'src/cli/main.ts'];
  return spawnSync(process.execPath, [...node, ...args], { input, encoding: 'utf8' });
}

const BACKTRACKING = `1> EVAL "redis.call('DEL', 'k') return ('a'):rep(40):find(('a*'):rep(40) .. 'b')" 0`;

describe('multi-exec run', () => {
  it('fills in the replies, and exits with 0 when the written ones agree', () => {
    expect(
      cli(['run', '-'], '\ufeff1> SET k 1\r\nOK\r\n2> EVAL "return 10/2" 0\r\n'),
    ).toMatchObject({
      status: 0,
      stdout: '1> SET k 1\nOK\n2> EVAL "return 10/2" 0\n(integer) 5\n',
      stderr: '',
    });
  });

  it('exits with 1, and gives the line and both replies, when one differs', () => {
    const { status, stdout, stderr } = cli(['run', '-'], '1> INCR k\n(integer) 7\n');
    expect([status, stdout]).toEqual([1, '1> INCR k\n(integer) 1\n']);
    expect(stderr).toMatch(/line 2.*written:\s+\(integer\) 7\s+actual:\s+\(integer\) 1/s);
  });

  it('takes back a script that hangs, and plays the rest', () => {
    const { status, stdout, stderr } = cli(
      ['run', '-'],
      `1> SET k 1\n${BACKTRACKING}\n1> GET k\n"1"\n`,
    );
    expect(status).toBe(0);
    expect(stdout).toMatch(/\n# The script ran longer .*\n1> GET k\n"1"\n$/);
    expect(stderr).toMatch(/^stdin, line 2: The script ran longer/);
  });

  it('does not count a reply as agreeing when its command was refused', () => {
    expect(cli(['run', '-'], '1> PUBLISH news hi\n(integer) 0\n').status).toBe(1);
  });

  it.each([
    ['a missing file', ['run', 'nowhere.redis'], '', 'no such file'],
    ['a folder', ['run', 'src'], '', 'EISDIR'],
    ['text with no commands', ['run', '-'], 'Hello there.\n', 'line 1'],
    ['UTF-16', ['run', '-'], Buffer.from('\ufeff1> PING\n', 'utf16le'), 'not UTF-8'],
    ['too much', ['run', '-', '--lang', 'zh-CN'], '#'.repeat(2 ** 20 + 1), '超过了 1 MB'],
  ])('exits with 2 for %s', (_, args, input, message) => {
    const { status, stdout, stderr } = cli(args, input);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain(message);
  });
});

describe('multi-exec server', () => {
  it('says that its port is busy', async () => {
    const other = createServer();
    const port = await listen(other, '127.0.0.1', 0);
    const { status, stderr } = cli(['server', '--port', String(port)]);
    other.close();
    expect(status).toBe(2);
    expect(stderr).toBe(
      `multi-exec: Port ${port} is already in use. Choose another with --port.\n`,
    );
  });
});
