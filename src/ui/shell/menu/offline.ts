import { create } from 'zustand';
import { isSiteReachable } from '../../platform/kit/load.tsx';
import { askForLastingStorage } from '../../platform/storage/lasting.ts';
import type { Inventory, OfflineRequest } from '../../platform/workers/offline-messages.ts';

export type OfflineState =
  'unavailable' | 'unsaved' | 'saving' | 'saved' | 'update-waiting' | 'lost' | 'failed';

interface Offline {
  /** Undefined until the copy has been looked at. */
  readonly state: OfflineState | undefined;
  readonly progress?: Inventory | undefined;
}

export const useOffline = create<Offline>(() => ({ state: undefined }));

const SCOPE = new URL('./', location.href).href;
const POLL_MS = 200;
/** The worker of release 1.0 never answers. */
const PATIENCE_MS = 5000;

/** A blog that hosts the site in a folder may have a service worker of its own, further up. */
async function ownRegistration(): Promise<ServiceWorkerRegistration | undefined> {
  const registration = await navigator.serviceWorker.getRegistration(SCOPE);
  return registration?.scope === SCOPE ? registration : undefined;
}

function inventoryOf(worker: ServiceWorker): Promise<Inventory | undefined> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }: MessageEvent<Inventory>) => resolve(data);
    setTimeout(() => resolve(undefined), PATIENCE_MS);
    worker.postMessage('inventory' satisfies OfflineRequest, [port2]);
  });
}

/** A browser may clear the files and keep the worker, so only counting them tells. */
async function wholeVersion(worker: ServiceWorker | null): Promise<string | undefined> {
  const inventory = worker ? await inventoryOf(worker) : undefined;
  return inventory?.saved === inventory?.total ? inventory?.version : undefined;
}

async function look(): Promise<Offline> {
  const registration = await ownRegistration();
  if (!registration) return { state: 'unsaved' };
  registration.onupdatefound = () =>
    registration.installing?.addEventListener('statechange', checkSaved);
  const { installing, waiting, active } = registration;
  const [current, next] = await Promise.all([active, waiting].map(wholeVersion));
  // A worker that only mended the copy waits too, with nothing new.
  if (current) return { state: next && next !== current ? 'update-waiting' : 'saved' };
  if (installing) return { state: 'saving', progress: await inventoryOf(installing) };
  if (!waiting || !next) return { state: active ? 'lost' : 'unsaved' };
  // No class can be running on a copy that is broken, so its successor need not wait.
  waiting.postMessage('take-over' satisfies OfflineRequest, []);
  return { state: 'saving' };
}

/** Only the latest request may report. */
let turns = 0;

async function follow(action?: () => Promise<unknown>): Promise<void> {
  const turn = ++turns;
  try {
    await action?.();
    for (;;) {
      const seen = await look();
      if (turn !== turns) return;
      const fellShort =
        useOffline.getState().state === 'saving' && ['unsaved', 'lost'].includes(seen.state ?? '');
      useOffline.setState(fellShort ? { state: 'failed' } : seen);
      if (seen.state !== 'saving') return;
      await new Promise((later) => setTimeout(later, POLL_MS));
    }
  } catch {
    useOffline.setState({ state: 'failed' });
  }
}

export function checkSaved(): void {
  // Browsers offer service workers only over HTTPS or on localhost.
  if (!('serviceWorker' in navigator)) useOffline.setState({ state: 'unavailable' });
  else if (useOffline.getState().state !== 'saving') void follow();
}

/** What was true when the menu last closed may not be when it opens again. */
export function forgetSaved(): void {
  if (useOffline.getState().state !== 'saving') useOffline.setState({ state: undefined });
}

export function saveOffline(): void {
  useOffline.setState({ state: 'saving', progress: undefined });
  askForLastingStorage();
  // Under an address that it knows, the browser would keep the worker it has and fetch nothing.
  void follow(() => navigator.serviceWorker.register(`./sw.js?${Date.now()}`));
}

/** False, with nothing removed, where the copy is all that keeps the site working. */
export async function removeOffline(): Promise<boolean> {
  if (!(await isSiteReachable())) return false;
  await follow(async () => {
    await (await ownRegistration())?.unregister();
    const own = (await caches.keys()).filter((name) => name.endsWith(SCOPE));
    await Promise.all(own.map((name) => caches.delete(name)));
  });
  return true;
}
