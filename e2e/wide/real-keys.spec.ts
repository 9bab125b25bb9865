// Playwright's own keys go straight to the page, and so miss what the browser does with Esc in full screen.

import { execFileSync } from 'node:child_process';
import type { Page } from '@playwright/test';
import { expect, test } from '../playground.ts';
import { findProgram } from './programs.ts';

const xdotool = (...words: string[]) => execFileSync(findProgram('xdotool', 'xdotool'), words);
const press = (key: string) => xdotool('key', key);

const expectFullScreen = (page: Page, full: boolean) =>
  expect.poll(() => page.evaluate(() => document.fullscreenElement !== null)).toBe(full);

// Plain HTTP on a classroom network has no keyboard lock, and neither have Firefox and Safari.
for (const locks of [true, false]) {
  test(`Esc and a remote, ${locks ? 'with' : 'without'} a keyboard lock`, async ({ app, page }) => {
    if (!locks)
      await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, 'keyboard'));
    await app.open('#/lesson/transfer');
    // With no window manager, keys go to the window under the pointer.
    const { x, y } = await page.evaluate(() => ({ x: screenX + 5, y: screenY + outerHeight / 2 }));
    xdotool('mousemove', String(x), String(Math.round(y)), 'click', '1');
    const presenting = app.button('Exit the presentation');
    const code = page.getByRole('dialog').getByRole('img');

    async function expectStepsOn(step: number) {
      await expectFullScreen(page, locks);
      await expect(presenting).toBeVisible();
      press('Next');
      await expect(page).toHaveURL(new RegExp(`transfer/${step}$`));
      await expectFullScreen(page, true);
    }

    press('p');
    await expect(presenting).toBeVisible();
    await expectFullScreen(page, true);

    press('1');
    await expect(await app.input(1)).toBeFocused();
    press('Escape');
    await expect(await app.input(1)).not.toBeFocused();
    await expectStepsOn(1);

    press('q');
    await expect(code).toBeVisible();
    press('Escape');
    await expect(code).toBeHidden();
    await expectStepsOn(2);

    press('q');
    await expect(code).toBeVisible();
    press('Next');
    await expect(code).toBeHidden();
    press('Next');
    await expect(page).toHaveURL(/transfer\/3$/);

    press('Escape');
    await expect(presenting).toBeHidden();
    await expectFullScreen(page, false);
  });
}
