// An attempt as the server's data before and after each action. It uses no events and no reads.

import { nodeHost } from '../../src/cli/host.ts';
import type { Action, Argv } from '../../src/engine/action.ts';
import { apply } from '../../src/engine/apply.ts';
import type { Reply } from '../../src/engine/reply.ts';
import { cloneServer, createServer, type KeyEntry, type Server } from '../../src/engine/state.ts';
import type { Run } from '../../src/run/run.ts';

/** Every write makes a new entry, so two entries that are the same object were not written between. */
export type Data = ReadonlyMap<string, KeyEntry>;

export interface Shot {
  readonly kind: Action['kind'];
  readonly client: number | undefined;
  /** With the command's name in upper case. */
  readonly argv: Argv;
  readonly reply: Reply | undefined;
  /** It is an EXEC that ends a transaction. */
  readonly isExec: boolean;
  /** The commands that ran: the one sent, or the queue of an EXEC. */
  readonly ran: readonly { readonly argv: Argv; readonly reply: Reply | undefined }[];
  readonly before: Data;
  readonly after: Data;
  /** From `before` to `after`, with the data between the commands of an EXEC. */
  readonly stages: readonly Data[];
  /** Of client 1, and of the sender, as the action began. */
  readonly isFirstInMulti: boolean;
  readonly watched: ReadonlyMap<string, number>;
  readonly isConnected: boolean;
}

const dataOf = (server: Server): Data => new Map(server.databases.get(0) ?? []);
const upper = ([name = '', ...rest]: Argv): Argv => [name.toUpperCase(), ...rest];

export async function film({ start, actions }: Run): Promise<Shot[]> {
  const lua = await nodeHost.lua();
  const server = createServer(start);
  return actions.map((action): Shot => {
    const client = 'client' in action ? action.client : undefined;
    const connection = server.connections.get(client ?? 0);
    const queue = connection?.transaction?.queue.map(({ argv }) => upper(argv));
    const argv = action.kind === 'command' ? upper(action.argv) : [];
    const isExec = queue !== undefined && argv[0] === 'EXEC';
    const copy = isExec ? cloneServer(server) : undefined;
    const before = dataOf(server);
    const began = {
      isFirstInMulti: server.connections.get(1)?.transaction !== undefined,
      watched: new Map([...(connection?.watches.values() ?? [])].map((w) => [w.key, w.action])),
      isConnected: connection !== undefined,
    };
    const { reply } = apply(server, action, lua);
    const after = dataOf(server);
    const replies = isExec && reply?.type === 'array' ? reply.items : [];
    const ran = queue
      ? replies.map((each, at) => ({ argv: queue[at] ?? [], reply: each }))
      : [{ argv, reply }];
    const between = copy
      ? ran.map((each) => {
          apply(copy, { kind: 'command', client: 9, argv: each.argv }, lua);
          return dataOf(copy);
        })
      : [];
    const stages = [before, ...between, after];
    return { ...began, kind: action.kind, client, argv, reply, isExec, ran, before, after, stages };
  });
}
