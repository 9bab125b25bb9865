import type { Node } from 'acorn';
import type { ProgramFailure } from '../errors.ts';
import { instrument } from './instrument.ts';
import { parseProgram } from './parse.ts';
import { findPollingLoops } from './polling-loops.ts';
import { Scopes } from './scopes.ts';
import { syntaxFailure } from './syntax-errors.ts';

export interface Runnable {
  /** For QuickJS. See `instrument`. */
  readonly script: string;
  /** The global names that the program uses. */
  readonly globals: readonly string[];
  readonly failure?: undefined;
}

export type Compiled = Runnable | { readonly failure: ProgramFailure };

/** With `snapshots`, loops that wait report the program's state, for the polling rule. */
export function compile(source: string, { snapshots }: { readonly snapshots: boolean }): Compiled {
  try {
    const parsed = parseProgram(source);
    const scopes = new Scopes(parsed);
    const loops = snapshots ? findPollingLoops(parsed, scopes) : new Set<Node>();
    return { script: instrument(parsed, scopes, loops), globals: scopes.globals };
  } catch (error) {
    return { failure: syntaxFailure(source, error) };
  }
}
