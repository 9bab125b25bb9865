import type { ClientId } from '../engine/action.ts';
import { cloneServer } from '../engine/index.ts';
import type { Server } from '../engine/state.ts';
import { commandAction, applyAction } from './actions.ts';
import type { Client } from './client.ts';
import type { ProgramFailure, ProgramError } from './errors.ts';
import { replyJson, type Output } from './quickjs/exchange.ts';
import { Process } from './quickjs/process.ts';
import type { Vm } from './quickjs/vm.ts';
import { CheckOutline } from './source/check-outline.ts';
import { compile, type Compiled } from './source/compile.ts';
import type { WriteLog } from './write-log.ts';

/** An assertion of the check, with the comment above it as its label. */
export interface Demand {
  readonly line: number;
  readonly label: string;
}

/** How an order ended. */
export interface Verdict {
  /** Nothing is unmet, nobody is stuck, and nothing threw. */
  readonly holds: boolean;
  /** What the check returned, ready to show. */
  readonly values: readonly { readonly name: string; readonly value: string }[];
  readonly unmet: readonly Demand[];
  readonly stuck: readonly ClientId[];
  readonly error?: ProgramError;
}

/** What a check is told about a client. */
export interface ClientSummary extends Pick<WriteLog, 'writes' | 'left'> {
  readonly finished: boolean;
  readonly died: boolean;
  readonly result: unknown;
}

const MAX_CHECK_COMMANDS = 10_000;

export function summaryOf(
  status: Client['status'],
  result: string | undefined,
  { writes, left }: WriteLog,
): ClientSummary {
  return {
    finished: status === 'finished',
    died: status === 'dead',
    result: result === undefined ? undefined : JSON.parse(result),
    writes,
    left,
  };
}

export function summariesOf(clients: readonly Client[]): ClientSummary[] {
  return clients.map(({ status, history, log }) =>
    summaryOf(status, history.output.finished?.result, log),
  );
}

export function failedVerdict(error: ProgramError): Verdict {
  return { holds: false, values: [], unmet: [], stuck: [], error };
}

/** Runs a scenario's check on a copy of the server at the end of an order. */
export class CheckRunner {
  readonly outline: CheckOutline;
  private readonly vm: Vm;
  private readonly compiled: Compiled;

  constructor(vm: Vm, check: string) {
    this.vm = vm;
    this.compiled = compile(check, { snapshots: false });
    this.outline = new CheckOutline(check);
  }

  async verdict(final: Server, summaries: readonly ClientSummary[]): Promise<Verdict> {
    const clients = summaries.map((summary, index) => ({ id: index + 1, ...summary }));
    // A number that neither a client nor the set-up has used, so that the connection is clean.
    const client = Math.max(clients.length, ...final.connections.keys()) + 1;
    const options = { author: 'check', client, seed: 0, now: final.now, clients } as const;
    const process = new Process(this.vm, this.compiled, options);
    const outputs = [process.start()];
    const failure = await this.finish(process, outputs, cloneServer(final), client);
    process.close();
    if (failure) return failedVerdict({ ...failure, author: 'check' });
    const lines = new Set(outputs.flatMap((output) => output.unmet));
    const unmet = Array.from(lines, (line) => ({ line, label: this.outline.labelAt(line) }));
    const stuck = clients.filter(({ finished, died }) => !finished && !died).map(({ id }) => id);
    const values = valuesOf(outputs.at(-1)?.finished?.result);
    return { holds: unmet.length + stuck.length === 0, values, unmet, stuck };
  }

  private async finish(
    process: Process,
    outputs: Output[],
    server: Server,
    client: ClientId,
  ): Promise<ProgramFailure | undefined> {
    const commands = [...(outputs[0]?.commands ?? [])];
    let replies: string[] = [];
    for (const command of commands) {
      const { line } = command;
      if (outputs.at(-1)?.failure) break;
      if (commands.length > MAX_CHECK_COMMANDS) return { cause: 'endless-loop', line };
      const action = commandAction(client, command);
      const { reply, refusal } = await applyAction(this.vm, server, action, 'check');
      if (refusal) return { cause: 'refused', refusal, line };
      if (!reply) return { cause: 'check-waits', line };
      replies.push(replyJson(reply));
      if (!command.endsTrip) continue;
      const output = process.feed(`[${replies.join()}]`, server.now);
      replies = [];
      outputs.push(output);
      commands.push(...output.commands);
    }
    const last = outputs.at(-1);
    if (last?.failure || last?.finished) return last.failure;
    return { cause: 'check-waits', line: last?.timers[0]?.line };
  }
}

function valuesOf(json: string | undefined): Verdict['values'] {
  if (json === undefined) return [];
  const result: unknown = JSON.parse(json);
  const named = json.startsWith('{') ? Object.entries(result as object) : [['', result] as const];
  return named.map(([name, value]) => ({
    name,
    value: typeof value === 'string' ? value : JSON.stringify(value),
  }));
}
