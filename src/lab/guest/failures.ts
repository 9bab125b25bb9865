// Finds the likeliest cause when a program goes wrong.

import type { ProgramFailure } from '../errors.ts';
import { isCommand, missingMethod } from './commander.ts';
import { MAX_MESSAGE_LENGTH, show } from './console.ts';
import { noticeLackingGlobal } from './lacking.ts';
import { calledAt } from './lines.ts';
import { unawaited } from './must-await.ts';
import { unsent } from './pipeline.ts';
import { lineIn, type WireCommand } from './protocol.ts';
import { unhandled } from './rejections.ts';
import { state } from './state.ts';

/** What QuickJS throws at its own limits. */
declare const InternalError: ErrorConstructor;

type Cause = 'exception' | 'unhandled-rejection';

/** Whether a script was refused because no number follows it. */
function lacksKeyCount(error: unknown): boolean {
  const { command } = Object(error) as { command?: Partial<WireCommand> };
  const isScript = /^eval(?:sha)?(?:_ro)?$/i.test(String(command?.name));
  const refused = error instanceof Error && /not an integer|wrong number/.test(error.message);
  return isScript && refused && !/^-?\d+$/.test(String(command?.args?.[1]));
}

function explain(cause: Cause, error: unknown): ProgramFailure {
  const object = Object(error) as Partial<Error>;
  const line = calledAt.get(object) ?? lineIn(object.stack);
  if (error instanceof InternalError && /memory|too long/.test(error.message)) {
    return { cause: 'memory', line: line ?? state.loopLine };
  }
  const message = show(error).slice(0, MAX_MESSAGE_LENGTH);
  if (missingMethod && message === 'TypeError: not a function') {
    const miscased = isCommand(missingMethod.toLowerCase());
    return { cause: miscased ? 'method-case' : 'unknown-method', line, found: missingMethod };
  }
  if (lacksKeyCount(error)) return { cause: 'no-key-count', line };
  if (/^ReferenceError: '(?:require|Redis)'/.test(message)) return { cause: 'import', line };
  return { cause, line, message };
}

/** Only the first failure counts. */
export function fail(cause: Cause, error: unknown): void {
  noticeLackingGlobal(error);
  state.failure ??= explain(cause, error);
}

/** For when the program has stopped to wait. `idle`: for nothing that the host will deliver. */
export function findOmissions(returned: boolean, idle: boolean): void {
  const [forgotten] = unawaited;
  // A missing await is the likelier cause of an exception that follows it.
  if (
    forgotten &&
    state.failure?.cause !== 'lacking' &&
    (state.failure ? returned || state.failure.cause === 'exception' : returned && idle)
  ) {
    state.failure = { cause: 'forgotten-await', line: calledAt.get(forgotten) };
  }
  const { failure } = state;
  const lacksMulti = failure && 'message' in failure && failure.message.includes('without MULTI');
  if (unsent.size > 0 && (failure ? lacksMulti : returned && idle)) {
    const [line] = unsent.values();
    state.failure = { cause: 'forgotten-exec', line };
  }
  if (idle) for (const error of unhandled) fail('unhandled-rejection', error);
}
