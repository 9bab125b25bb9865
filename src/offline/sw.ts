// The service worker of the offline copy. An update waits until every tab has closed.

import { getCacheKeyForURL, precacheAndRoute, type PrecacheEntry } from 'workbox-precaching';
import type { Inventory, OfflineRequest } from '../ui/platform/workers/offline-messages.ts';

interface Lasting {
  waitUntil(work: Promise<unknown>): void;
}

/** TypeScript cannot load a worker's types beside a page's. */
declare const self: {
  /** The build writes the site's files here. */
  readonly __WB_MANIFEST: PrecacheEntry[];
  readonly clients: { claim(): Promise<void> };
  readonly registration: ServiceWorkerRegistration;
  skipWaiting(): Promise<void>;
  addEventListener(type: 'activate', hear: (event: Lasting) => void): void;
  addEventListener(
    type: 'message',
    hear: (event: Lasting & MessageEvent<OfflineRequest>) => void,
  ): void;
};

const FILES = self.__WB_MANIFEST;
/** Workbox's name for it. */
const CACHE = `workbox-precache-v2-${self.registration.scope}`;

precacheAndRoute(FILES, { ignoreURLParametersMatching: [/./] });

async function takeInventory(): Promise<Inventory> {
  const keys = FILES.map(({ url }) => getCacheKeyForURL(url) ?? url);
  const requests = (await caches.has(CACHE)) ? await (await caches.open(CACHE)).keys() : [];
  const cached = new Set(requests.map(({ url }) => url));
  const saved = keys.filter((key) => cached.has(key)).length;
  return { version: keys.join(), saved, total: keys.length };
}

// The page that saved the site works offline at once.
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

self.addEventListener('message', (event) => {
  if (event.data === 'take-over') event.waitUntil(self.skipWaiting());
  if (event.data === 'inventory')
    event.waitUntil(takeInventory().then((inventory) => event.ports[0]?.postMessage(inventory)));
});
