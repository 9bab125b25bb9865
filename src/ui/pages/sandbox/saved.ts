import {
  array,
  boolean,
  integer,
  literal,
  maxValue,
  minLength,
  minValue,
  number,
  object,
  pipe,
  string,
} from 'valibot';
import { printActions } from '../../../transcript/print.ts';
import { readTranscript } from '../../../transcript/read.ts';
import { MAX_CLIENTS } from '../../../transcript/transcript.ts';
import { readFormat, type Reading } from '../../platform/storage/stored.ts';
import { sceneOf, settle, type SandboxScene, type Tape } from './scene.ts';

const count = pipe(number(), integer(), minValue(0));

const FORMAT = {
  version: 1,
  schema: object({
    version: literal(1),
    running: boolean(),
    current: count,
    runs: pipe(
      array(
        object({
          seed: number(),
          time: count,
          transcript: string(),
          position: count,
          clients: pipe(count, minValue(2), maxValue(MAX_CLIENTS)),
        }),
      ),
      minLength(1),
    ),
  }),
};

/** The runs around the current one do not change, and printing them on every save would add up. */
const transcripts = new WeakMap<Tape['actions'], string>();

export function toSaved(current: SandboxScene): object {
  const scene = settle(current);
  const runs = [...scene.earlier, scene, ...scene.later].map(
    ({ start, actions, position, clients }) => {
      const transcript = transcripts.get(actions) ?? printActions(actions);
      transcripts.set(actions, transcript);
      return { ...start, transcript, position, clients };
    },
  );
  return {
    version: FORMAT.version,
    running: scene.runningSince !== undefined,
    current: scene.earlier.length,
    runs,
  };
}

export function fromSaved(data: unknown): Reading<SandboxScene> {
  const { value: saved, trouble } = readFormat(FORMAT, data);
  if (!saved) return { trouble };
  const tapes: Tape[] = [];
  for (const { seed, time, transcript, position, clients } of saved.runs) {
    const { actions, problems } = readTranscript(transcript);
    if (problems.length > 0 || position > actions.length) return { trouble: 'unreadable' };
    tapes.push({
      start: { seed, time },
      actions: actions.map(({ action }) => action),
      position,
      clients,
    });
  }
  const tape = tapes[saved.current];
  if (!tape) return { trouble: 'unreadable' };
  const running = saved.running && tape.position === tape.actions.length;
  return {
    value: sceneOf(tape, tapes.slice(0, saved.current), tapes.slice(saved.current + 1), running),
  };
}
