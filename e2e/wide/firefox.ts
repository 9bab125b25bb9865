import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { WebSocket } from 'ws';
import { WINDOW, type Driver } from './driver.ts';
import { findProgram } from './programs.ts';

async function announcedAddress(log: Readable) {
  let said = '';
  for await (const line of createInterface(log)) {
    const address = /listening on (ws:\S+)/.exec(line)?.[1];
    if (address) return address;
    said += `\n${line}`;
  }
  throw new Error(`Firefox did not start.${said}`);
}

/** Debian has no geckodriver, but Firefox itself speaks WebDriver BiDi. */
export async function startFirefox(): Promise<Driver> {
  const program = findProgram('firefox-esr', 'firefox-esr');
  const profile = await mkdtemp(join(tmpdir(), 'multi-exec-firefox-'));
  const child = spawn(program, ['--headless', '--profile', profile, '--remote-debugging-port=0'], {
    stdio: ['ignore', 'ignore', 'pipe'],
    // As root, it refuses a home or a display that is another user's.
    env: { PATH: process.env.PATH, HOME: profile },
  });
  const exited = once(child, 'exit');
  process.once('exit', () => child.kill());
  const socket = new WebSocket(`${await announcedAddress(child.stderr)}/session`);
  child.stderr.resume();
  await once(socket, 'open');

  let sent = 0;
  async function send(method: string, params: object) {
    const id = ++sent;
    socket.send(JSON.stringify({ id, method, params }));
    for await (const [data] of on(socket, 'message', { close: ['close'] })) {
      const answer = JSON.parse(data);
      if (answer.id !== id) continue;
      if (answer.error) throw new Error(`${method}: ${answer.error}. ${answer.message}`);
      return answer.result;
    }
    throw new Error(`Firefox closed during ${method}.`);
  }

  await send('session.new', { capabilities: {} });
  const { context } = await send('browsingContext.create', { type: 'tab' });
  await send('browsingContext.setViewport', { context, viewport: WINDOW });
  return {
    goto: (url) => send('browsingContext.navigate', { context, url, wait: 'complete' }),
    reload: () => send('browsingContext.reload', { context, wait: 'complete' }),
    async evaluate(expression) {
      const { result, exceptionDetails } = await send('script.evaluate', {
        expression: `JSON.stringify(${expression} ?? null)`,
        target: { context },
        awaitPromise: false,
      });
      if (exceptionDetails) throw new Error(exceptionDetails.text);
      return JSON.parse(result.value);
    },
    act: (type, actions) =>
      send('input.performActions', { context, actions: [{ type, id: type, actions }] }),
    screenshot: async () => (await send('browsingContext.captureScreenshot', { context })).data,
    async quit() {
      await send('browser.close', {});
      await exited;
      await rm(profile, { recursive: true, maxRetries: 5 });
    },
  };
}
