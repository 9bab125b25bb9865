import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { markdownPayload } from '../src/link/link.ts';
import { expectAccessible } from './accessibility.ts';
import { expect, test, type Playground } from './playground.ts';
import { storedRecords } from './stored.ts';

const sample = (name: string): string =>
  JSON.parse(readFileSync(`fixtures/links/v1-${name}.json`, 'utf8')).payload;

const lesson = (words: string, transcript: string) =>
  `# From a friend\n\n${words}\n\n\`\`\`redis\n${transcript}\n\`\`\`\n`;

/** Text that does not compress. */
const noise = (length: number) =>
  createHash('shake256', { outputLength: length / 2 }).digest('hex');

async function sharedLink(app: Playground) {
  await app.button('Share').click();
  return app.page.getByRole('textbox', { name: 'Link' }).inputValue();
}

async function copied(app: Playground, button: string) {
  await app.page.context().grantPermissions(['clipboard-read']);
  await app.button(button).click();
  return app.page.evaluate(() => navigator.clipboard.readText());
}

/** Opens a post that holds the snippet. */
async function publish(page: Page, snippet: string) {
  await page.route('**/post.html', (route) =>
    route.fulfill({ contentType: 'text/html; charset=utf-8', body: snippet }),
  );
  await page.goto('post.html');
  return page.frameLocator('iframe');
}

test('a sandbox run opens exactly as it was, and leaves the reader’s own alone', async ({
  app,
  page,
}) => {
  await app.open('#/sandbox');
  await app.button('Add client').click();
  await app.type(1, 'SADD s a b c d e f g h', 'SPOP s 4', 'TIME');
  const replies = (await (await app.log(1)).textContent()) ?? '';
  expect(replies).toMatch(/4\) "[a-h]".*1\) "\d{10}"/);
  const link = await sharedLink(app);
  await expect(page.getByText('works only on this computer')).toBeVisible();
  await expectAccessible(page);
  await app.button('Close').click();
  await app.type(1, 'SET mine 1');

  await page.goto(`${link}。好玩吗?from=singlemessage`);
  await expect(page.getByText('Shared by someone else')).toBeVisible();
  await app.expectStep(3, 3);
  await expect(page.locator('.terminal')).toHaveCount(3);
  await expect(await app.log(1)).toHaveText(replies);
  await expectAccessible(page);
  await app.type(1, 'SET theirs 1');
  await page.reload();
  await expect(await app.log(1)).toContainText('SET theirs 1');

  await page.goto('#/sandbox');
  await expect(await app.log(1)).toContainText('SET mine 1');
  await page.goBack();
  await app.button('Continue in my sandbox').click();
  await expect(page).toHaveURL(/#\/sandbox$/);
  await expect(await app.log(1)).toContainText('SET theirs 1');
});

test('a shared lesson opens at its step, keeps a new one over a reload and stores nothing', async ({
  app,
  page,
}) => {
  await app.open(`#${encodeURIComponent(`/s/${sample('lesson')}`)}`);
  await app.expectStep(2, 3);
  await app.button('Back').click();
  await app.button('Back').click();
  await expect(page).toHaveURL(/\/0$/);
  await page.reload();
  await app.expectStep(0, 3);
  await app.next(3);
  await expect(app.guide).toContainText('EXEC runs the queue.');
  expect(await storedRecords(page)).toEqual([]);
  await app.button('Edit a copy').click();
  await expect(page).toHaveURL(/#\/studio\/draft\//);
  await expect(page).toHaveTitle(/排队/);
});

test('a built-in lesson needs only its ID and step, on a link and on the projector @desktop', async ({
  app,
  page,
  baseURL,
}) => {
  await app.open('?lang=en#/lesson/watch-abort/3');
  expect(await sharedLink(app)).toBe(`${baseURL}#/lesson/watch-abort/3`);
  await app.button('Close').click();
  await app.button('Present').click();
  await app.button('QR code').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText(`${baseURL}#/lesson/watch-abort/3`);
  await expect(dialog).toContainText('multi-exec --host');
  expect((await dialog.getByRole('img').boundingBox())?.height).toBeGreaterThan(700);
  await expectAccessible(page);
});

test('a scenario is shared by its ID, or whole in a link @desktop', async ({
  app,
  page,
  baseURL,
}) => {
  await app.open('#/lab/lost-update');
  expect(await sharedLink(app)).toBe(`${baseURL}#/lab/lost-update`);
  await app.button('Close').click();
  await page.goto(`#/s/${sample('scenario')}`);
  await expect(page.getByText('Shared by someone else')).toBeVisible();
  await app.button('Try every order').click();
  await app.button('Replay a shortest failing order').click();
  await expect(page.locator('.terminal').first()).toContainText(/get balance/i);
  const whole = await sharedLink(app);
  await page.getByLabel('Only the run on the stage').check();
  const link = page.getByRole('textbox', { name: 'Link' });
  await expect(link).not.toHaveValue(whole);
  const run = await link.inputValue();
  await app.button('Close').click();
  await page.goto(run);
  await expect(app.guide).toContainText('Someone recorded these steps');
});

test('each kind of bad link has its own message', async ({ app, page }) => {
  const whole = sample('watch-abort');
  for (const [payload, message] of [
    [whole.slice(0, -1), 'cut off'],
    [`${whole.slice(0, 40)}AAAA${whole.slice(44)}`, 'damaged'],
    [whole.replace('v1', 'v2'), 'newer version'],
    [await markdownPayload('a'.repeat(20_000_000)), 'more than 1 MB'],
    ['hello', 'not a multi-exec share link'],
  ]) {
    await app.page.goto(`#/s/${payload}`);
    await expect(page.getByRole('alert')).toContainText(message);
  }
  await expectAccessible(page);
});

test('a hostile lesson stays text, asks for nothing, and plays despite its problems', async ({
  app,
  page,
}) => {
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  const words = [
    'Look <img src="probe.png" onerror="document.title = 1"> <script>document.title = 1</script>',
    '![picture](probe.png) [press](javascript:void(0)) <iframe src="probe.html"></iframe>',
    '<style>@import "probe.css";</style>',
  ].join('\n\n');
  const markdown = lesson(words, '1> ECHO "<img src=probe.png>"\n<b>wrong</b>\n@nonsense');
  await app.open(`#/s/${await markdownPayload(markdown)}`);
  await expect(app.guide).toContainText('Look');
  await expect(
    page.locator('main').locator('img, iframe, script, style, a[href^=javascript]'),
  ).toHaveCount(0);
  await page.getByText('This lesson has 2 problems').click();
  await expect(page.locator('.shared-problems')).toContainText('<b>wrong</b>');
  await app.next();
  await expect(await app.log(1)).toContainText('"<img src=probe.png>"');
  await expect(page).toHaveTitle(/^From a friend/);
  expect(requests.filter((url) => url.includes('probe'))).toEqual([]);
  await expectAccessible(page);
});

test('a run too big for a link or a QR code is offered as a file @desktop', async ({
  app,
  page,
}) => {
  const value = noise(14_000);
  await app.open('#/sandbox');
  await app.type(1, `SET big ${value}`);
  await app.button('Share').click();
  await expect(page.getByText('too big for a link')).toBeVisible();
  const saved = page.waitForEvent('download');
  await app.button('Save as a file').click();
  expect(readFileSync(await (await saved).path(), 'utf8')).toBe(
    `<!-- multi-exec lesson 1 -->\n\n# Redis, step by step\n\n\`\`\`redis\n1> SET big ${value}\nOK\n\`\`\`\n`,
  );
  await expectAccessible(page);
  await app.button('Close').click();
  await app.button('Present').click();
  await app.button('QR code').click();
  await expect(page.getByRole('dialog')).toContainText('too long to scan');
});

test('the preview and both snippets show the chosen excerpt', async ({ app, page }) => {
  await app.open(`#/s/${sample('watch-abort')}`);
  await app.button('Share').click();
  await app.button('Embed').click();
  await page.getByLabel('From step').fill('2');
  await page.getByLabel('To step').fill('4');
  await expect(page.frameLocator('.share-preview').locator('.timeline-count')).toHaveText('2 / 4');
  await expectAccessible(page);
  await page.getByLabel('Language').selectOption('zh-CN');

  const snippets = [await copied(app, 'Copy script snippet'), await copied(app, 'Copy iframe')];
  for (const snippet of snippets) {
    const frame = await publish(page, snippet);
    await expect(frame.locator('.timeline-count')).toHaveText('2 / 4');
    await expect(frame.getByRole('button', { name: '下一步' })).toBeVisible();
  }
});

test('a plain run is embedded as a transcript that reads without JavaScript @desktop', async ({
  app,
  page,
}) => {
  await app.open('#/sandbox');
  await app.type(1, 'ECHO "</pre><b>{{ x }}"');
  await app.button('Share').click();
  await app.button('Embed').click();
  const frame = await publish(page, await copied(app, 'Copy script snippet'));
  await expect(page.locator('multi-exec pre')).toHaveText(
    '1> ECHO "</pre><b>{{ x }}" "</pre><b>{{ x }}"',
  );
  await frame.getByRole('button', { name: 'Next' }).click();
  await expect(frame.getByRole('log').first()).toContainText('"</pre><b>{{ x }}"');
});
