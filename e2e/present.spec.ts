import type { Page } from '@playwright/test';
import { expectAccessible } from './accessibility.ts';
import { expect, test } from './playground.ts';

for (const [width, height, smallest] of [
  [1280, 720, 21],
  [1920, 1080, 32],
] as const) {
  test(`one key presents at ${width}×${height} @desktop`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    await app.open('#/lesson/watch-abort/9');
    await page.keyboard.press('p');
    await expect(app.button('Exit the presentation')).toBeVisible();
    await expect(page.getByRole('navigation')).toHaveCount(0);
    const typeSize = async () =>
      (await app.log(1)).evaluate((log) => parseFloat(getComputedStyle(log).fontSize));
    expect(await typeSize()).toBeGreaterThan(smallest);

    await (await app.input(2)).focus();
    await page.keyboard.press('PageDown');
    await page.getByRole('button', { name: '(nil)' }).click();
    await expect(page.locator('[data-verdict], .doom')).toHaveCount(0);
    await app.button('Reveal').click();
    await expect(page.locator('[data-verdict="right"]')).toContainText('(nil)');
    for (const part of [
      page.locator('.doom'),
      await app.input(1),
      await app.input(2),
      app.button('Next'),
    ])
      await expect(part).toBeInViewport();
    await expectAccessible(page);

    const before = await typeSize();
    await page.keyboard.press('+');
    await expect.poll(typeSize).toBeGreaterThan(before);
    await app.type(2, 'GET out');
    await expect(await app.log(2)).toContainText('"10"');
    await app.button('Exit the presentation').click();
    await expect(page.getByRole('navigation')).toBeVisible();
  });
}

/** A part that is missing counts too, so that renaming one cannot leave it unchecked. */
const cutOff = (page: Page) =>
  page.evaluate(() =>
    ['.stage-frame', '.side', '.server-body'].filter((selector) => {
      const part = document.querySelector(selector);
      return !part || part.scrollHeight > part.clientHeight + 1;
    }),
  );

test('nothing is cut off, also in the largest type @desktop', async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await app.open('#/lesson/queue-error/3');
  await page.keyboard.press('p');
  await page.locator('.option').first().click();
  await app.button('Reveal').click();
  await expect(page.locator('.feedback')).toContainText('Not quite');
  for (let size = 0; size < 5; size++) {
    await expect.poll(() => cutOff(page)).toEqual([]);
    await expect((await app.log(1)).locator('[data-latest]')).toBeInViewport({ ratio: 0.98 });
    await page.keyboard.press('+');
  }
});

test('the lab’s code is enlarged, with its clients in the gutter @desktop', async ({
  app,
  page,
}) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  await app.open('#/lab/watch-too-late');
  await page.keyboard.press('p');
  await expect(page.locator('.view-lines')).toHaveCSS('font-size', /^2\d\b/);
  await expect(page.locator('.margin .editor-badge')).toHaveCount(2);
  for (let size = 0; size < 4; size++) await page.keyboard.press('+');
  await expect(app.button('A+ Larger text')).toBeDisabled();
  await expect.poll(() => cutOff(page)).toEqual([]);
  await expectAccessible(page);
});

test('a page with no stage offers no code, and keeps clear of the tools @desktop', async ({
  app,
  page,
}) => {
  await app.open('#/lesson/transfer');
  await page.keyboard.press('p');
  await expect(app.button('QR code')).toBeVisible();
  await page.goto('#/course');
  await expect(app.button('QR code')).toHaveCount(0);
  const main = (await page.getByRole('main').boundingBox())!;
  const tools = (await page.getByRole('complementary').boundingBox())!;
  expect(main.y + main.height).toBeLessThanOrEqual(tools.y);
});

test('a remote closes the QR code, and then steps on @desktop', async ({ app, page }) => {
  await app.open('#/lesson/transfer/1');
  await page.keyboard.press('p');
  for (const key of ['PageDown', 'PageUp', 'ArrowRight']) {
    await app.button('QR code').click();
    await expect(page.getByRole('dialog').getByRole('img')).toBeVisible();
    await page.keyboard.press(key);
    await expect(page.getByRole('dialog')).toHaveCount(0);
  }
  await page.keyboard.press('PageDown');
  await expect(page).toHaveURL(/transfer\/2$/);
});
