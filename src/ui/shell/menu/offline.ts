import { create } from 'zustand';

export type OfflineState =
  'unavailable' | 'unsaved' | 'saving' | 'saved' | 'update-waiting' | 'failed';

export const useOffline = create<{ state: OfflineState }>(() => ({
  // Browsers offer service workers only over HTTPS or on localhost.
  state: 'serviceWorker' in navigator ? 'unsaved' : 'unavailable',
}));

const SCOPE = new URL('./', location.href).href;

function follow(registration: ServiceWorkerRegistration): void {
  const { installing, waiting, active } = registration;
  const state = active
    ? waiting
      ? 'update-waiting'
      : 'saved'
    : (installing ?? waiting)
      ? 'saving'
      : 'failed';
  useOffline.setState({ state });
  (installing ?? waiting)?.addEventListener('statechange', () => follow(registration), {
    once: true,
  });
  registration.onupdatefound = () => follow(registration);
}

/** A blog that hosts the site in a folder may have a service worker of its own, further up. */
async function ownRegistration(): Promise<ServiceWorkerRegistration | undefined> {
  const registration = await navigator.serviceWorker.getRegistration(SCOPE);
  return registration?.scope === SCOPE ? registration : undefined;
}

export function checkSaved(): void {
  if (useOffline.getState().state === 'unavailable') return;
  ownRegistration().then(
    (registration) => registration && follow(registration),
    () => useOffline.setState({ state: 'failed' }),
  );
}

export function saveOffline(): void {
  useOffline.setState({ state: 'saving' });
  navigator.serviceWorker
    .register('./sw.js')
    .then(follow, () => useOffline.setState({ state: 'failed' }));
}

export async function removeOffline(): Promise<void> {
  await (await ownRegistration())?.unregister();
  const own = (await caches.keys()).filter((name) => name.endsWith(SCOPE));
  await Promise.all(own.map((name) => caches.delete(name)));
  // This page's worker would otherwise be revived by the next save, with nothing in its cache.
  location.reload();
}
