import type { Argv } from '../../engine/action.ts';
import { parseInteger } from '../../engine/numbers.ts';
import { array, bulk, error, integer, type Reply } from '../../engine/reply.ts';
import type { Server } from '../../engine/state.ts';
import { mapReply, type TypedReply } from '../../engine/typed-reply.ts';
import type { Protocol } from './resp-writer.ts';

// What client libraries ask on connecting. These are about a socket, so the engine lacks them.

const REDIS_VERSION = '7.0.15';

/** `ask` sends the engine a command on this connection. No `protocol` means that HELLO failed. */
export function hello(
  [version, ...options]: Argv,
  current: Protocol,
  ask: (...argv: Argv) => Reply,
): { reply: TypedReply; protocol?: Protocol } {
  const wanted = version === undefined ? BigInt(current) : parseInteger(version);
  if (wanted === undefined) {
    return { reply: error('ERR Protocol version is not an integer or out of range') };
  }
  const protocol = Number(wanted);
  if (protocol !== 2 && protocol !== 3) {
    return { reply: error('NOPROTO unsupported protocol version') };
  }

  for (let at = 0; at < options.length;) {
    const option = options[at++] ?? '';
    const isAuth = option.toLowerCase() === 'auth';
    const values = options.slice(at, (at += isAuth ? 2 : 1));
    if (at > options.length || !(isAuth || option.toLowerCase() === 'setname')) {
      return { reply: error(`ERR Syntax error in HELLO option '${option}'`) };
    }
    const reply = isAuth ? ask('AUTH', ...values) : ask('CLIENT', 'SETNAME', ...values);
    if (reply.type === 'error') return { reply };
  }

  const facts = Object.entries({
    server: bulk('redis'),
    version: bulk(REDIS_VERSION),
    proto: integer(protocol),
    id: ask('CLIENT', 'ID'),
    mode: bulk('standalone'),
    role: bulk('master'),
    modules: array([]),
  });
  return { reply: mapReply(facts.map(([name, value]) => [bulk(name), value])), protocol };
}

/** The few fields of INFO that libraries and desktop clients go by. */
export function info(args: Argv, { databases }: Server): TypedReply {
  const sections = Object.entries({
    Server: [`redis_version:${REDIS_VERSION}`, 'redis_mode:standalone', 'server_name:multi-exec'],
    Persistence: ['loading:0'],
    Replication: ['role:master', 'connected_slaves:0'],
    Cluster: ['cluster_enabled:0'],
    Keyspace: [...databases]
      .filter(([, keys]) => keys.size > 0)
      .sort(([a], [b]) => a - b)
      .map(([db, keys]) => `db${db}:keys=${keys.size},expires=${keys.expiries?.size ?? 0}`),
  });
  const asked = new Set(args.map((name) => name.toLowerCase()));
  const all = args.length === 0 || ['all', 'default', 'everything'].some((name) => asked.has(name));
  const text = sections
    .filter(([title]) => all || asked.has(title.toLowerCase()))
    .map(([title, fields]) => [`# ${title}`, ...fields, ''].join('\r\n'));
  return { type: 'verbatim', format: 'txt', value: text.join('\r\n') };
}
