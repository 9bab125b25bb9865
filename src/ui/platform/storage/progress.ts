import { array, number, object, optional, record, string, type InferOutput } from 'valibot';
import { askForLastingStorage } from './lasting.ts';
import { createLocal } from './local.ts';

/** Version 1 had only `done` and `last`. */
export const PROGRESS_FIELDS = {
  /** The IDs of finished lessons and solved challenges. */
  done: array(string()),
  last: optional(object({ id: string(), step: number() })),
  /** Where each lesson was left. */
  steps: optional(record(string(), number()), {}),
  /** The IDs of the lab's scenarios that were solved, and in which a failing order was found. */
  solved: optional(array(string()), []),
  racesFound: optional(array(string()), []),
};

const FORMAT = { version: 2, schema: object(PROGRESS_FIELDS) };

export type Progress = InferOutput<typeof FORMAT.schema>;

export const useProgress = createLocal<Progress>('multi-exec:progress', FORMAT, {
  done: [],
  steps: {},
  solved: [],
  racesFound: [],
});

function union(a: readonly string[], b: readonly string[] = []): string[] {
  return [...new Set([...a, ...b])];
}

function stepsOf({ steps, last }: Partial<Progress>): Progress['steps'] {
  return { ...(last && { [last.id]: last.step }), ...steps };
}

/** Adds to what is here, so that an older file takes nothing away. */
export function mergeProgress(more: Partial<Progress>): void {
  if (more.done?.length || more.solved?.length) askForLastingStorage();
  useProgress.getState().change((own) => ({
    done: union(own.done, more.done),
    last: more.last ?? own.last,
    steps: { ...stepsOf(own), ...stepsOf(more) },
    solved: union(own.solved, more.solved),
    racesFound: union(own.racesFound, more.racesFound),
  }));
}

/** The step at which a lesson was left, or 0. */
export function stepLeftAt(progress: Progress, id: string): number {
  return stepsOf(progress)[id] ?? 0;
}
