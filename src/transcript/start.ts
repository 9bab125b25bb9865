// The `@seed` and `@date` lines, which say where a text's run starts.

import type { Start } from '../engine/state.ts';

/** What a text says of its start. The rest is the same for every text. */
export type WrittenStart = Partial<Start>;

/** Undefined unless the text is an instant in UTC, from 1970 on, that the calendar has. */
export function readDate(text: string): number | undefined {
  const time = Date.parse(text);
  if (!(time >= 0)) return undefined;
  const exact = new Date(time).toISOString();
  return text === exact || text === exact.replace('.000Z', 'Z') ? time : undefined;
}

/** Every line ends in a line break. */
export function printStart({ seed, time }: WrittenStart = {}): string {
  const seedLine = seed === undefined ? '' : `@seed ${seed}\n`;
  return seedLine + (time === undefined ? '' : `@date ${new Date(time).toISOString()}\n`);
}
