import { create, type StoreApi, type UseBoundStore } from 'zustand';
import { environment } from '../environment/environment.ts';
import { readJson, troubleOf, type Format, type Stored, type StorageTrouble } from './stored.ts';

interface Local<Value> {
  readonly value: Value;
  readonly trouble: StorageTrouble | undefined;
  readonly change: (edit: (value: Value) => Value) => void;
}

/**
 * A small value in localStorage that tabs share. When it cannot be kept, it lasts for this page, as
 * it does in an embed, which must not change the others in its post.
 */
export function createLocal<Value extends object>(
  key: string,
  format: Format<Value>,
  initial: Value,
): UseBoundStore<StoreApi<Local<Value>>> {
  function read(): Stored<Value> {
    try {
      const json = localStorage.getItem(key);
      return json === null ? { value: initial } : readJson(format, json);
    } catch (error) {
      return { trouble: troubleOf(error) };
    }
  }

  function write(value: Value): StorageTrouble | undefined {
    try {
      localStorage.setItem(key, JSON.stringify({ version: format.version, ...value }));
      return undefined;
    } catch (error) {
      return troubleOf(error);
    }
  }

  const first = read();
  const store = create<Local<Value>>((set, get) => ({
    value: first.value ?? initial,
    trouble: first.trouble,
    change(edit) {
      if (!environment.stores) return set({ value: edit(get().value) });
      // Read again, so that another tab's change is built on rather than undone.
      const stored = read();
      const value = edit(get().trouble ? get().value : (stored.value ?? get().value));
      set({ value, trouble: stored.trouble ?? write(value) });
    },
  }));
  if (environment.stores)
    addEventListener('storage', (event) => event.key === key && store.setState(read()));
  return store;
}
