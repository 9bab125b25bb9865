import { createHistory, type Backend, type Change, type History } from './history.ts';

/** A browser's storage for tests. Nothing that is written arrives until `settle` lets it. */
export class FakeBrowser {
  readonly records = new Map<string, object>();
  readonly journal = new Map<string, Change>();
  full = false;
  journalFull = false;
  private waiting: { tab: History; run: () => void }[] = [];
  private readonly listeners = new Map<History, (change: Change) => void>();

  async open(): Promise<History> {
    let listener: (change: Change) => void;
    const backend: Backend = {
      readAll: async () => structuredClone([...this.records.values()]),
      write: (change) =>
        new Promise((resolve, reject) => {
          const run = (): void => {
            if (this.full && change.added.length > 0) return reject(quotaError());
            this.commit(structuredClone(change), tab);
            resolve();
          };
          this.waiting.push({ tab, run });
        }),
      listen: (hear) => (listener = hear),
      journal: {
        readAll: () => structuredClone([...this.journal.values()]),
        put: (id, change) => {
          if (this.journalFull) throw quotaError();
          this.journal.set(id, structuredClone(change));
        },
        remove: (id) => void this.journal.delete(id),
      },
    };
    const tab = createHistory(backend);
    this.listeners.set(tab, (change) => listener(change));
    void tab.load();
    await nextTask();
    return tab;
  }

  /** Its writes that have not arrived are lost, as in a reload. */
  close(tab: History): void {
    this.waiting = this.waiting.filter((waiting) => waiting.tab !== tab);
    this.listeners.delete(tab);
  }

  /** Lets this many writes and messages arrive, or all. */
  async settle(count = Infinity): Promise<void> {
    for (let left = count; left > 0 && this.waiting.length > 0; left--) {
      this.waiting.shift()?.run();
      await nextTask();
    }
  }

  private commit(change: Change, from: History): void {
    for (const id of change.removed) this.records.delete(id);
    for (const record of change.added) this.records.set((record as { id: string }).id, record);
    for (const [tab, hear] of this.listeners)
      if (tab !== from) this.waiting.push({ tab, run: () => hear(change) });
  }
}

function quotaError(): Error {
  return new DOMException('Full', 'QuotaExceededError');
}

function nextTask(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}
