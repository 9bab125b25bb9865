// Uses only roles and public names, so that it holds however storage and styles are organised.

import type { Page } from '@playwright/test';
import { expect } from './playground.ts';

/** A run as a release showed it. The terminals' lines are those at the last step. */
export interface Shown {
  step: number;
  steps: number;
  terminals: string[][];
}

/** A history entry, and what the browser held beside it. */
export interface Profile {
  address: string;
  state?: unknown;
  localStorage?: Record<string, string>;
  indexedDB?: { name: string; version: number; stores: Record<string, Record<string, unknown>> }[];
}

/** Fills the browser's storage before the playground has run, then opens the history entry. */
export async function plant(page: Page, profile: Profile) {
  await page.goto('icon.svg');
  await page.evaluate(async (given) => {
    for (const [key, value] of Object.entries(given.localStorage ?? {}))
      localStorage.setItem(key, value);
    for (const { name, version, stores } of given.indexedDB ?? []) {
      const opening = indexedDB.open(name, version);
      opening.onupgradeneeded = () => {
        for (const [storeName, records] of Object.entries(stores)) {
          const store = opening.result.createObjectStore(storeName);
          for (const [key, value] of Object.entries(records)) store.put(value, key);
        }
      };
      await new Promise((resolve, reject) => {
        opening.onsuccess = resolve;
        opening.onerror = reject;
      });
      opening.result.close();
    }
    history.replaceState(given.state ?? null, '', `./${given.address}`);
  }, profile);
  await page.reload();
}

/** Every entry of localStorage and every record of IndexedDB. */
export async function storedRecords(page: Page): Promise<unknown[]> {
  interface Origin {
    localStorage: unknown[];
    indexedDB?: { stores: { records: unknown[] }[] }[];
  }
  const { origins } = await page.context().storageState({ indexedDB: true });
  return origins.flatMap(({ localStorage, indexedDB = [] }: Origin) => [
    ...localStorage,
    ...indexedDB.flatMap(({ stores }) => stores.flatMap(({ records }) => records)),
  ]);
}

/** Saving may be asynchronous, so this first waits until `text` is somewhere in storage. */
export async function reloadOnceSaved(page: Page, text: string) {
  await expect.poll(async () => JSON.stringify(await storedRecords(page))).toContain(text);
  await page.reload();
}

export const asksBeforeClosing = (page: Page) =>
  page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

export const scrubber = (page: Page) => page.getByRole('slider', { name: 'Step' });

export async function expectPlace(page: Page, { step, steps }: Omit<Shown, 'terminals'>) {
  await expect(scrubber(page)).toHaveAttribute('max', String(steps));
  await expect(scrubber(page)).toHaveValue(String(step));
}

/** The start of `wanted` that `text` has as whole lines, in order. Explanations may come between. */
function linesFound(text: string, wanted: string[]) {
  const found: string[] = [];
  for (const line of text.split('\n'))
    if (line.replace('127.0.0.1:6379', '').trim() === wanted[found.length])
      found.push(wanted[found.length]!);
  return found;
}

/** Goes to the last step, where every terminal must have its commands and replies. */
export async function expectWhole(page: Page, { steps, terminals }: Shown) {
  await expect(scrubber(page)).toHaveAttribute('max', String(steps));
  await scrubber(page).fill(String(steps));
  await expect(page.getByRole('region', { name: /^Client \d$/ })).toHaveCount(terminals.length);
  for (const [index, lines] of terminals.entries()) {
    const log = page
      .getByRole('region', { name: `Client ${index + 1}`, exact: true })
      .getByRole('log');
    if (lines.length === 0) await expect(log).toBeEmpty();
    else await expect.poll(async () => linesFound(await log.innerText(), lines)).toEqual(lines);
  }
}

/** The run with one more step at its end, which put these lines in a client's terminal. */
export function withStep(run: Shown, client: number, lines: string[]): Shown {
  return {
    step: run.steps + 1,
    steps: run.steps + 1,
    terminals: run.terminals.with(client - 1, [...run.terminals[client - 1]!, ...lines]),
  };
}
