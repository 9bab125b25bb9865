// Release 1.0 kept the sandbox, drafts and lab work in three places. Each is moved into the history, and
// removed only once it is stored there. A tab that still runs 1.0 may write again, so every start looks.

import { createStore as openDatabase, get, promisifyRequest } from 'idb-keyval';
import { array, boolean, check, nonOptional, number, object, pipe } from 'valibot';
import { mergeProgress, useProgress } from '../storage/progress.ts';
import { readFormat, readJson, type Stored } from '../storage/stored.ts';
import { localEntries } from './backend.ts';
import type { History } from './history.ts';
import { CODE_FIELDS, DRAFT_FIELDS, latestOf, RUN_FIELDS, type Version } from './version.ts';

const DRAFT = { version: 1, schema: object(DRAFT_FIELDS) };

const LAB_WORK = {
  version: 1,
  schema: object({
    ...CODE_FIELDS,
    shelved: array(nonOptional(CODE_FIELDS.programs)),
    foundFailure: boolean(),
    solved: boolean(),
  }),
};

const SANDBOX = {
  version: 1,
  schema: pipe(
    object({ running: boolean(), current: number(), runs: array(object(RUN_FIELDS)) }),
    check(({ runs, current }) => runs[current] !== undefined),
  ),
};

/** `History.add` gives them their IDs. */
type Found = Stored<Omit<Version, 'id'>[]>;

function readDraft(id: string, json: string): Found {
  const { value: content, trouble } = readJson(DRAFT, json);
  return content
    ? { value: [{ work: `draft/${id}`, saved: content.edited, content }] }
    : { trouble };
}

function readLabWork(id: string, json: string, history: History): Found {
  const { value: work, trouble } = readJson(LAB_WORK, json);
  if (!work) return { trouble };
  mergeProgress({ solved: work.solved ? [id] : [], racesFound: work.foundFailure ? [id] : [] });
  // A tab of 1.0 that writes after the move no longer finds what it does not change.
  const latest = latestOf(history.store.getState().versions, `lab/${id}`)?.content;
  const moved = latest?.kind === 'code' ? latest : undefined;
  const current = work.programs ?? (work.shelved.length > 0 ? undefined : moved?.programs);
  return {
    value: [...work.shelved, current].map((programs, saved) => ({
      work: `lab/${id}`,
      saved: moved ? Date.now() - work.shelved.length + saved : saved,
      content: { kind: 'code', programs, clients: work.clients ?? moved?.clients, title: '' },
    })),
  };
}

function readSandbox(data: unknown): Found {
  const { value: sandbox, trouble } = readFormat(SANDBOX, data);
  if (!sandbox) return { trouble };
  const { runs, current } = sandbox;
  const works = runs.map(({ seed, time }, at) => `run/${seed}-${time}-${at}`);
  const newest = Math.max(...runs.map(({ time }) => time));
  return {
    value: runs.map((run, at) => ({
      work: works[at] ?? '',
      // The sandbox opens on its latest version.
      saved: at === current ? newest + 1 : run.time,
      content: {
        kind: 'sandbox',
        ...run,
        running: sandbox.running && at === current,
        earlier: works.slice(0, at),
        later: works.slice(at + 1),
      },
    })),
  };
}

export async function migrateRelease1(history: History): Promise<void> {
  async function move({ value, trouble }: Found, remove: () => unknown): Promise<void> {
    if (!value) history.store.setState({ unread: trouble });
    else if (await history.add(value)) await remove();
  }

  function moveEach(prefix: string, read: typeof readLabWork): Promise<void>[] {
    return localEntries(prefix).map(([id, json]) =>
      move(read(id, json, history), () => {
        const kept = read === readLabWork && useProgress.getState().trouble;
        if (!kept && localStorage.getItem(prefix + id) === json)
          localStorage.removeItem(prefix + id);
      }),
    );
  }

  async function moveSandbox(): Promise<void> {
    const database = openDatabase('multi-exec-sandbox', 'sandbox');
    const data = await get<unknown>('run', database);
    if (data === undefined) return;
    await move(readSandbox(data), () =>
      database('readwrite', async (store) => {
        const now = await promisifyRequest<unknown>(store.get('run'));
        if (JSON.stringify(now) === JSON.stringify(data)) store.delete('run');
      }),
    );
  }

  // What cannot be reached stays where it is for the next start, and the history reports the trouble.
  await Promise.allSettled([
    ...moveEach('multi-exec:draft:', readDraft),
    ...moveEach('multi-exec:lab:', readLabWork),
    moveSandbox(),
  ]);
}
