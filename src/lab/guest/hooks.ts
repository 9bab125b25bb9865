import { advance, closeContinuation, openContinuation } from './continuations.ts';
import { enterLoop, head, tick } from './loops.ts';
import { caught, thrown } from './rejections.ts';
import { enterScope } from './snapshot.ts';

/** What the rewritten program calls. See source/instrument.ts. */
export const hooks = {
  thrown,
  caught,
  tick,
  enterLoop,
  head,
  enterScope,
  openContinuation,
  advance,
  closeContinuation,
};

export type Hooks = typeof hooks;
