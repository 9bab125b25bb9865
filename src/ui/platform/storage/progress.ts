import { array, number, object, optional, string, type InferOutput } from 'valibot';
import { createLocal } from './local.ts';

const schema = object({
  /** The IDs of finished lessons and solved challenges. */
  done: array(string()),
  last: optional(object({ id: string(), step: number() })),
});

export type Progress = InferOutput<typeof schema>;

/** The same in the browser's storage and in an exported file. */
export const PROGRESS_FORMAT = { version: 1, schema };

export const useProgress = createLocal<Progress>('multi-exec:progress', PROGRESS_FORMAT, {
  done: [],
});

export function recordProgress(id: string, step: number, finished: boolean): void {
  useProgress.getState().change(({ done }) => ({
    done: finished ? [...new Set([...done, id])] : done,
    last: { id, step },
  }));
}

/** Adds to what is here, so that an older file takes nothing away. */
export function mergeProgress(imported: Progress): void {
  useProgress.getState().change(({ done, last }) => ({
    done: [...new Set([...done, ...imported.done])],
    last: imported.last ?? last,
  }));
}
