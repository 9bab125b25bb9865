import { writeFile } from 'node:fs/promises';
import { test as base, expect } from '@playwright/test';
import type { Driver } from './driver.ts';
import { startFirefox } from './firefox.ts';
import { startWebKit } from './webkit.ts';

export { expect };

const ENTER = '\ue007';
const CONTROL = '\ue009';

const down = (value: string) => ({ type: 'keyDown', value });
const up = (value: string) => ({ type: 'keyUp', value });

/** Runs in the page. The middle of the first such element that is on screen and enabled. */
function middleOf(selector: string, text: string) {
  const element = [
    ...document.querySelectorAll<HTMLElement>(`:is(${selector}):not(:disabled)`),
  ].find((found) => found.offsetWidth > 0 && found.innerText.includes(text));
  element?.scrollIntoView({ block: 'nearest' });
  const box = element?.getBoundingClientRect();
  return box && { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
}

export const terminal = (client: number) => `.terminal[data-client="${client}"]`;

/** The site as a visitor works it, through either browser's driver. */
class Visitor {
  readonly driver: Driver;
  private readonly site: string;

  constructor(driver: Driver, site: string) {
    this.driver = driver;
    this.site = site;
  }

  open(address: string) {
    return this.driver.goto(`${this.site}?lang=en${address}`);
  }

  run<Result>(code: (...strings: string[]) => Result, ...strings: string[]) {
    return this.driver.evaluate<Result>(`(${code.toString()})(...${JSON.stringify(strings)})`);
  }

  async click(selector: string, text = '') {
    await expect(async () => {
      const point = await this.run(middleOf, selector, text);
      if (!point) throw new Error(`Nothing to click: ${selector} ${text}`);
      await this.driver.act('pointer', [
        { type: 'pointerMove', ...point },
        { type: 'pointerDown', button: 0 },
        { type: 'pointerUp', button: 0 },
      ]);
    }).toPass({ timeout: 30_000 });
  }

  press(keys: string) {
    return this.driver.act(
      'key',
      Array.from(keys).flatMap((key) => [down(key), up(key)]),
    );
  }

  pressControl(key: string) {
    return this.driver.act('key', [down(CONTROL), down(key), up(key), up(CONTROL)]);
  }

  async type(client: number, line: string) {
    await this.click(`${terminal(client)} input`);
    await this.press(line + ENTER);
  }

  async sees(selector: string, text: string) {
    const shown = (all: string) =>
      Array.from(document.querySelectorAll<HTMLElement>(all), (one) => one.innerText).join('\n');
    await expect.poll(() => this.run(shown, selector)).toContain(text);
  }
}

export const test = base.extend<{ visitor: Visitor }>({
  visitor: async ({ baseURL }, run, info) => {
    const driver = await (info.project.name === 'firefox' ? startFirefox() : startWebKit());
    try {
      await run(new Visitor(driver, baseURL!));
      if (info.status !== info.expectedStatus)
        await writeFile(info.outputPath('failure.png'), await driver.screenshot(), 'base64');
    } finally {
      await driver.quit();
    }
  },
});
