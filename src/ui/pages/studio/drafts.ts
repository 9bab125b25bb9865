import { array, boolean, number, object, picklist, string, type InferOutput } from 'valibot';
import { createStore, type StoreApi } from 'zustand';
import { readJson, troubleOf, type StorageTrouble } from '../../platform/storage/stored.ts';

const PREFIX = 'multi-exec:draft:';

const schema = object({
  /** An article is kept as it was pasted. Its lesson is worked out from `text` and `mends`. */
  kind: picklist(['lesson', 'article']),
  text: string(),
  mends: array(object({ line: number(), written: string(), actual: string(), accept: boolean() })),
  edited: number(),
  deleted: boolean(),
});
const FORMAT = { version: 1, schema };

export type Draft = InferOutput<typeof schema>;
export type MendChoice = Draft['mends'][number];

interface State {
  readonly drafts: ReadonlyMap<string, Draft>;
  /** Why each draft that is only in memory could not be stored. */
  readonly unsaved: ReadonlyMap<string, StorageTrouble>;
  /** Set when a stored draft was left out of `drafts`. */
  readonly unread: StorageTrouble | undefined;
}

export interface Drafts {
  readonly store: StoreApi<State>;
  /** Gives the new draft's ID, or that of a draft which has this very text. */
  readonly add: (kind: Draft['kind'], text: string) => string;
  /** Gives the draft's ID, which is a new one if another tab's change would have been overwritten. */
  readonly change: (id: string, changes: Partial<Draft>) => string;
  /** Puts a lesson's text among the deleted drafts, unless some draft has it. */
  readonly keepCopy: (text: string) => void;
  readonly erase: (id: string) => void;
  /** Takes in what other tabs have stored. */
  readonly refresh: () => void;
}

function newId(): string {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
}

/** Every change is written at once, under the draft's own key, so a reload can come at any moment. */
export function createDrafts(storage: () => Storage | undefined): Drafts {
  const drafts = new Map<string, Draft>();
  const unsaved = new Map<string, StorageTrouble>();
  /** What this tab last read or wrote under each key. */
  const seen = new Map<string, string>();
  let unread: StorageTrouble | undefined;
  const state = (): State => ({ drafts: new Map(drafts), unsaved: new Map(unsaved), unread });
  const store = createStore(state);

  function write(wanted: string, draft: Draft): string {
    let id = wanted;
    try {
      const stored = storage()?.getItem(PREFIX + id);
      if (stored && stored !== seen.get(id)) {
        unsaved.delete(id);
        id = newId();
      }
      const json = JSON.stringify({ version: FORMAT.version, ...draft });
      storage()?.setItem(PREFIX + id, json);
      seen.set(id, json);
      unsaved.delete(id);
    } catch (error) {
      unsaved.set(id, troubleOf(error));
    }
    drafts.set(id, draft);
    if (id === wanted) store.setState(state());
    else refresh();
    return id;
  }

  function readAll(from: Storage): void {
    const keys = Array.from({ length: from.length }, (_, index) => from.key(index) ?? '');
    const ids = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    for (const id of new Set([...drafts.keys(), ...ids])) {
      const json = from.getItem(PREFIX + id);
      if (unsaved.has(id) || json === seen.get(id)) continue;
      const { value, trouble } = json === null ? {} : readJson(FORMAT, json);
      unread ??= trouble;
      if (value && json) {
        drafts.set(id, value);
        seen.set(id, json);
      } else if (json === null && drafts.get(id)?.deleted) {
        drafts.delete(id);
      }
    }
  }

  function refresh(): void {
    unread = undefined;
    try {
      const from = storage();
      if (from) readAll(from);
    } catch (error) {
      unread = troubleOf(error);
    }
    store.setState(state());
  }

  function add(kind: Draft['kind'], text: string): string {
    const [id = newId(), same] =
      [...drafts].find(([, draft]) => draft.kind === kind && draft.text === text) ?? [];
    return write(id, { kind, text, mends: same?.mends ?? [], edited: Date.now(), deleted: false });
  }

  function change(id: string, changes: Partial<Draft>): string {
    const draft = drafts.get(id);
    return draft ? write(id, { ...draft, edited: Date.now(), deleted: false, ...changes }) : id;
  }

  function keepCopy(text: string): void {
    if ([...drafts.values()].some((draft) => draft.text === text)) return;
    write(newId(), { kind: 'lesson', text, mends: [], edited: Date.now(), deleted: true });
  }

  function erase(id: string): void {
    if (seen.has(id) && storage()?.getItem(PREFIX + id) === seen.get(id))
      storage()?.removeItem(PREFIX + id);
    drafts.delete(id);
    unsaved.delete(id);
    seen.delete(id);
    // There may be room for the others now.
    for (const [other, draft] of new Map(drafts)) if (unsaved.has(other)) write(other, draft);
    refresh();
  }

  refresh();
  return { store, add, change, keepCopy, erase, refresh };
}
