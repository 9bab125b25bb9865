import { createStore as openDatabase, getMany, promisifyRequest } from 'idb-keyval';
import { createStore, type StoreApi } from 'zustand';
import { troubleOf, type StorageTrouble } from '../../platform/storage/stored.ts';
import { fromSaved, toSaved } from './saved.ts';
import type { SandboxScene } from './scene.ts';

/** 'other-tab': another tab has saved since this one last read or wrote. */
export type Trouble = StorageTrouble | 'other-tab';

export interface Keeper {
  readonly found: SandboxScene | undefined;
  readonly status: StoreApi<{ trouble: Trouble | undefined }>;
  readonly save: (scene: SandboxScene) => void;
  /** Reads what the other tab saved, after which this tab may save again. */
  readonly catchUp: () => Promise<SandboxScene | undefined>;
}

const RUN = 'run';
/** Changes with every save, and is compared in the same transaction that writes. */
const REVISION = 'revision';
const READ_TIMEOUT_MS = 4000;

/** Keeps the sandbox in IndexedDB. It writes only over what this tab has itself read or written. */
export async function openKeeper(): Promise<Keeper> {
  const database = openDatabase('multi-exec-sandbox', 'sandbox');
  const status = createStore<{ trouble: Trouble | undefined }>(() => ({ trouble: undefined }));
  let revision: unknown;
  let writable = false;
  let saving = false;
  let waiting: SandboxScene | undefined;

  async function catchUp(): Promise<SandboxScene | undefined> {
    try {
      // An open request can wait for ever behind another tab.
      const timeout = new Promise<never>((_, reject) => setTimeout(reject, READ_TIMEOUT_MS));
      const [stamp, data] = await Promise.race([
        getMany<unknown>([REVISION, RUN], database),
        timeout,
      ]);
      const { value, trouble } = data === undefined ? {} : fromSaved(data);
      revision = stamp;
      writable = trouble === undefined;
      status.setState({ trouble });
      return value;
    } catch (error) {
      status.setState({ trouble: troubleOf(error) });
      return undefined;
    }
  }

  function write(scene: SandboxScene): Promise<Trouble | undefined> {
    return database('readwrite', async (store) => {
      if ((await promisifyRequest<unknown>(store.get(REVISION))) !== revision) return 'other-tab';
      const stamp = Math.random();
      store.put(toSaved(scene), RUN);
      store.put(stamp, REVISION);
      // At once, since a reload would abort a transaction that is still waiting to commit itself.
      store.transaction.commit();
      await promisifyRequest(store.transaction);
      revision = stamp;
      return undefined;
    });
  }

  async function drain(): Promise<void> {
    saving = true;
    while (waiting) {
      const scene = waiting;
      waiting = undefined;
      status.setState({ trouble: await write(scene).catch(troubleOf) });
    }
    saving = false;
  }

  function save(scene: SandboxScene): void {
    if (!writable) return;
    waiting = scene;
    if (!saving) void drain();
  }

  return { found: await catchUp(), status, save, catchUp };
}
