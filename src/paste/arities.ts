// Kept apart from the reader, because it imports the engine and the page must not.

import { COMMANDS } from '../engine/commands/index.ts';
import { LACKING } from '../engine/commands/lacking.ts';
import type { Arities } from './parsed-text.ts';

export function commandArities(): Arities {
  return new Map([
    ...Array.from(LACKING, (name) => [name, 0] as const),
    ...Array.from(COMMANDS, ([name, { arity }]) => [name, arity] as const),
  ]);
}
