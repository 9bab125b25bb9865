import { expect, test } from './playground.ts';

test('dragging the write before WATCH lets the transaction through @desktop', async ({
  app,
  page,
}) => {
  await app.open('#/lesson/watch-abort/11');
  const write = page.getByRole('button', { name: /^10 DECRBY out 10/ });
  await write.dragTo(page.getByRole('button', { name: /^6 WATCH/ }), {
    targetPosition: { x: 4, y: 8 },
  });
  await expect(app.guide).toContainText('What if?');
  await expect(page.getByRole('button', { name: /^6 DECRBY out 10/ })).toBeVisible();
  const changed = (await app.log(1)).locator('[data-changed]');
  await expect(changed).toContainText(['1) (integer) 75']);
  await expect(changed).toContainText(['It was (nil)']);
  await app.button(/^Return to the lesson/).click();
  await expect(changed).toHaveCount(0);
  await app.expectStep(11, 17);
});

test('the keyboard moves a step across EXEC and back @desktop', async ({ app, page }) => {
  await app.open('#/lesson/watch-abort/11');
  await page.getByRole('button', { name: /^10 DECRBY out 10/ }).focus();
  await page.keyboard.press('Shift+ArrowRight');
  await expect(page.getByRole('button', { name: /^11 DECRBY out 10/ })).toBeFocused();
  await expect(page.getByRole('button', { name: /^10 EXEC.*Changed/ })).toBeVisible();
  await page.keyboard.press('Shift+ArrowLeft');
  await expect(page.getByRole('button', { name: /^10 DECRBY out 10/ })).toBeFocused();
  await expect(app.guide).not.toContainText('What if?');
});

test('buttons move a step too, but never past its own client’s, and Undo takes it back', async ({
  app,
}) => {
  await app.open('#/sandbox');
  await app.type(1, 'SET k 1');
  await app.type(2, 'PING', 'GET k');
  await app.timeline();
  await expect(app.button('Move this step earlier')).toBeDisabled();
  await app.button('Undo').click();
  await app.button('Move this step earlier').click();
  await expect(app.page.getByRole('button', { name: /^1 PING/ })).toBeVisible();
  await expect(app.guide).toContainText('No reply changed.');
  await app.button('Undo').click();
  await expect(app.page.getByRole('button', { name: /^2 PING/ })).toBeVisible();
});

test('the timeline is the scrubber', async ({ app, page }) => {
  await app.open('#/lesson/transfer');
  await app.timeline();
  await page.getByRole('button', { name: /^2 / }).click();
  await app.expectStep(2);
  await page.getByRole('slider', { name: 'Step' }).fill('4');
  await app.expectStep(4);
});

test('Move step moves the step that was tapped, not the one moved before @phone', async ({
  app,
  page,
}) => {
  await app.open('#/lesson/watch-abort/11');
  await app.timeline();
  const step = (name: RegExp) => page.getByRole('button', { name });
  await step(/^10 DECRBY out 10/).tap();
  await app.expectStep(10);
  for (const number of [9, 8]) {
    await app.button('Move this step earlier').tap();
    await expect(step(new RegExp(`^${number} DECRBY out 10`))).toHaveAttribute('data-selected');
  }
  // The run already stands at this step, so the tap changes nothing but the choice.
  await page.locator('.chip[aria-current]').tap();
  await expect(page.locator('.chip[aria-current]')).toHaveAttribute('data-selected');
  await step(/^7 MULTI/).tap();
  await app.expectStep(7);
  await app.button('Move this step later').tap();
  await expect(step(/^8 MULTI/)).toHaveAttribute('data-selected');
  await page.getByRole('slider', { name: 'Step' }).fill('3');
  await expect(step(/^3 /)).toHaveAttribute('data-selected');
});
