// An author who returns to a window often copies it again, with the lines that were already shown.

import type { ClientId } from '../../engine/action.ts';
import type { NoteCollector } from '../notes.ts';
import { commandName, withoutSteps, type ParsedText, type ParsedStep } from '../parsed-text.ts';
import { BLOCKING_COMMAND } from './pieces.ts';

const SCREENFUL = 30;

function isSame({ action }: ParsedStep, other: ParsedStep | undefined): boolean {
  if (action.kind !== 'command' || other?.action.kind !== 'command') return false;
  const { client, argv } = other.action;
  return (
    client === action.client &&
    argv.length === action.argv.length &&
    argv.every((word, at) => word === action.argv[at])
  );
}

/** Typed anew, these would have found their client inside a transaction, or still blocked. */
function cannotBeNew(shown: readonly ParsedStep[], again: readonly ParsedStep[]): boolean {
  const names = again.map(({ action }) => commandName(action));
  const isBoundary = (name: string): boolean => /^(?:multi|exec|discard|reset)$/.test(name);
  const last = names.findLastIndex(isBoundary);
  // A retry loop comes back with the EXEC that ends its transaction, and then starts the same again.
  if (names[last] === 'multi')
    return names.find(isBoundary) === 'multi' && /^\W?OK/.test(again[last]?.claim?.text ?? '');
  return BLOCKING_COMMAND.test(names.at(-1) ?? '') && !shown.at(-1)?.claim && !!again.at(-1)?.claim;
}

/** How many of the steps from `start` on show the end of `history` again. */
function repeatedAt(steps: readonly ParsedStep[], start: number, history: ParsedStep[]): number {
  for (let count = Math.min(SCREENFUL, history.length); count > 0; count--) {
    const shown = history.slice(-count);
    const same = shown.every((step, at) => isSame(step, steps[start + at]));
    if (same && cannotBeNew(shown, steps.slice(start, start + count))) return count;
  }
  return 0;
}

export function withoutRepeats(parsed: ParsedText, notes: NoteCollector): ParsedText {
  const steps = parsed.steps.map((step) => ({ ...step }));
  const histories = new Map<ClientId, typeof steps>();
  const repeats = new Set<number>();
  let last: ClientId | undefined;
  for (const [at, step] of steps.entries()) {
    if (!('client' in step.action) || repeats.has(at)) continue;
    const { client } = step.action;
    const history = histories.get(client) ?? [];
    histories.set(client, history);
    const count = client === last || step.tabled ? 0 : repeatedAt(steps, at, history);
    last = client;
    for (const [offset, first] of history.slice(history.length - count).entries()) {
      const again = steps[at + offset] ?? step;
      first.claim ??= again.claim;
      repeats.add(at + offset);
      notes.add('repeated', again.line);
    }
    if (count === 0) history.push(step);
  }
  return repeats.size > 0 ? withoutSteps({ ...parsed, steps }, repeats) : parsed;
}
