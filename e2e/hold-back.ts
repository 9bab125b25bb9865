import { expect, type Page } from '@playwright/test';

/**
 * Keeps the matching files from arriving until the function that it gives is called. That fails if
 * none was asked for, as after a file is renamed.
 */
export async function holdBack(page: Page, pattern: string) {
  let held = 0;
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(pattern, (route) => {
    held++;
    return released.then(() => route.continue());
  });
  return async () => {
    await expect.poll(() => held, `requests for ${pattern}`).toBeGreaterThan(0);
    release();
  };
}
