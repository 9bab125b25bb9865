import { itemAt } from './collections/tree.ts';
import type { Ending, KeyRef } from './events.ts';
import type { Connection, Server } from './state.ts';

/** What EXEC would end in now, if not a commit. A queueing error outranks a broken watch. */
export function doomOf({ transaction, broken }: Connection): Ending | undefined {
  if (transaction?.rejection) return { how: 'rejected', rejection: transaction.rejection };
  return broken && { how: 'watch-broken', broken };
}

export type DueEvent = { readonly at: number } & (KeyRef | { readonly connection: Connection });

/** The next thing that the clock alone brings about: a key expires, or a wait times out. */
export function nextDue(server: Server): DueEvent | undefined {
  let due: DueEvent | undefined;
  for (const [db, database] of server.databases) {
    const first = itemAt(database.expiries, 0);
    const at = (first?.rank ?? Infinity) + 1;
    if (first && (!due || at < due.at)) due = { at, db, key: first.name };
  }
  for (const client of server.waiting) {
    const connection = server.connections.get(client);
    const at = connection?.blocked?.deadline;
    if (connection && at !== undefined && (!due || at < due.at)) due = { at, connection };
  }
  return due;
}

/** The earliest clock reading at which a key is gone or a blocked client times out. */
export function nextDeadline(server: Server): number | undefined {
  return nextDue(server)?.at;
}
