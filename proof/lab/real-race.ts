// Runs programs as plain JavaScript with ioredis, and lets their commands reach Redis in a given order.

import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { runInThisContext } from 'node:vm';
import { Redis } from 'ioredis';

/** Only a program that sends fewer commands than the lab's copy did is waited for so long. */
const PATIENCE_MS = 5000;

export interface Ending {
  /** Each is a client's number and its command, with the name in capitals. */
  readonly commands: readonly (readonly [number, ...string[]])[];
  /** What each program returned, as JSON. */
  readonly results: readonly (string | undefined)[];
}

interface Written {
  readonly argv: string[];
  readonly bytes: string;
}

export async function connect(port: number): Promise<Redis> {
  const redis = new Redis(port, '127.0.0.1');
  await once(redis, 'ready');
  return redis;
}

export async function runProgram(text: string, redis: Redis, client = 1): Promise<unknown> {
  const source = `async (redis, sleep, client) => {'use strict'; { ${text}\n} }`;
  const program = runInThisContext(source) as (...globals: unknown[]) => Promise<unknown>;
  return program(redis, sleep, client);
}

/** ioredis writes only whole commands. */
function splitCommands(data: string): Written[] {
  const commands: Written[] = [];
  let at = 0;
  const header = (): number => {
    const end = data.indexOf('\r\n', at);
    const count = Number(data.slice(at + 1, end));
    at = end + 2;
    return count;
  };
  while (at < data.length) {
    const from = at;
    const argv = Array.from({ length: header() }, () => {
      const length = header();
      at += length + 2;
      return data.slice(at - length - 2, at - 2);
    });
    commands.push({ argv, bytes: data.slice(from, at) });
  }
  return commands;
}

/** Holds back what a connection writes. */
class Gate {
  readonly held: Written[] = [];
  private readonly socket: Redis['stream'];
  private readonly write: (bytes: Buffer) => void;

  constructor({ stream }: Redis) {
    this.socket = stream;
    this.write = stream.write.bind(stream);
    stream.write = (data: string | Uint8Array): boolean => {
      this.held.push(...splitCommands(Buffer.from(data).toString('latin1')));
      stream.emit('held');
      return true;
    };
  }

  /** Lets one command through, and waits for its reply. */
  async pass(): Promise<string[]> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    if (this.held.length === 0) await once(this.socket, 'held', { signal });
    const { argv, bytes } = this.held.shift() as Written;
    const replied = once(this.socket, 'data', { signal });
    this.write(Buffer.from(bytes, 'latin1'));
    await replied;
    return argv;
  }
}

export function entryOf(
  client: number,
  [name = '', ...args]: readonly string[],
): [number, ...string[]] {
  return [client, name.toUpperCase(), ...args];
}

/** `order` names the client that sends each command. Any further command is listed after those. */
export async function raceForReal(
  port: number,
  programs: readonly string[],
  order: readonly number[],
): Promise<Ending> {
  const clients = await Promise.all(
    programs.map(async (text, index) => {
      const redis = await connect(port);
      const gate = new Gate(redis);
      const result = runProgram(text, redis, index + 1).then(
        (value) => JSON.stringify(value),
        (error: unknown) => `uncaught ${String(error)}`,
      );
      return { redis, gate, result };
    }),
  );
  try {
    const commands: [number, ...string[]][] = [];
    for (const id of order) commands.push(entryOf(id, (await clients[id - 1]?.gate.pass()) ?? []));
    const late = sleep(PATIENCE_MS, 'unfinished', { ref: false });
    const results = await Promise.all(clients.map(({ result }) => Promise.race([result, late])));
    for (const [index, { gate }] of clients.entries()) {
      // Redis reads nothing after QUIT.
      if (commands.some(([id, name]) => id === index + 1 && name === 'QUIT')) continue;
      commands.push(...gate.held.map(({ argv }) => entryOf(index + 1, argv)));
    }
    return { commands, results };
  } finally {
    for (const { redis } of clients) redis.disconnect();
  }
}
