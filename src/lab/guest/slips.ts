// What the hooks do about the likely mistakes that source/ has marked.

import { calledAt } from './lines.ts';
import { drop, forgottenAwait, unawaited } from './must-await.ts';
import { rejectAsValue } from './pipeline.ts';
import { warn } from './warn.ts';

/** What becomes of a call's result: it is tested or computed with, lost, let go with `void`, or may yet be awaited. */
export type CallUse = 'value' | 'dropped' | 'voided' | 'kept';

/** `direct`: the call is of `redis` or `sleep` itself, so no other code has hold of its promise. */
export function called(line: number, use: CallUse, direct: boolean, result: unknown): unknown {
  if (!(result instanceof Promise)) return result;
  if (!direct || !calledAt.has(result)) {
    calledAt.set(result, line);
    if (use === 'dropped') warn('unawaited-call', line);
  } else if (use === 'dropped') drop(result);
  if (use === 'voided') unawaited.delete(result);
  if (use === 'value') throw forgottenAwait(result);
  return result;
}

export function tested(line: number, reply: unknown): unknown {
  rejectAsValue(reply, line);
  return reply;
}

export function startedEach(line: number, result: unknown): unknown {
  warn('unawaited-call', line);
  return result;
}

export function enteredExitless(line: number): void {
  warn('no-exit', line);
}
