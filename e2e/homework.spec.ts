import type { Page } from '@playwright/test';
import { readPayload } from '../src/link/link.ts';
import { expectAccessible } from './accessibility.ts';
import { expect, Playground, test } from './playground.ts';
import { storedRecords } from './stored.ts';

// A touch screen gets a textarea in place of Monaco.
test.use({ hasTouch: true });

async function share(app: Playground, part: RegExp, address: RegExp) {
  await app.button('Share').click();
  await app.page.getByRole('radio', { name: part }).check();
  const box = app.page.getByRole('textbox', { name: 'Link' });
  await expect(box).toHaveValue(address);
  const link = await box.inputValue();
  await app.button('Close').click();
  return link;
}

const textOf = async (link: string) => JSON.stringify(await readPayload(link.split('/').at(-1)!));
const program = (page: Page) => page.getByRole('region', { name: 'Programs' }).getByRole('textbox');

test('a challenge goes out without its solution, and comes back judged', async ({
  app,
  browser,
}) => {
  await app.open('#/lesson/lucky-ticket');
  const handout = await share(app, /^Homework/, /#\/s\//);
  expect(await textOf(handout)).not.toMatch(/SET ticket 99|takes no snapshot/);

  await app.open(handout);
  await app.button('Show hint 1 of 2').click();
  await app.button('Show hint 2 of 2').click();
  await expect(app.guide).toContainText('Make ticket 99');
  await expect(app.button('Replay a solution')).toBeHidden();
  await app.type(2, 'SET ticket 99');
  const half = await share(app, /^My answer/, /#\/answer\//);
  await app.type(1, 'EXEC');
  const whole = await share(app, /^My answer/, /#\/answer\//);

  const teacher = new Playground(await browser.newPage());
  await teacher.open(half);
  await expect(teacher.guide).toContainText(/1 of \d hold/);
  await expect(teacher.guide).not.toContainText('Solved');
  await teacher.open(whole);
  await expect(teacher.guide).toContainText('Solved');
  await teacher.page.reload();
  await expect(teacher.guide).toContainText('Solved');
  await expect(teacher.page.getByText('Someone’s answer')).toBeVisible();
  await teacher.page.close();
});

test('an answer opens at its title on a phone, and a new reason is brought into view', async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await app.open('#/lesson/flash-sale');
  const sell = `EVAL "if redis.call('GET', KEYS[1]) ~= '0' then redis.call('DECR', KEYS[1]) end" 1 stock`;
  for (let run = 0; run < 3; run++) await app.type(1, sell);
  const reason = page.getByText('The script fails this case');
  await expect(reason).toBeInViewport();
  const link = await share(app, /^My answer/, /#\/answer\//);
  await page.goto('about:blank');
  await app.open(link);
  await expect(reason).toBeAttached();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  expect(await page.locator('.side').evaluate((side) => side.scrollTop)).toBe(0);
  await expect(page.getByRole('heading', { name: 'The flash sale' })).toBeInViewport();
});

test('an answer to a built-in challenge earns its reader nothing @desktop', async ({
  app,
  browser,
}) => {
  await app.open('#/lesson/lucky-ticket');
  await app.type(2, 'SET ticket 99');
  await app.type(1, 'EXEC');
  const link = await share(app, /^My answer/, /#\/answer\/\w+\/lesson\/lucky-ticket$/);
  const context = await browser.newContext();
  const teacher = new Playground(await context.newPage());
  await teacher.open(link);
  await expect(teacher.guide).toContainText('Solved');
  await expectAccessible(teacher.page);
  expect(await storedRecords(teacher.page)).toEqual([]);
  await context.close();
});

test('a scenario goes out without its solution, and comes back judged @desktop', async ({
  app,
  page,
}) => {
  await app.open('#/lab/lost-update');
  const handout = await share(app, /^Homework/, /#\/s\//);
  expect(await textOf(handout)).not.toContain('js solution');
  for (const [code, verdict] of [
    ["await redis.set('balance', 10);", /[1-9]\d* break/],
    ["await redis.incrby('balance', 10);", /Safe/],
  ] as const) {
    await page.goto('about:blank');
    await app.open(handout);
    await program(page).fill(code);
    await app.open(await share(app, /^My answer/, /#\/answer\//));
    await expect(page.getByText('Someone’s answer')).toBeVisible();
    await expect(page.getByRole('status')).toContainText(verdict);
  }
  await expect(page.getByRole('main')).toContainText('Solved');
});
