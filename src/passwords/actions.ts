import type { Action } from '../engine/action.ts';
import { toText } from '../engine/bytes.ts';
import { FoundPasswords } from './found.ts';
import { isJoinedAuth, passwordsAt, redactWithin, type Hide } from './words.ts';

function redactArguments(argv: readonly string[], hide: Hide): string[] {
  const words = argv.map(toText);
  const secret = new Set(isJoinedAuth(words[0] ?? '') ? argv.keys() : passwordsAt(words));
  return argv.map((word, at) => (secret.has(at) ? hide(word) : redactWithin(word, hide)));
}

/** An action with no password stays the same object. Replies follow, since the engine works them out again. */
export function redactActions(actions: readonly Action[]): Action[] {
  const found = new FoundPasswords();
  const redacted = actions.map((action) =>
    action.kind === 'command' ? redactArguments(action.argv, found.hide) : [],
  );
  return actions.map((action, index) => {
    if (action.kind !== 'command') return action;
    const argv = (redacted[index] ?? []).map((word) => found.removeFrom(word));
    if (argv.every((word, at) => word === action.argv[at])) return action;
    const { text: _typed, ...rest } = action;
    return { ...rest, argv };
  });
}
