import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import type { FrameLocator, Page } from '@playwright/test';
import { pack, unpack } from '../src/link/pack.ts';
import { holdBack } from './hold-back.ts';
import { expect, Playground, test as base } from './playground.ts';

const HOSTILE_CSS = `
  * { box-sizing: content-box !important; line-height: 5 !important; }
  iframe { width: 50px !important; height: 20px !important; max-height: 20px !important; position: absolute !important; display: none !important; }
  multi-exec { display: inline !important; }
  pre { display: block !important; }`;

const OWN_LESSON =
  '\ufeff# My own lesson\r\n\r\nSay <b>hello</b>.\r\n\r\n```redis\r\n1> ECHO hello\r\n```\r\n';

/** Serves a post from a second site: `localhost` is not `127.0.0.1`. */
const test = base.extend<{ blog: (body: string) => Promise<void> }>({
  blog: async ({ app, baseURL }, run) => {
    let post = '';
    const server = createServer(({ url }, response) => {
      if (url === '/') response.setHeader('Content-Type', 'text/html; charset=utf-8').end(post);
      else if (url === '/mine.md') response.end(OWN_LESSON);
      else response.writeHead(404).end();
    });
    await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
    await run(async (body) => {
      post = `<!doctype html><meta name="viewport" content="width=device-width"><style>${HOSTILE_CSS}</style>
        <script src="${baseURL}embed.js" async></script><body style="margin: 0; background: #fff">${body}`;
      await app.page.goto(`http://localhost:${(server.address() as AddressInfo).port}/`);
    });
    server.closeAllConnections();
    server.close();
  },
});

const next = (frame: FrameLocator) => frame.getByRole('button', { name: /^(Next|下一步)$/ });

test('the loader is at most 3 kB, and fetches nothing until an element is near @desktop', async ({
  blog,
  page,
  request,
}) => {
  expect(gzipSync(await (await request.get('embed.js')).body()).length).toBeLessThanOrEqual(3000);
  const fetched: string[] = [];
  page.on('request', (sent) => fetched.push(new URL(sent.url()).pathname));
  await blog('<div style="height: 5000px"></div><multi-exec src="mine.md"></multi-exec>');
  await page.evaluate(async () => {
    await customElements.whenDefined('multi-exec');
    await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
  });
  expect(fetched).toEqual(['/', '/class/redis/embed.js']);
  await page.locator('multi-exec').scrollIntoViewIfNeeded();
  const frame = page.frameLocator('iframe');
  await expect(frame.getByRole('heading', { level: 1 })).toHaveText('My own lesson');
  await expect(frame.getByText('Say <b>hello</b>.')).toBeVisible();
});

for (const width of [360, 680, 900]) {
  test(`it fits a ${width} px column, and takes no focus, scroll or history @desktop`, async ({
    blog,
    page,
  }) => {
    await blog(
      `<input autofocus><div style="width: ${width}px"><multi-exec lesson="watch-abort" lang="zh-CN" from="9" to="11"></multi-exec></div>`,
    );
    const frame = page.frameLocator('iframe');
    const count = frame.locator('.timeline-count');
    await expect(count).toHaveText('9 / 11');
    await expect(page.locator('input')).toBeFocused();
    const entries = await page.evaluate(() => history.length);
    await expect(frame.getByRole('button', { name: '上一步' })).toBeDisabled();
    await next(frame).dispatchEvent('click');
    await expect(frame.locator('.prediction')).toBeVisible();
    const hidden = () =>
      frame
        .locator('.stage-frame')
        .evaluate((box) => box.scrollHeight - box.clientHeight + box.scrollWidth - box.clientWidth);
    await expect.poll(hidden).toBeLessThanOrEqual(1);
    await next(frame).dispatchEvent('click');
    await expect(count).toHaveText('11 / 11');
    expect((await page.locator('iframe').boundingBox())?.width).toBe(width);
    expect(await page.evaluate(() => [scrollY, history.length])).toEqual([0, entries]);
  });
}

test('a <pre> becomes a playground, and follows the blog into the dark', async ({ blog, page }) => {
  await blog(
    '<multi-exec lang="en"><pre>127.0.0.1:6379&gt; incr n<br>(integer) 7</pre></multi-exec>',
  );
  const frame = page.frameLocator('iframe');
  await next(frame).click();
  await expect(frame.getByRole('log').first()).toContainText('(integer) 1');
  await expect(frame.locator('.inline-remarks')).toContainText('(integer) 7 ≠ (integer) 1');
  await expect(page.locator('pre')).toBeHidden();
  await expect(frame.getByRole('link', { name: /Open in multi-exec/ })).toHaveAttribute(
    'href',
    /#\/s\//,
  );
  await expect(frame.locator('html')).toHaveCSS('color-scheme', 'light');
  await page.evaluate(() => (document.body.style.background = 'oklch(0.2 0 0)'));
  await expect(frame.locator('html')).toHaveCSS('color-scheme', 'dark');
});

test('a missing file says so, and leaves the fallback to be read', async ({ blog, page }) => {
  await blog('<multi-exec src="gone.md"><p>Fallback</p></multi-exec>');
  await expect(page.frameLocator('iframe').getByRole('alert')).toContainText(
    'gone.md could not be fetched',
  );
  await expect(page.locator('iframe')).toBeVisible();
  await expect(page.getByText('Fallback')).toBeVisible();
});

test('ten on a page are independent, with storage blocked @desktop', async ({ blog, page }) => {
  await page.addInitScript(() => {
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Denied', 'SecurityError');
        },
      });
    }
  });
  await blog('<multi-exec lesson="transfer"></multi-exec>'.repeat(10));
  const elements = await page.locator('multi-exec').all();
  expect(elements).toHaveLength(10);
  for (const [index, element] of elements.entries()) {
    await element.scrollIntoViewIfNeeded();
    for (let press = 0; press < index % 3; press++)
      await next(element.frameLocator('iframe')).click();
  }
  for (const [index, element] of elements.entries()) {
    await expect(element.frameLocator('iframe').locator('.timeline-count')).toHaveText(
      new RegExp(`^${index % 3} /`),
    );
  }
});

test('a plain iframe works too', async ({ blog, page, baseURL }) => {
  const style =
    'display: block !important; width: 100% !important; height: 700px !important; max-height: none !important; border: 0';
  await blog(`<iframe style="${style}" src="${baseURL}?embed&lang=en#/sandbox"></iframe>`);
  const frame = page.frameLocator('iframe');
  await frame.getByRole('textbox').first().fill('PING');
  await page.keyboard.press('Enter');
  await expect(frame.getByRole('log').first()).toContainText('PONG');
  await expect(frame.getByRole('navigation')).toHaveCount(0);
});

test('the stage takes the place of a <pre>, and the post stays still', async ({ blog, page }) => {
  const release = await holdBack(page, '**/engine.worker*');
  await blog(
    `<div style="max-width: 680px"><multi-exec lang="zh-CN"><pre>${'1> INCR n\n'.repeat(60)}</pre></multi-exec></div><p>After</p>`,
  );
  await expect(page.locator('iframe')).toBeAttached();
  await expect(page.locator('iframe')).toBeHidden();
  await expect(page.locator('pre')).toBeVisible();
  const before = await page.getByText('After').boundingBox();
  expect(before).not.toBeNull();
  await release();
  await expect(page.frameLocator('iframe').getByRole('heading', { level: 1 })).toHaveText(
    '一步一步试试看',
  );
  await expect(page.locator('iframe')).toBeVisible();
  await expect(page.locator('pre')).toBeHidden();
  expect(await page.getByText('After').boundingBox()).toEqual(before);
});

async function expectPlays(page: Page) {
  const frame = page.frameLocator('iframe');
  await expect(frame.locator('.timeline-count')).toHaveText('0 / 2');
  await next(frame).click();
  await next(frame).click();
  await expect(frame.getByRole('log').first()).toContainText('(integer) 2');
  await expect(frame.locator('.inline-remarks')).toHaveCount(0);
}

const LINES = ['1&gt; INCR n', '(integer) 1', '1&gt; INCR n', '(integer) 2'];
const TEXT = LINES.join('\n');
const numbered = (line: string, at: number) =>
  `<span style="display: flex"><span style="user-select: none">${at + 1}</span><span>${line}\n</span></span>`;

for (const [name, inside] of Object.entries({
  'a Copy button': `<pre>${TEXT}\n<button>Copy</button></pre>`,
  'a Copy label': `<pre>${TEXT}\n<span class="btn-copy">复制代码</span></pre>`,
  'a toolbar beside the code': `<pre><div>shell</div><code class="copyable">${TEXT}</code><a>Run</a></pre>`,
  'line numbers': `<pre><code>${LINES.map(numbered).join('')}</code></pre>`,
  'a block for each line': `<pre>${LINES.map((line) => `<div>${line}</div>`).join('')}</pre>`,
  'bare text': `\n    ${LINES.join('\n    ')}\n  `,
  'a <code> alone': `<code>${TEXT}</code>`,
  'a paragraph from Markdown': `<p>${LINES.join('<br>\n')}</p>`,
})) {
  test(`a transcript is read with ${name} @desktop`, async ({ blog, page }) => {
    await blog(`<multi-exec lang="en">${inside}</multi-exec>`);
    await expectPlays(page);
    expect((await page.locator('multi-exec').innerText()).trim()).toBe('');
  });
}

test('one in a post that starts hidden plays once the post shows @desktop', async ({
  blog,
  page,
}) => {
  await blog(
    `<article style="visibility: hidden"><multi-exec lang="en"><pre>${TEXT}</pre></multi-exec></article>`,
  );
  await expect(page.frameLocator('iframe').locator('main > *').first()).toBeAttached();
  await expect(page.locator('iframe')).toBeHidden();
  await page.locator('article').evaluate((post) => post.removeAttribute('style'));
  await expectPlays(page);
});

test('link= takes every address that Share gives @desktop', async ({ blog, page, baseURL }) => {
  const payload = await pack('["run",1,"",2,0,1,0]\n1> PING\n');
  for (const [link, count] of [
    [`${baseURL}#/lesson/watch-abort/5`, '5 / 17'],
    [`${baseURL}#/lab/lost-update/1-2`, '2 / 2'],
    [`${baseURL}#/s/${payload}`, '1 / 1'],
    [`${baseURL}#%2Fs%2F${payload}`, '1 / 1'],
    [payload, '1 / 1'],
  ]) {
    await blog(`<multi-exec link="${link}"></multi-exec>`);
    await expect(page.frameLocator('iframe').locator('.timeline-count')).toHaveText(count);
  }
});

test('a new theme attribute is followed, and the stage keeps its place @desktop', async ({
  blog,
  page,
}) => {
  await blog('<multi-exec lesson="transfer" theme="light"></multi-exec>');
  const frame = page.frameLocator('iframe');
  const element = page.locator('multi-exec');
  await next(frame).click();
  await element.evaluate((embed) => embed.setAttribute('theme', 'dark'));
  await expect(frame.locator('html')).toHaveCSS('color-scheme', 'dark');
  await element.evaluate((embed) => embed.removeAttribute('theme'));
  await expect(frame.locator('html')).toHaveCSS('color-scheme', 'light');
  await expect(frame.locator('.timeline-count')).toHaveText(/^1 \//);
});

test.describe('"Open in multi-exec" @desktop', () => {
  /** Types into client 1, follows the link, and gives the page that opens. */
  async function openWith(page: Page, line: string) {
    const frame = page.frameLocator('iframe');
    const link = frame.getByRole('link', { name: /Open in multi-exec/ });
    await frame.getByRole('region', { name: 'Client 1' }).getByRole('textbox').fill(line);
    await page.keyboard.press('Enter');
    await expect
      .poll(async () => {
        const payload = /v1n\w+/.exec((await link.getAttribute('href')) ?? '')?.[0] ?? '';
        return JSON.stringify(await unpack(payload));
      })
      .toContain(line);
    const opened = page.context().waitForEvent('page');
    await link.click();
    const site = new Playground(await opened);
    await expect(site.page.getByRole('log').first()).toContainText(line);
    return site;
  }

  test('takes the sandbox’s commands along', async ({ blog, page }) => {
    await blog('<multi-exec page="sandbox" lang="en"></multi-exec>');
    const site = await openWith(page, 'ECHO mine');
    await expect(site.button('Continue in my sandbox')).toBeVisible();
  });

  test('takes an attempt along, with its challenge', async ({ blog, page }) => {
    await blog('<multi-exec lesson="lucky-ticket" lang="en"></multi-exec>');
    const site = await openWith(page, 'ECHO mine');
    await expect(site.page).toHaveURL(/#\/lesson\/lucky-ticket/);
    await site.page.reload();
    await expect(await site.log(1)).toContainText('ECHO mine');
  });

  test('takes a detour along, with the post’s own lesson', async ({ blog, page }) => {
    await blog('<multi-exec src="mine.md" lang="en"></multi-exec>');
    const site = await openWith(page, 'ECHO mine');
    await site.button(/^Return to the lesson/).click();
    await expect(site.guide).toContainText('Say <b>hello</b>.');
  });

  test('takes edited code along, with what was typed after it', async ({ blog, page }) => {
    await blog('<multi-exec page="lab/lost-update" lang="en"></multi-exec>');
    const frame = page.frameLocator('iframe');
    await frame.locator('.view-line').first().click();
    await page.keyboard.press('Control+Home');
    await page.keyboard.insertText("await redis.get('edited');\n");
    await expect(frame.locator('.controls')).toContainText(/get edited/i);
    const site = await openWith(page, 'ECHO mine');
    await expect(site.page.locator('.view-lines').first()).toContainText('edited');
  });
});
