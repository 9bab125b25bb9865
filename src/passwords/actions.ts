import type { Action } from '../engine/action.ts';
import { passwordsAt, REDACTED, redactWithin } from './words.ts';

/** The same object if it holds no password. Replies follow, since the engine works them out again. */
export function redactAction(action: Action): Action {
  if (action.kind !== 'command') return action;
  const secret = new Set(passwordsAt(action.argv));
  const argv = action.argv.map((word, at) => (secret.has(at) ? REDACTED : redactWithin(word)));
  if (argv.every((word, at) => word === action.argv[at])) return action;
  const { text: _typed, ...rest } = action;
  return { ...rest, argv };
}
