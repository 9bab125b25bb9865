import { createStore as openDatabase, promisifyRequest, values } from 'idb-keyval';
import { array, looseObject, object, string } from 'valibot';
import { readJson } from '../storage/stored.ts';
import type { Backend, Change } from './history.ts';

const JOURNAL = 'multi-exec:journal:';
const JOURNAL_FORMAT = {
  version: 1,
  schema: object({ added: array(looseObject({})), removed: array(string()) }),
};

/** The entries of localStorage under a prefix, by the rest of their keys. Blocked storage has none. */
export function localEntries(prefix: string): [name: string, json: string][] {
  try {
    return Object.entries<string>(localStorage).flatMap(([key, json]) =>
      key.startsWith(prefix) ? [[key.slice(prefix.length), json]] : [],
    );
  } catch {
    return [];
  }
}

export function browserBackend(): Backend {
  const database = openDatabase('multi-exec-history', 'versions');
  const channel = new BroadcastChannel('multi-exec:history');
  return {
    readAll: async () => values<unknown>(database),
    async write(change) {
      await database('readwrite', (store) => {
        try {
          for (const id of change.removed) store.delete(id);
          for (const record of change.added) store.put(record, (record as { id: string }).id);
        } catch (error) {
          // The removals would otherwise go through without what takes their place.
          store.transaction.abort();
          throw error;
        }
        // At once, since a reload would abort a transaction that is still waiting to commit itself.
        store.transaction.commit();
        return promisifyRequest(store.transaction);
      });
      channel.postMessage(change);
    },
    listen: (hear) =>
      channel.addEventListener('message', ({ data }: MessageEvent<Change>) => hear(data)),
    journal: {
      readAll: () =>
        localEntries(JOURNAL).flatMap(([, json]) => readJson(JOURNAL_FORMAT, json).value ?? []),
      put: (id, change) =>
        localStorage.setItem(
          JOURNAL + id,
          JSON.stringify({ version: JOURNAL_FORMAT.version, ...change }),
        ),
      remove: (id) => localStorage.removeItem(JOURNAL + id),
    },
  };
}

/** Keeps nothing, so that the history lasts for the page. */
export const NO_BACKEND: Backend = {
  readAll: async () => [],
  write: async () => undefined,
  listen: () => undefined,
  journal: { readAll: () => [], put: () => undefined, remove: () => undefined },
};
