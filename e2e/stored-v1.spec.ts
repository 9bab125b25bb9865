// What release 1.0 stored must open whole for ever. Mend the code, never a fixture.

import { readdirSync, readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect, test, type Playground } from './playground.ts';
import {
  expectPlace,
  expectWhole,
  plant,
  reloadOnceSaved,
  scrubber,
  withStep,
  type Profile,
  type Shown,
} from './stored.ts';

const FOLDER = new URL('../fixtures/stored/v1/', import.meta.url);
const file = (name: string) => readFileSync(new URL(name, FOLDER), 'utf8');
const fixture = <Seen = Shown>(name: string): Profile & { shown: Seen } =>
  JSON.parse(file(`${name}.json`));

// A touch screen gets textareas in place of Monaco: they hold the whole text, and load at once.
test.use({ hasTouch: true });

const main = (page: Page) => page.getByRole('main');
const program = (page: Page) => page.getByRole('region', { name: 'Programs' }).getByRole('textbox');
const clients = (page: Page) => page.getByRole('combobox', { name: 'Clients' });
const mover = (page: Page, client: number) =>
  page.getByRole('group', { name: 'Who goes now?' }).getByRole('button', {
    name: new RegExp(`^Client ${client}`),
  });

async function chooseFile(page: Page, name: string) {
  const buffer = Buffer.from(file(name));
  await page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer });
}

test.describe('the sandbox of 1.0 @desktop', () => {
  interface Sandbox {
    current: number;
    runs: Shown[];
  }

  /** Undoes into the first run, redoes through them all, and comes back to the current one's end. */
  async function expectRuns(app: Playground, { current, runs }: Sandbox) {
    const { page } = app;
    async function undoInto(run: Shown) {
      await scrubber(page).fill('0');
      await app.button('Undo').click();
      await expectPlace(page, run);
    }

    await expectPlace(page, runs[current]!);
    for (const run of runs.slice(0, current).toReversed()) await undoInto(run);
    for (const [index, run] of runs.entries()) {
      if (index > 0) await app.button('Redo').click();
      await expectWhole(page, run);
    }
    await expect(app.button('Redo')).toBeDisabled();
    for (const run of runs.slice(current, -1).toReversed()) await undoInto(atEnd(run));
  }

  const atEnd = (run: Shown): Shown => ({ ...run, step: run.steps });

  test('paused in mid-run, with runs before and after', async ({ app, page }) => {
    const { shown, ...profile } = fixture<Sandbox>('sandbox-paused');
    const run = shown.runs[shown.current]!;
    await plant(page, profile);
    await expectPlace(page, run);
    await page.reload();
    await expect(app.button('Resume clock')).toBeVisible();
    await expectRuns(app, shown);
    // Two of its 11 commands were a pipeline.
    await expect(await app.terminal(1)).toContainText('10 round trips');

    await app.type(3, 'ECHO one-more');
    await reloadOnceSaved(page, 'one-more');
    const longer = withStep(run, 3, ['> ECHO one-more', '"one-more"']);
    await expectRuns(app, { ...shown, runs: shown.runs.map(atEnd).with(shown.current, longer) });
  });

  test('running, inside a transaction', async ({ app, page }) => {
    const { shown, ...profile } = fixture<Sandbox>('sandbox-running');
    await plant(page, profile);
    await expect(app.button('Pause clock')).toBeVisible();
    await page.reload();
    await expect(app.button('Pause clock')).toBeVisible();
    await expectRuns(app, shown);

    await app.type(1, 'EXEC');
    await reloadOnceSaved(page, 'EXEC');
    const longer = withStep(shown.runs[1]!, 1, ['(TX)> EXEC', '1) (integer) 1']);
    await expectRuns(app, { ...shown, runs: shown.runs.with(1, longer) });
  });
});

test.describe('the progress of 1.0 @desktop', () => {
  const DONE = ['transfer', 'discard', 'leave-no-trace'];

  async function expectDone(page: Page, ids: string[]) {
    const done = page.getByRole('link', { name: '(done)' });
    const addresses = () =>
      done.evaluateAll((links) => links.map((link) => link.getAttribute('href')!));
    await expect
      .poll(async () => (await addresses()).toSorted())
      .toEqual(ids.map((id) => `#/lesson/${id}`).toSorted());
  }

  async function expectKept(page: Page) {
    await expectDone(page, DONE);
    await page.reload();
    await expectDone(page, DONE);
    await page.getByRole('link', { name: /^Continue/ }).click();
    await expect(page).toHaveURL(/#\/lesson\/watch-abort\/3$/);

    await page.goto('./#/lesson/isolation/999');
    await expect(page.getByRole('button', { name: 'Next', exact: true })).toBeDisabled();
    await page.goto('./#/course');
    await reloadOnceSaved(page, 'isolation');
    await expectDone(page, [...DONE, 'isolation']);
  }

  test('in the browser', async ({ app: { page } }) => {
    await plant(page, fixture('progress'));
    await expectKept(page);
  });

  test('in an exported file', async ({ app: { page } }) => {
    await page.goto('#/course');
    await chooseFile(page, 'multi-exec-progress.json');
    await expectKept(page);
  });
});

test('the settings of 1.0 @desktop', async ({ app, page }) => {
  async function expectSettings(speed: string) {
    await expect(page.getByRole('combobox', { name: '速度' })).toHaveValue(speed);
    await app.button('菜单').click();
    await expect(page.getByRole('combobox', { name: '外观' })).toHaveValue('dark');
    await expect(page.getByRole('checkbox', { name: '解释出人意料的回复' })).not.toBeChecked();
    await expect(page.getByRole('checkbox', { name: '启用字母和数字快捷键' })).not.toBeChecked();
    await app.button('关闭').click();
    await app.button('演示').click();
    await expect(app.button('A+ 放大字号')).toBeDisabled();
    await app.button('退出演示').click();
  }

  await plant(page, fixture('settings'));
  await expectSettings('2');
  await page.reload();
  await expectSettings('2');
  await page.getByRole('combobox', { name: '速度' }).selectOption('0.5');
  await reloadOnceSaved(page, '0.5');
  await expectSettings('0.5');
});

test('the drafts of 1.0 @desktop', async ({ app, page }) => {
  const { shown, ...profile } = fixture('drafts');
  const texts = Object.values(profile.localStorage!).map((json): string => JSON.parse(json).text);
  const textOf = (title: string) => texts.find((text) => text.includes(title))!;
  const editor = page.getByRole('textbox', { name: 'Lesson text' });
  const report = page.getByRole('region', { name: 'Report' });

  async function open(title: string) {
    await app.button('Drafts').click();
    await page.getByRole('button', { name: new RegExp(`^${title}`) }).click();
  }

  async function expectLessons(...titles: string[]) {
    for (const title of titles) {
      await open(title);
      await expect(editor).toHaveValue(textOf(title));
    }
  }

  async function expectArticle() {
    await expect(page.getByRole('textbox', { name: 'Article or transcript' })).toHaveValue(
      textOf('为什么'),
    );
    // One mend set the stock up and one took the engine's reply, so only the third is left.
    await expect(report.getByRole('definition')).toHaveText(['"bye"', '"hello"']);
    await expect(report).toContainText(/Line 17.*Use the engine’s reply.*Line 6.*SET stock 5/);
    await expectWhole(page, shown);
  }

  await plant(page, profile);
  await expectArticle();
  await page.reload();
  await expectArticle();
  await expectLessons('Every fence', '我的草稿');

  const edited = `${textOf('我的草稿')}\none-more\n`;
  await editor.fill(edited);
  await reloadOnceSaved(page, 'one-more');
  await expect(editor).toHaveValue(edited);
  await app.button('Drafts').click();
  await page.getByText(/^Deleted drafts/).click();
  await app.button('Restore: Thrown away').click();
  await app.button('Restore: My lesson').click();
  await app.button('Close').click();
  await expectLessons('Thrown away', 'My lesson', 'Every fence');
  await open('为什么');
  await expectArticle();
});

test('the lab work of 1.0 @desktop', async ({ page }) => {
  const profile = fixture('lab');
  const work = JSON.parse(profile.localStorage!['multi-exec:lab:lost-update']!);
  const [current, first, second] = [work.programs, ...work.shelved].map(
    ([{ text }]): string => text,
  );

  async function expectWork(latest: string) {
    const card = (name: string) =>
      page.getByRole('listitem').filter({ has: page.getByRole('heading', { name }) });
    await page.goto('./#/lab');
    await expect(card('The lost update')).toContainText('Solved');
    await expect(card('Is MULTI enough?')).toContainText('Race found');
    await page.goto('./#/lab/lost-update');
    await expect(clients(page)).toHaveValue('3');
    await expect(program(page)).toHaveValue(latest);
    for (const text of [second!, first!, latest]) {
      await page.getByRole('link', { name: 'Earlier versions' }).click();
      await page.getByRole('searchbox').fill(text.split('\n').at(-1)!);
      const versions = main(page).getByRole('listitem');
      await expect(versions).toHaveCount(1);
      await versions.getByRole('button', { name: 'Restore' }).click();
      await expect(program(page)).toHaveValue(text);
    }
    await expect(mover(page, 3)).toContainText('INCRBY balance 10');
  }

  await plant(page, profile);
  await expect(main(page)).toContainText('Solved');
  await page.reload();
  await expectWork(current!);
  await program(page).fill(`${current} // one-more`);
  await reloadOnceSaved(page, 'one-more');
  await expectWork(`${current} // one-more`);
});

test.describe('a history entry of 1.0 @desktop', () => {
  async function expectEntry(page: Page, name: string) {
    const { shown, ...profile } = fixture(`history/${name}`);
    await plant(page, profile);
    await expectPlace(page, shown);
    await page.reload();
    await expectPlace(page, shown);
    await expectWhole(page, shown);
    return shown;
  }

  async function expectKept(page: Page, run: Shown) {
    await expectPlace(page, run);
    await page.reload();
    await expectPlace(page, run);
    await expectWhole(page, run);
  }

  test('a detour', async ({ app, page }) => {
    const run = await expectEntry(page, 'detour');
    await app.type(2, 'MGET money raw');
    const replies = ['1) "\\xe4\\xb8\\x80\\xe7\\x99\\xbe" 一百', '2) "\\x00\\xff"'];
    await expectKept(page, withStep(run, 2, ['> MGET money raw', ...replies]));
    await app.button('Return to the lesson, step 3').click();
    await expectPlace(page, { step: 3, steps: 17 });
  });

  test('a what-if', async ({ app, page }) => {
    const run = await expectEntry(page, 'what-if');
    await expect(main(page)).toContainText('What if?');
    await app.type(2, 'GET out');
    await expectKept(page, withStep(run, 2, ['> GET out', '"20"']));
  });

  test('an attempt at a challenge', async ({ app, page }) => {
    const run = await expectEntry(page, 'attempt');
    await expect(main(page)).toContainText('1 of 3 hold');
    await app.type(1, 'EXEC');
    await expectKept(page, withStep(run, 1, ['(TX)> EXEC', '(nil)']));
    await expect(main(page)).toContainText('Solved');
  });

  test('a lab order with faults', async ({ app, page }) => {
    const run = await expectEntry(page, 'lab-order');
    await expect(main(page)).toContainText('This order breaks the condition');
    await scrubber(page).fill('2');
    await expect(app.button('Expire lock')).toBeVisible();
    await expectKept(page, { ...run, step: 2 });
  });

  test('a lab order of edited code', async ({ app: { page } }) => {
    const run = await expectEntry(page, 'lab-order-edited');
    await expect(mover(page, 1)).toContainText('finished');
    await mover(page, 2).click();
    await expectKept(page, withStep(run, 2, ['> SET balance 0元3元2', 'OK']));
  });

  test('a scenario handed to the lab, with work on it', async ({ app: { page } }) => {
    const run = await expectEntry(page, 'handed-scenario');
    await mover(page, 1).click();
    await expectKept(page, withStep(run, 1, ['> GET seats', '"1"']));
    await page.getByRole('button', { name: 'Client 3', exact: true }).click();
    await expect(program(page)).toHaveValue(/^await redis\.append\('场次', '加场'\);\nreturn/);
  });
});

test('the links of 1.0 @desktop', async ({ app: { page } }) => {
  const names = readdirSync(new URL('links/', FOLDER));
  expect(names).toHaveLength(10);
  for (const name of names) {
    await test.step(name, async () => {
      const { address, shown } = fixture(`links/${name.replace('.json', '')}`);
      // By way of another page, so that nothing is left of the link before.
      await page.goto('./#/course');
      await expect(scrubber(page)).toBeHidden();
      await page.goto(`./${address}`);
      await expectPlace(page, shown);
      await expectWhole(page, shown);
    });
  }
});

test.describe('a file of 1.0 @desktop', () => {
  async function openInStudio(page: Page, name: string) {
    await page.goto('#/studio');
    await chooseFile(page, name);
    await expect(page.getByRole('textbox', { name: 'Lesson text' })).toHaveValue(file(name));
    await expect(page).toHaveTitle(/^Every/);
    await expect(page.getByRole('region', { name: 'Problems' })).toContainText('No problems');
  }

  test('a lesson with every part and every fact', async ({ app, page }) => {
    await openInStudio(page, 'lesson.md');
    await app.button('Share').click();
    const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
    await app.button('Close').click();
    await page.goto(link);
    await expect(page.getByText('Shared by someone else')).toBeVisible();

    await scrubber(page).fill('0');
    await expect(main(page)).toContainText(
      '& 中 entities and <b>HTML that stays text</b>. 中文换行不加空格。',
    );
    await expect(page.getByRole('cell', { name: '一百' })).toBeVisible();
    await expect(page.getByRole('link', { name: 'A picture' })).toBeVisible();
    await expect(main(page)).not.toContainText(/李老师|is skipped/);
    await scrubber(page).fill('6');
    await app.button('(error) …').click();
    await expect(main(page)).toContainText('HSET takes several fields.');
    await scrubber(page).fill('24');
    await expect(main(page)).toContainText('jedis.incr("views");');
    await expect(main(page)).toContainText('ioredis');
    await expect(app.button(/^Run \d+ clients/)).toBeVisible();

    const { held, shown }: { held: number[]; shown: Shown } = JSON.parse(
      file('lesson-solution.json'),
    );
    await scrubber(page).fill('25');
    await app.button('Show hint 1 of 2').click();
    await app.button('Show hint 2 of 2').click();
    await expect(main(page)).toContainText(/Start with WATCH\..*第二条提示。/);
    await app.button('Replay a solution').click();
    await expectPlace(page, { step: 25, steps: 25 + held.length });
    for (const [index, count] of held.entries()) {
      await page.keyboard.press('PageDown');
      await expect(scrubber(page)).toHaveValue(String(26 + index));
      await expect(page.getByRole('img', { name: 'Holds', exact: true })).toHaveCount(count);
    }
    await expectWhole(page, shown);
    await expect(main(page)).toContainText('this is the closing');
  });

  test('a scenario with every fence', async ({ app, page }) => {
    const { shown } = fixture('links/own-scenario');
    await openInStudio(page, 'scenario.md');
    await app.button('Open in the lab').click();
    await expectPlace(page, shown);
    await expectWhole(page, shown);
    await expect(main(page)).toContainText('Not true: No seat is sold twice.');
    await app.button('Try every order').click();
    await expect(page.getByRole('status')).toContainText('4,912 orders, 1,296 break');

    await app.button('Show hint 1 of 2').click();
    await app.button('Show hint 2 of 2').click();
    await expect(main(page)).toContainText(/What if the lock expires\?.*一个脚本不会被打断。/);
    await app.button('Show a solution').click();
    await app.button('Put it in the editor').click();
    await expect(mover(page, 1)).toContainText('EVAL');
    await app.button('Try every order').click();
    await expect(page.getByRole('status')).toContainText('Safe');
    await expect(main(page)).toContainText('A lock with an expiry is only a lease.');
  });
});
