// Nothing that a person did is lost.

import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { expectAccessible } from './accessibility.ts';
import { expect, Playground, test } from './playground.ts';

const SEVEN = Array.from({ length: 7 }, (_, step) => `SET k${step + 1} v`);

const rows = (page: Page) => page.getByRole('main').getByRole('listitem');

async function press(app: Playground, name: string, times: number) {
  for (let pressed = 0; pressed < times; pressed++) await app.button(name).click();
}

/** Restores the only version that has this text. */
async function restore(page: Page, text: string) {
  await page.goto('#/history');
  await page.getByRole('searchbox').fill(text);
  await expect(rows(page)).toHaveCount(1);
  await rows(page).getByRole('button', { name: 'Restore' }).click();
}

test.describe('the sandbox', () => {
  test.beforeEach(({ app }) => app.open('#/sandbox'));

  test('offers back the long run, not the typo typed over it @desktop', async ({ app, page }) => {
    await app.type(1, ...SEVEN);
    await press(app, 'Undo', 5);
    await app.expectStep(2, 7);
    await app.type(1, 'GTE typo');
    await app.button('Undo').click();
    await app.expectStep(2, 3);
    await app.type(1, 'GET again');
    await app.button('Restore the run').click();
    await app.expectStep(7, 7);
    for (const text of ['GTE typo', 'GET again']) {
      await restore(page, text);
      await expect(await app.log(1)).toContainText(new RegExp(`k2 vOK\\S+> ${text}`));
    }
  });

  test('keeps steps that were typed over, through a reset and a reload', async ({ app, page }) => {
    await app.type(1, ...SEVEN.slice(0, 3));
    await press(app, 'Undo', 2);
    await app.expectStep(1, 3);
    await app.type(1, 'SET other v');
    await app.button('Reset').click();
    await app.expectStep(0, 0);
    await page.reload();
    await page.getByRole('link', { name: 'Earlier versions' }).click();
    await expect(rows(page)).toHaveCount(2);
    await expectAccessible(page);
    await restore(page, 'k3');
    await app.expectStep(3, 3);
    await page.reload();
    await expect(await app.log(1)).toContainText('SET k3 v');
  });

  test('cannot undo its way into a run that was erased @desktop', async ({ app, page }) => {
    for (const line of ['SET first 1', 'SET secret 1']) {
      await app.type(1, line);
      await app.button('Reset').click();
      await app.expectStep(0, 0);
    }
    await app.type(1, 'SET secret 2');
    await page.goto('#/history');
    for (const left of [2, 1]) {
      await rows(page).filter({ hasText: 'secret' }).first().getByText('Erase').click();
      await app.button('Erase for good').click();
      await expect(rows(page)).toHaveCount(left);
    }
    await page.goBack();
    await app.expectStep(0, 0);
    await app.button('Undo').click();
    await expect(await app.log(1)).toContainText('SET first 1');
  });

  test('undoes a reset into its own run, not another tab’s @desktop', async ({
    app,
    page,
    context,
  }) => {
    await app.type(1, 'SET both 1');
    const other = new Playground(await context.newPage());
    await other.open('#/sandbox');
    await app.type(1, 'SET mine 1');
    await other.type(1, 'SET theirs 1');
    await app.button('Reset').click();
    await app.expectStep(0, 0);
    await page.reload();
    await app.button('Undo').click();
    await expect(await app.log(1)).toContainText('SET mine 1');
    await other.type(1, 'SET later 1');
    await page.getByRole('link', { name: 'Turn this run into a lesson' }).click();
    await app.expectStep(0, 2);
  });

  test('scrolls a terminal with PageUp @desktop', async ({ app }) => {
    await app.type(1, '60 INCR n');
    await app.expectStep(60, 60);
    const last = (await app.log(1)).getByText('(integer) 60');
    await expect(last).toBeInViewport();
    await (await app.input(1)).press('PageUp');
    await expect(last).not.toBeInViewport();
    await app.expectStep(60, 60);
  });

  test('keeps the runs of two tabs, whichever is reset @desktop', async ({
    app,
    page,
    context,
  }) => {
    const other = new Playground(await context.newPage());
    await other.open('#/sandbox');
    await app.type(1, 'SET first 1');
    await other.type(1, 'SET second 1');
    await other.button('Reset').click();
    await other.expectStep(0, 0);
    await page.reload();
    await expect(await app.log(1)).toContainText('SET first 1');
    await restore(page, 'second');
    await expect(await app.log(1)).toContainText('SET second 1');
  });

  test('goes on saving while another tab only watches a TTL @desktop', async ({
    app,
    page,
    context,
  }) => {
    await app.type(1, 'SET lock A PX 4000');
    const onlooker = new Playground(await context.newPage());
    await onlooker.open('#/sandbox');
    await app.type(1, 'SET before 1');
    await expect(await onlooker.server()).toContainText('expired');
    await app.type(1, 'SET after 1');
    await page.reload();
    await expect(await app.log(1)).toContainText(/before.*after/);
    const third = new Playground(await context.newPage());
    await third.open('#/sandbox');
    await expect(await third.log(1)).toContainText(/before.*after/);
  });

  test('brings back neither an expired lock nor an ended wait @desktop', async ({ app, page }) => {
    await app.type(1, 'SET lock A NX PX 1500');
    await app.type(2, 'BLPOP q 2');
    await expect(await app.log(2)).toContainText('(nil)');
    // A clock that stands still cannot end them a second time.
    await page.addInitScript(() => (performance.now = () => 0));
    await page.reload();
    await expect(await app.log(2)).toContainText('(nil)');
    await app.type(1, 'EXISTS lock');
    await expect(await app.log(1)).toContainText('(integer) 0');
  });
});

test.describe('a lesson', () => {
  test('keeps a half-solved challenge through the map, the solution and a restart', async ({
    app,
    page,
  }) => {
    const expectAttempt = async () => expect(await app.log(2)).toContainText('INCRBY price 7');
    await app.open('#/lesson/leave-no-trace');
    await app.type(2, 'INCRBY price 7');
    await page.locator('.crumb').click();
    await page.getByRole('link', { name: /^Continue/ }).click();
    await expectAttempt();
    await app.button('Show hint 1 of 2').click();
    await app.button('Show hint 2 of 2').click();
    await app.button('Replay a solution').click();
    await expect(await app.log(2)).toBeEmpty();
    await page.reload();
    await app.button('Back to my attempt').click();
    await expectAttempt();
    await app.button('Restart').click();
    await expect(await app.log(2)).toBeEmpty();
    await restore(page, 'price 7');
    await expect(app.guide).toContainText('1 of 3 hold');
    await expectAttempt();
  });

  test('does not bring an erased attempt back with the Back button @desktop', async ({
    app,
    page,
  }) => {
    await app.open('#/lesson/leave-no-trace');
    await app.type(2, 'INCRBY price 7');
    await page.goto('#/history');
    await app.button('Erase').click();
    await app.button('Erase for good').click();
    await page.goBack();
    await expect(app.guide).toContainText('0 of');
    await expect(await app.log(2)).toBeEmpty();
  });

  test('opens from the list at its step, and keeps a detour @desktop', async ({ app, page }) => {
    await app.open('#/lesson/discard/2');
    await app.type(2, 'ECHO my-detour');
    await app.button(/^Return to the lesson/).click();
    await app.open('#/lesson/transfer/1');
    await page.locator('.crumb').click();
    await page.locator('a[href^="#/lesson/discard"]').click();
    await app.expectStep(2);
    await restore(page, 'my-detour');
    await expect(app.guide).toContainText('Detour');
    await expect(await app.log(2)).toContainText('"my-detour"');
  });

  test('keeps a what-if’s marks over a reload, and loses them on return @desktop', async ({
    app,
    page,
  }) => {
    await app.open('#/lesson/isolation/999');
    const chip = (await app.timeline()).getByRole('button', { name: /^\d+ SET.*Client 2/i });
    const marks = page.locator('.chip:has(.chip-changed)');
    await chip.focus();
    await expect(async () => {
      await page.keyboard.press('Shift+ArrowRight');
      await expect(marks).not.toHaveCount(0, { timeout: 500 });
    }).toPass();
    const marked = await marks.allTextContents();
    await page.reload();
    await expect(marks).toHaveText(marked);
    await app.button(/^Return to the lesson/).click();
    await expect(app.guide).not.toContainText('What if?');
    await expect(marks).toHaveCount(0);
  });
});

test.describe('the studio @desktop', () => {
  // A touch screen gets a textarea in place of Monaco.
  test.use({ hasTouch: true });
  const editor = (page: Page) => page.getByRole('textbox', { name: 'Lesson text' });
  const lesson = (steps: string) => `# Mine\n\n\`\`\`redis\n${steps}\n\`\`\`\n`;

  test('keeps a draft that was pasted over or typed over', async ({ page }) => {
    await page.goto('#/studio');
    await editor(page).fill(lesson('1> SET old 1'));
    await editor(page).fill(lesson('1> SET old 1\n1> SET newer 2'));
    await editor(page).fill(lesson('1> SET old 1'));
    await editor(page).evaluate((box: HTMLTextAreaElement) =>
      box.setSelectionRange(box.value.indexOf('1>'), box.value.lastIndexOf('\n```')),
    );
    await page.keyboard.type('1> PING');
    await page.goto('about:blank');
    await restore(page, 'newer');
    await expect(editor(page)).toHaveValue(lesson('1> SET old 1\n1> SET newer 2'));
    await restore(page, 'PING');
    await expect(editor(page)).toHaveValue(lesson('1> PING'));
  });

  test('erases a draft only after a second, separate press', async ({ app, page }) => {
    await page.goto('#/studio');
    await editor(page).fill(lesson('1> SET precious 1'));
    await app.button('Drafts').click();
    await app.button('Delete: Mine').click();
    await app.button('Erase').dblclick();
    await expect(app.button('Restore: Mine')).toBeAttached();
    await page.reload();
    await app.button('Drafts').click();
    await page.getByText('Deleted drafts (1)').click();
    await app.button('Erase').click();
    await app.button('Erase for good').click();
    await page.goto('#/history');
    await expect(page.getByText('Nothing yet.')).toBeVisible();
  });

  test('keeps a pasted article’s mends when a line is added above them', async ({ app, page }) => {
    const article = 'redis> SET a 1\nOK\nredis> GET a\n"2"\n';
    const box = page.getByRole('textbox', { name: 'Article or transcript' });
    const report = page.getByRole('region', { name: 'Report' });
    await page.goto('#/studio/paste');
    await box.fill(article);
    await app.button('Use the engine’s reply').click();
    await expect(report).toContainText('Line 4');
    await box.fill(`Some words.\n${article}`);
    await expect(report).toContainText('Line 5');
    await expect(app.button('Use the engine’s reply')).toBeHidden();
  });
});

test.describe('a file @desktop', () => {
  test.use({ hasTouch: true });
  const program = (page: Page) =>
    page.getByRole('region', { name: 'Programs' }).getByRole('textbox');

  test('that is damaged gives what it can, and says so', async ({ page }) => {
    const run = { kind: 'detour', title: '', seed: 1, time: 1, position: 1, clients: 2 };
    const versions = ['1> PING\n', 5, '1> SET "open\n'].map((transcript, saved) => ({
      id: `${saved}`,
      work: `run/${saved}`,
      saved,
      content: { ...run, transcript },
    }));
    const buffer = Buffer.from(JSON.stringify({ version: 2, done: [], versions }));
    await page.goto('#/history');
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'a', mimeType: 'text/plain', buffer });
    await expect(page.getByRole('alert')).toContainText('are damaged');
    await expect(rows(page)).toContainText([/cannot be replayed/, /PING.*Open in the sandbox/]);
  });

  for (const [address, name] of [
    ['#/course', 'progress'],
    ['#/history', 'history'],
  ] as const) {
    test(`of ${name} carries the lab to another browser`, async ({
      app,
      page,
      browser,
      baseURL,
    }) => {
      await app.open('#/lab/lost-update');
      await program(page).fill("await redis.incrby('balance', 10);");
      await app.button('Try every order').click();
      await expect(page.getByRole('status')).toContainText('Safe');
      await page.goto(address);
      const downloading = page.waitForEvent('download');
      await app.button(`Export ${name}`).click();
      const buffer = await readFile(await (await downloading).path());

      const other = await browser.newPage({ baseURL });
      await other.goto(address);
      await other
        .locator('input[type=file]')
        .setInputFiles({ name, mimeType: 'text/plain', buffer });
      await expect(other.getByText('is here now')).toBeInViewport();
      await other.goto('#/lab');
      await expect(other.getByRole('main')).toContainText('Solved');
      await other.goto('#/lab/lost-update');
      await expect(program(other)).toHaveValue("await redis.incrby('balance', 10);");
      await other.close();
    });
  }
});
