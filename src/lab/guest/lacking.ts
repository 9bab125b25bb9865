// What Node and ioredis have and the lab has not. Going on without it could give a false verdict.

import { currentLine } from './lines.ts';
import { lineIn } from './protocol.ts';
import { state } from './state.ts';

const NODE_GLOBALS =
  /^'(Buffer|process|global|fetch|structuredClone|Text(?:En|De)coder|URL|Abort\w+|Intl|[ab]to[ab])'/;

/** Stops the run even if the program catches the error. */
export function lacking(found: string, line = currentLine()): Error {
  state.failure ??= { cause: 'lacking', found, line };
  return new Error(`The lab lacks ${found}`);
}

export function noticeLackingGlobal(error: unknown): void {
  if (!(error instanceof ReferenceError)) return;
  const name = NODE_GLOBALS.exec(error.message)?.[1];
  if (name) lacking(name, lineIn(error.stack));
}

export function lackingMethod(name: string): () => never {
  return () => {
    throw lacking(`${name}()`);
  };
}
