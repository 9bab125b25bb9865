import { runInNewContext } from 'node:vm';
import type { Action } from '../src/engine/action.ts';
import { apply, cloneServer, createServer } from '../src/engine/index.ts';
import type { Reply } from '../src/engine/reply.ts';
import type { Server } from '../src/engine/state.ts';
import type { Fault } from '../src/lab/scenario.ts';
import { FIXED_START } from '../src/run/run.ts';

// Plain enumeration, to check the search against. It shares no code with the lab, merges no states,
// and runs each program again from its start, in Node, for every step.

type Script = () => Generator<unknown[], unknown, unknown>;

export interface Enumerated {
  readonly server: Server;
  /** What each client returned, or 'dead'. */
  readonly results: readonly unknown[];
  readonly length: number;
}

function plain(reply: Reply | undefined): unknown {
  if (reply?.type === 'bulk') return reply.value;
  if (reply?.type === 'integer') return Number(reply.value);
  if (reply?.type === 'status') return reply.text;
  return reply?.type === 'array' ? reply.items.map(plain) : null;
}

interface Options {
  /** An order in which a client sends more is left out. */
  readonly commands?: number;
  /** What `Math.random` always gives. */
  readonly draw?: number;
}

/** Programs may wait only with `await redis.call(…)` and `await sleep(…)`, which takes no time. */
export function enumerate(
  programs: readonly string[],
  faults: readonly Fault[],
  { commands = Infinity, draw = 0 }: Options = {},
): Enumerated[] {
  const scripts = programs.map((text, index): Script => {
    const body = text
      .replaceAll('await redis.call', 'yield Array.of')
      .replaceAll('await sleep', 'void ');
    return runInNewContext(`Math.random = () => ${draw}; (function* () { ${body} })`, {
      client: index + 1,
    });
  });
  const orders: Enumerated[] = [];

  function visit(server: Server, heard: unknown[][], dead: number, length: number): void {
    const states = scripts.map((script, index) => {
      const run = script();
      return (heard[index] ?? []).reduce<IteratorResult<unknown[]>>(
        (_, reply) => run.next(reply),
        run.next(),
      );
    });
    const after = (action: Action): [Server, unknown] => {
      const copy = cloneServer(server);
      return [copy, plain(apply(copy, action).reply)];
    };
    if (states.every(({ done }, index) => done || index === dead)) {
      const results = states.map(({ value }, index) => (index === dead ? 'dead' : value));
      orders.push({ server, results, length });
      return;
    }
    if (states.some(({ done }, index) => !done && heard[index]?.length === commands)) return;
    for (const [index, { done, value }] of states.entries()) {
      if (done || index === dead) continue;
      const client = index + 1;
      const [next, reply] = after({ kind: 'command', client, argv: value.map(String) });
      visit(next, heard.with(index, [...(heard[index] ?? []), reply]), dead, length + 1);
      if (dead < 0 && faults.includes('crash')) {
        visit(after({ kind: 'disconnect', client })[0], heard, index, length + 1);
      }
    }
    for (const [key, { expiresAt }] of server.databases.get(0) ?? []) {
      if (expiresAt === undefined || !faults.includes('expiry')) continue;
      visit(after({ kind: 'expire', key })[0], heard, dead, length + 1);
    }
  }

  visit(
    createServer(FIXED_START),
    programs.map(() => []),
    -1,
    0,
  );
  return orders;
}
