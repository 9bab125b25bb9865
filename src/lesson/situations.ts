import type { Action, ClientId } from '../engine/action.ts';
import type { Bytes } from '../engine/bytes.ts';
import { NO_OUTCOME, type EngineEvent, type Outcome } from '../engine/events.ts';
import { readsOf } from '../engine/reads.ts';

/** One action, with what the events before it tell. Valid until the next situation is taken. */
export interface Situation {
  readonly index: number;
  readonly action: Action;
  readonly outcome: Outcome;
  /** The strings in database 0 after the action. Other types of value are `undefined`. */
  readonly values: ReadonlyMap<Bytes, Bytes | undefined>;
  /** The clients inside MULTI as the action began. */
  readonly open: ReadonlySet<ClientId>;
  /** For each client as the action began: the keys it watches, and whether it has read them since. */
  readonly watches: ReadonlyMap<ClientId, ReadonlyMap<Bytes, boolean>>;
}

/** The keys of database 0 whose contents reached the client, or its script, outside a transaction. */
export function fetchedKeys(outcome: Outcome, client: ClientId): Bytes[] {
  return readsOf(outcome, 'key')
    .filter((read) => read.client === client && read.position === undefined)
    .filter(({ db, use }) => db === 0 && use === 'returned')
    .map(({ key }) => key);
}

function trackValue(values: Map<Bytes, Bytes | undefined>, event: EngineEvent): void {
  if ((event.type !== 'written' && event.type !== 'expired') || event.db !== 0) return;
  if (event.type === 'expired' || event.change === 'deleted') values.delete(event.key);
  else values.set(event.key, event.after);
}

export function* situations(
  actions: readonly Action[],
  outcomes: readonly Outcome[],
): Generator<Situation> {
  const values = new Map<Bytes, Bytes | undefined>();
  const open = new Set<ClientId>();
  const watches = new Map<ClientId, Map<Bytes, boolean>>();
  for (const [index, action] of actions.entries()) {
    const outcome = outcomes[index] ?? NO_OUTCOME;
    for (const event of outcome.events) trackValue(values, event);
    yield { index, action, outcome, values, open, watches };

    for (const event of outcome.events) {
      if (event.type === 'began') open.add(event.client);
      else if (event.type === 'ended') open.delete(event.client);
      else if (event.type === 'unwatched') watches.delete(event.client);
      else if (event.type === 'watched' && event.db === 0) {
        const keys = watches.get(event.client) ?? new Map<Bytes, boolean>();
        watches.set(event.client, keys.set(event.key, keys.get(event.key) ?? false));
      }
    }
    if (action.kind !== 'command') continue;
    const watched = watches.get(action.client);
    for (const key of fetchedKeys(outcome, action.client))
      if (watched?.has(key)) watched.set(key, true);
  }
}
