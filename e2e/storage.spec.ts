// Storage that is damaged, blocked, full or slow.

import { expect, test } from './playground.ts';
import { asksBeforeClosing, plant, storedRecords } from './stored.ts';

for (const [name, store] of [
  ['multi-exec-sandbox', 'sandbox'],
  ['multi-exec-history', 'versions'],
] as const) {
  for (const [run, message] of [
    [{ version: 9, runs: 'of the future' }, 'newer version'],
    [{ version: 1, runs: 'damaged' }, 'cannot be read'],
  ] as const) {
    test(`work in ${name} that is ${run.runs} is left alone @desktop`, async ({ app, page }) => {
      const indexedDB = [{ name, version: 1, stores: { [store]: { run } } }];
      await plant(page, { address: '#/sandbox', indexedDB });
      await expect(app.guide).toContainText(message);
      await app.type(1, 'SET a 1');
      await page.reload();
      await app.expectStep(1, 1);
      expect(await storedRecords(page)).toContainEqual({ key: 'run', value: run });
    });
  }
}

test('it works and says so when storage is blocked', async ({ app, page }) => {
  await page.addInitScript(() => {
    for (const name of ['indexedDB', 'localStorage']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Denied', 'SecurityError');
        },
      });
    }
  });
  await app.open('#/sandbox');
  await app.type(1, 'PING');
  await expect(await app.log(1)).toContainText('PONG');
  await expect(app.guide).toContainText('blocks storage');
  expect(await asksBeforeClosing(page)).toBe(true);
});

test('with storage full, the page asks before it closes @desktop', async ({ app, page }) => {
  await app.open('#/sandbox');
  await app.type(1, 'SET a 1');
  await expect.poll(() => asksBeforeClosing(page)).toBe(false);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = Storage.prototype.setItem = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await app.type(1, 'SET b 2');
  await expect(app.guide).toContainText('storage is full');
  expect(await asksBeforeClosing(page)).toBe(true);
});

test('with storage slow, the page works, asks before it closes, and loses nothing @desktop', async ({
  app,
  page,
  context,
}) => {
  await app.open('#/sandbox');
  await app.type(1, 'SET a 1');
  const hog = await context.newPage();
  await hog.goto('icon.svg');
  await hog.evaluate(async () => {
    const opening = indexedDB.open('multi-exec-history');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const store = opening.result.transaction('versions', 'readwrite').objectStore('versions');
    const hold = () => void (store.count().onsuccess = hold);
    hold();
  });
  await app.type(1, 'SET b 2');
  await expect(app.guide).toContainText('has not answered');
  expect(await asksBeforeClosing(page)).toBe(true);
  await page.close();
  await hog.close();
  const again = await context.newPage();
  await again.goto('#/sandbox');
  await expect(again.getByRole('log').first()).toContainText(/SET a 1.*SET b 2/);
});

test('lasting storage is asked for once there is work, and the page says how it stands @desktop', async ({
  app,
  page,
}) => {
  await page.addInitScript(() => {
    let granted = false;
    navigator.storage.persisted = async () => granted;
    navigator.storage.persist = async () => (granted = true);
  });
  await page.goto('#/course');
  await expect(page.getByRole('main')).toContainText('Safari does after a week');
  await app.open('#/sandbox');
  await app.type(1, 'SET a 1');
  await page.goto('#/course');
  await expect(page.getByRole('main')).toContainText('has agreed to keep it');
});
