import { defineConfig } from '@playwright/test';
import { launchOptions } from '../chromium.ts';
import { servedSite } from '../site.ts';

const { port, baseURL, webServer } = servedSite(4791);

/** What `npm test` leaves out, since it needs a display and more programs than Chromium. */
export default defineConfig({
  outputDir: `../../test-results/${port}`,
  forbidOnly: Boolean(process.env.CI),
  // The windows share one display, with one focus and one clipboard.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: { baseURL },
  projects: [
    { name: 'firefox', testMatch: 'browsers.spec.ts' },
    { name: 'webkit', testMatch: 'browsers.spec.ts' },
    // Every other spec here gets Chromium in a window, to which xdotool can send real keys.
    {
      name: 'headed-chromium',
      testIgnore: 'browsers.spec.ts',
      use: { headless: false, viewport: null, locale: 'en-US', launchOptions },
    },
  ],
  webServer,
});
