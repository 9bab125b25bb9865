import type { Locator, Page } from '@playwright/test';
import { expect, test } from './playground.ts';

/** The key code that marks a key as the input method's. */
const TAKEN = 229;
const KEYS = [
  'Enter',
  'Escape',
  'Tab',
  'ArrowUp',
  'ArrowDown',
  'ArrowLeft',
  'ArrowRight',
  'PageUp',
  'PageDown',
];

/** Spells 你 with a key that the input method takes. Safari reports the key after the word, not before. */
async function compose(page: Page, field: Locator, key: string, order: 'Chrome' | 'Safari') {
  const session = await page.context().newCDPSession(page);
  // Not through CDP, for which the browser itself would act on a key that no input method took.
  const press = async () => {
    const untouched = await field.evaluate(
      (element, init) => element.dispatchEvent(new KeyboardEvent('keydown', init)),
      { key, keyCode: TAKEN, isComposing: order === 'Chrome', bubbles: true, cancelable: true },
    );
    expect(untouched, `${key} is left to the input method`).toBe(true);
  };
  await session.send('Input.imeSetComposition', { text: 'ni', selectionStart: 2, selectionEnd: 2 });
  if (order === 'Chrome') await press();
  await session.send('Input.insertText', { text: '你' });
  if (order === 'Safari') await press();
  await expect(field).toBeFocused();
}

const WORDS = '你'.repeat(KEYS.length);

for (const order of ['Chrome', 'Safari'] as const) {
  test(`in ${order}’s order, an input method’s keys do nothing else in a terminal`, async ({
    app,
    page,
  }) => {
    await app.open('#/sandbox');
    // Something for the arrows to recall, and for Tab to complete.
    await app.type(1, `SET ${WORDS}好 1`);
    const input = await app.input(1);
    await input.fill('GET ');
    for (const key of KEYS) await compose(page, input, key, order);
    await expect(input).toHaveValue(`GET ${WORDS}`);
    await input.press('Enter');
    await expect((await app.log(1)).locator('.entry')).toHaveText([/OK/, /\(nil\)/]);
    await app.expectStep(2, 2);
  });

  test(`in ${order}’s order, they turn no page of a lesson @desktop`, async ({ app, page }) => {
    await app.open('#/lesson/watch-abort/2');
    const input = await app.input(1);
    await input.focus();
    for (const key of KEYS) await compose(page, input, key, order);
    await expect(input).toHaveValue(WORDS);
    await app.expectStep(2);
  });

  test(`in ${order}’s order, they do nothing else in the plain editor @phone`, async ({
    app,
    page,
  }) => {
    await app.open('#/lab/lost-update');
    const editor = page.getByRole('region', { name: 'Programs' }).getByRole('textbox');
    await editor.fill('// ');
    for (const key of KEYS) await compose(page, editor, key, order);
    await expect(editor).toHaveValue(`// ${WORDS}`);
    await app.expectStep(0);
  });
}
