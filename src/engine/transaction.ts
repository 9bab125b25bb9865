import type { ActionContext } from './call.ts';
import type { Ending } from './events.ts';
import type { Connection } from './state.ts';
import { unwatchAll } from './watch.ts';

/**
 * The one way out of a transaction, which also ends the watches. `conclude` runs after they are
 * gone, so that a transaction's own writes break none of them.
 */
export function endTransaction(
  context: ActionContext,
  connection: Connection,
  conclude: () => Ending,
): void {
  const { client, transaction } = connection;
  connection.transaction = undefined;
  unwatchAll(context, connection);
  if (!transaction) return;
  const { beginAction, queue } = transaction;
  const ending = conclude();
  context.events.push({ type: 'ended', client, beginAction, queue, ending });
}
