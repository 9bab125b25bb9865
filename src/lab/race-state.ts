import type { ClientId } from '../engine/action.ts';
import { fingerprint } from '../engine/index.ts';
import type { Server } from '../engine/state.ts';
import { clientKey, type Client } from './client.ts';
import type { ProgramError } from './errors.ts';
import type { Interner } from './interner.ts';

/** The server and every client between two moves. It is never changed. */
export interface RaceState {
  readonly server: Server;
  readonly clients: readonly Client[];
  /** A short name for all of the server but its clock and connections. */
  readonly data: number;
  /** For each client, a short name for its connection and the locks that are its own. */
  readonly connections: readonly number[];
  /** Something has happened that depends on which client is which. */
  readonly asymmetric: boolean;
  readonly error: ProgramError | undefined;
}

export function dataText(server: Server): string {
  return fingerprint({ ...server, now: 0, connections: new Map() });
}

/** The same for two clients in the same position. The engine's fingerprint leaves out who owns a lock. */
export function connectionText(server: Server, client: ClientId): string {
  const connection = server.connections.get(client);
  const owned: unknown[] = [];
  for (const [db, entries] of server.databases) {
    for (const [key, { claim }] of entries) if (claim?.client === client) owned.push([db, key]);
  }
  const connections = new Map(connection && [[0, { ...connection, client: 0 }]]);
  const alone = { ...server, databases: new Map(), scripts: new Map(), random: 0, connections };
  return JSON.stringify(owned) + fingerprint(alone);
}

export function isBlocked({ server }: RaceState, client: ClientId): boolean {
  return server.connections.get(client)?.blocked !== undefined;
}

/** Differences between states that nothing has yet been seen to depend on. */
export interface Ignored {
  /** Which client is which. */
  readonly numbering: boolean;
  readonly connectionIds: boolean;
}

/** Equal for states with the same future. */
export function stateKey(state: RaceState, names: Interner, ignored: Ignored): string {
  const { server, clients, connections, data } = state;
  const keys = clients.map((client, index) => `${clientName(client, names)}.${connections[index]}`);
  if (!ignored.connectionIds)
    keys.push(
      ...clients.map(({ id }) => `${server.connections.get(id)?.id}`),
      `${server.lastConnectionId}`,
    );
  else if (ignored.numbering) keys.sort();
  // Only the whole server shows who has been blocked the longest, and until when.
  const queued = clients.some(({ id }) => isBlocked(state, id));
  return `${server.now}/${queued ? names.of(fingerprint(server)) : data}/${keys.join()}`;
}

const clientNames = new WeakMap<Client, number>();

function clientName(client: Client, names: Interner): number {
  let name = clientNames.get(client);
  if (name === undefined) clientNames.set(client, (name = names.of(clientKey(client))));
  return name;
}
