import { readFile } from 'node:fs/promises';
import { expect, test } from './playground.ts';

const jsonFile = (content: string) => ({
  name: 'progress.json',
  mimeType: 'application/json',
  buffer: Buffer.from(content),
});

test('a challenge shows which conditions hold, forgives a typo, and counts as done', async ({
  app,
  page,
}) => {
  await app.open('#/lesson/leave-no-trace');
  await expect(app.guide).toContainText('0 of 3 hold');
  await app.type(2, 'INCRR price', 'INCR price', 'DECR price');
  await expect(app.guide).toContainText('1 of 3 hold');
  await app.type(1, 'EXEC');
  await expect(app.guide).toContainText('Solved!');
  await page.locator('.crumb').click();
  await expect(page.getByRole('link', { name: /Leave no trace.*\(done\)/ })).toBeVisible();
});

test('hints come one at a time, then a solution, which earns nothing', async ({ app, page }) => {
  await app.open('#/lesson/leave-no-trace');
  await app.button('Show hint 1 of 2').click();
  await expect(page.locator('.hints .notice')).toHaveCount(1);
  await app.button('Show hint 2 of 2').click();
  await app.button('Replay a solution').click();
  await app.next(2);
  await expect(app.guide).toContainText('That meets the goal.');
  await page.locator('.crumb').click();
  await expect(page.getByText(/Challenges 0 \//)).toBeVisible();
});

test('a returning visitor continues where they stopped, and can carry progress in a file', async ({
  app,
  page,
  browser,
  baseURL,
}) => {
  await app.open('#/lesson/transfer/999');
  await expect(page.locator('.closing')).toBeVisible();
  await app.open('#/lesson/discard/2');
  await app.expectStep(2);
  await page.goto('./');
  await expect(page.getByRole('link', { name: /^Continue/ })).toHaveAttribute(
    'href',
    '#/lesson/discard/2',
  );
  const downloading = page.waitForEvent('download');
  await app.button('Export progress').click();
  const exported = await readFile(await (await downloading).path(), 'utf8');
  expect(JSON.parse(exported)).toMatchObject({
    version: 2,
    done: ['transfer'],
    last: { id: 'discard', step: 2 },
  });

  const other = await browser.newPage({ baseURL });
  await other.goto('?lang=en#/course');
  const file = other.locator('input[type=file]');
  await file.setInputFiles(jsonFile('{"version":3}'));
  await expect(other.getByRole('alert')).toContainText('newer version');
  await file.setInputFiles(jsonFile('hello'));
  await expect(other.getByRole('alert')).toContainText('not a multi-exec progress file');
  await file.setInputFiles(jsonFile(`\ufeff${exported.replaceAll('\n', '\r\n')}`));
  await expect(other.getByText('Lessons 1 / 19')).toBeVisible();
  await other.close();
});

test('progress that cannot be read is left as it is', async ({ app, page }) => {
  await page.goto('icon.svg');
  await page.evaluate(() => localStorage.setItem('multi-exec:progress', '{"version":7,"stars":3}'));
  await app.open('./#/lesson/transfer/999');
  await page.locator('.crumb').click();
  await expect(page.getByRole('status')).toContainText('newer version');
  expect(await page.evaluate(() => localStorage.getItem('multi-exec:progress'))).toBe(
    '{"version":7,"stars":3}',
  );
});

test('no words describe a moment other than the one on the stage', async ({ app }) => {
  await app.open('#/lesson/lucky-ticket');
  await expect(app.guide).toContainText('has already queued');
  await app.button('Back').click();
  await expect(app.guide).toContainText('The challenge begins after step 2.');
  await expect(app.guide).not.toContainText('has already queued');

  await app.open('#/lesson/lock/999');
  await app.type(1, 'DEL lock');
  await expect(app.guide).toContainText(/The lesson ended with:.*while client 2 holds/);
  await app.button(/^Return to the lesson/).click();
  await app.button('Back').click();
  await app.expectStep(6);
  await app.type(1, 'SETNX lock mine');
  await expect(app.guide).toContainText('You have left');
  await expect(app.guide).not.toContainText('holds the lock');
});
