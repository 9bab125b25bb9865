import type { Action } from '../../engine/action.ts';
import type { Run } from '../../run/run.ts';
import { printActions } from '../../transcript/print.ts';
import { readTranscript } from '../../transcript/read.ts';
import { isRun, type WorkContent, type RunContent } from '../platform/history/version.ts';
import type { WhatIf } from './stage.ts';

/** As much of a scene as the history keeps. */
export interface KeptRun extends Run {
  readonly position: number;
  readonly clients: number;
  readonly whatIf?: WhatIf | undefined;
}

type StoredRun = Pick<
  RunContent,
  'seed' | 'time' | 'transcript' | 'position' | 'clients' | 'whatIf'
>;

function storeWhatIf({ moved, original }: WhatIf, actions: readonly Action[]): StoredRun['whatIf'] {
  const indexes = new Map(actions.map((action, index) => [action, index]));
  const at = indexes.get(moved);
  return at === undefined
    ? undefined
    : { moved: at, original: original.flatMap((action) => indexes.get(action) ?? []) };
}

export function toStored({ start, actions, position, clients, whatIf }: KeptRun): StoredRun {
  const transcript = printActions(actions);
  return {
    ...start,
    transcript,
    position,
    clients,
    whatIf: whatIf && storeWhatIf(whatIf, actions),
  };
}

/** Undefined for other work, and for a transcript that does not read. The history still shows its text. */
export function fromStored(content: WorkContent | undefined): KeptRun | undefined {
  if (!content || !isRun(content)) return undefined;
  const { seed, time, transcript, position, clients, whatIf } = content;
  const read = readTranscript(transcript);
  const actions = read.actions.map(({ action }) => action);
  if (read.problems.length > 0 || position > actions.length) return undefined;
  const moved = whatIf && actions[whatIf.moved];
  return {
    start: { seed, time },
    actions,
    position,
    clients,
    whatIf: moved && { moved, original: whatIf.original.flatMap((index) => actions[index] ?? []) },
  };
}
