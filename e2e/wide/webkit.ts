import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { expect } from '@playwright/test';
import { WINDOW, type Driver } from './driver.ts';
import { findProgram } from './programs.ts';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function request(method: string, url: string, body?: object) {
  const response = await fetch(url, { method, ...(body && { body: JSON.stringify(body) }) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${method} ${url}: ${value.error}. ${value.message}`);
  return value;
}

/** WebKitGTK's MiniBrowser, over classic WebDriver. The driver knows where the browser is. */
export async function startWebKit(): Promise<Driver> {
  const port = await freePort();
  const child = spawn(findProgram('WebKitWebDriver', 'webkit2gtk-driver'), [`--port=${port}`], {
    stdio: 'ignore',
  });
  process.once('exit', () => child.kill());
  const root = `http://127.0.0.1:${port}`;
  await expect(() => request('GET', `${root}/status`)).toPass({ timeout: 30_000 });
  const { sessionId } = await request('POST', `${root}/session`, { capabilities: {} });
  const session = `${root}/session/${sessionId}`;
  const post = (path: string, body = {}) => request('POST', `${session}/${path}`, body);
  await post('window/rect', WINDOW);
  return {
    goto: (url) => post('url', { url }),
    reload: () => post('refresh'),
    evaluate: (expression) => post('execute/sync', { script: `return ${expression}`, args: [] }),
    act: (type, actions) => post('actions', { actions: [{ type, id: type, actions }] }),
    screenshot: () => request('GET', `${session}/screenshot`),
    quit: () => request('DELETE', session).finally(() => child.kill()),
  };
}
