import { advance, closeContinuation, openContinuation } from './continuations.ts';
import { actedOn, drawn, offered } from './identity.ts';
import { pinLine } from './lines.ts';
import { enterLoop, head, tick } from './loops.ts';
import { caught, thrown } from './rejections.ts';
import { called, enteredExitless, startedEach, tested } from './slips.ts';
import { enterScope } from './snapshot.ts';

/** What the rewritten program calls. See source/instrument.ts. */
export const hooks = {
  thrown,
  caught,
  tick,
  pinLine,
  enterLoop,
  head,
  enterScope,
  openContinuation,
  advance,
  closeContinuation,
  called,
  startedEach,
  tested,
  enteredExitless,
  drawn,
  actedOn,
  offered,
};

export type Hooks = typeof hooks;
