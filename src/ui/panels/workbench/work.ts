import { useSyncExternalStore } from 'react';
import {
  array,
  boolean,
  integer,
  maxValue,
  minValue,
  number,
  object,
  exactOptional,
  optional,
  pipe,
  string,
  type InferOutput,
} from 'valibot';
import { create } from 'zustand';
import type { ProgramText } from '../../../lab/scenario.ts';
import { MAX_CLIENTS } from '../../../transcript/transcript.ts';
import { environment } from '../../platform/environment/environment.ts';
import { createLocal } from '../../platform/storage/local.ts';

const client = pipe(number(), integer(), minValue(1), maxValue(MAX_CLIENTS));
const programs = array(object({ client: exactOptional(client), text: string() }));

const schema = object({
  /** Absent while they are the scenario's own, which then follow the language. */
  programs: optional(programs),
  clients: optional(client),
  /** The student's code that a reset or the solution took the place of, the latest last. */
  shelved: array(programs),
  foundFailure: boolean(),
  solved: boolean(),
});

/** What a student has done in one scenario. */
export type Work = InferOutput<typeof schema>;

export type WorkStore = ReturnType<typeof createLocal<Work>>;

const NO_WORK: Work = { shelved: [], foundFailure: false, solved: false };

const stores = new Map<string, WorkStore>();

function createUnsaved(): WorkStore {
  return create<ReturnType<WorkStore['getState']>>((set) => ({
    value: NO_WORK,
    trouble: undefined,
    change: (edit) => set(({ value }) => ({ value: edit(value) })),
  }));
}

/** Each scenario has a key of its own, so that tabs on different scenarios never meet. */
export function workOn(id: string): WorkStore {
  const store =
    stores.get(id) ??
    (!environment.stores
      ? createUnsaved()
      : createLocal(`multi-exec:lab:${id}`, { version: 1, schema }, NO_WORK));
  stores.set(id, store);
  return store;
}

/** Those of these scenarios that are solved, in this tab or another. */
export function useSolved(ids: readonly string[]): string[] {
  const isSolved = (id: string): boolean => workOn(id).getState().value.solved;
  useSyncExternalStore(
    (notify) => {
      const stops = ids.map((id) => workOn(id).subscribe(notify));
      return () => stops.forEach((stop) => stop());
    },
    () => ids.filter(isSolved).join(),
  );
  return ids.filter(isSolved);
}

export function samePrograms(a: readonly ProgramText[], b: readonly ProgramText[]): boolean {
  return (
    a.length === b.length &&
    a.every(({ client, text }, index) => client === b[index]?.client && text === b[index]?.text)
  );
}

/** The student's own code, unless it is the scenario's solution or is on the shelf already. */
function worthShelving(work: Work, solution: readonly ProgramText[]): Work['shelved'] {
  const { programs: own, shelved } = work;
  return own && ![solution, ...shelved].some((other) => samePrograms(own, other)) ? [own] : [];
}

/** Puts the solution, or with `undefined` the scenario's own programs, in the editor. */
export function replacePrograms(
  work: Work,
  replacement: readonly ProgramText[] | undefined,
  solution: readonly ProgramText[],
): Work {
  return {
    ...work,
    programs: replacement && [...replacement],
    shelved: [...work.shelved, ...worthShelving(work, solution)],
  };
}

/** Whatever was written since goes to the back of the shelf, so that this too loses nothing. */
export function restorePrograms(work: Work, solution: readonly ProgramText[]): Work {
  return {
    ...work,
    programs: work.shelved.at(-1) ?? work.programs,
    shelved: [...worthShelving(work, solution), ...work.shelved.slice(0, -1)],
  };
}
