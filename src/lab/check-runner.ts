import type { ClientId } from '../engine/action.ts';
import { cloneServer } from '../engine/index.ts';
import type { Server } from '../engine/state.ts';
import { commandAction, applyAction } from './actions.ts';
import type { Client } from './client.ts';
import type { Scenario } from './definition.ts';
import type { ProgramFailure, ProgramError } from './errors.ts';
import type { CheckInput } from './guest/protocol.ts';
import { replyJson, type Output } from './quickjs/exchange.ts';
import { Process } from './quickjs/process.ts';
import type { Vm } from './quickjs/vm.ts';
import { compile, type Compiled } from './source/compile.ts';
import { labeller, type Demand } from './source/demands.ts';
import { NO_PARTS, stringsIn, type LogParts, type WriteLog } from './write-log.ts';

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
export interface ClientSummary extends Pick<WriteLog, keyof LogParts> {
  readonly finished: boolean;
  readonly died: boolean;
  readonly result: unknown;
}

const MAX_CHECK_COMMANDS = 10_000;

export function summaryOf(
  status: Client['status'],
  result: string | undefined,
  { writes, added, atEnd }: WriteLog,
): ClientSummary {
  return {
    finished: status === 'finished',
    died: status === 'dead',
    result: result === undefined ? undefined : JSON.parse(result),
    writes,
    added,
    atEnd,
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
  /** What the check has been seen to read. A new object whenever that grows. */
  reads: LogParts;
  private readonly vm: Vm;
  private readonly labelAt: (line: number) => string;
  private readonly compiled: Compiled;
  /** A search may run the check many thousands of times, so its process is kept where it can be. */
  private spare: Process | undefined;
  private readonly given: Omit<CheckInput, 'clients'>;

  /** `start` is the server as the set-up left it. */
  constructor(vm: Vm, { check, faults }: Scenario, start: Server, reads: LogParts = NO_PARTS) {
    this.reads = reads;
    this.vm = vm;
    this.compiled = compile(check.text, { snapshots: false });
    this.labelAt = labeller(check.text);
    const wantsStart = !this.compiled.failure && this.compiled.globals.includes('atStart');
    this.given = { faults, atStart: wantsStart ? stringsIn(start) : [] };
  }

  async verdict(final: Server, summaries: readonly ClientSummary[]): Promise<Verdict> {
    const { reads } = this;
    // A log can be large, so the check is given only the parts that it reads.
    const clients = summaries.map(({ writes, added, atEnd, ...summary }, index) => ({
      id: index + 1,
      ...summary,
      writes: reads.writes ? writes : [],
      added: reads.added ? added : [],
      atEnd: reads.atEnd ? atEnd : undefined,
    }));
    // A number that neither a client nor the set-up has used, so that the connection is clean.
    const client = Math.max(clients.length, ...final.connections.keys()) + 1;
    const check = { ...this.given, clients };
    const options = { author: 'check', client, seed: 0, now: final.now, check } as const;
    const spare = this.spare?.options.client === client ? this.spare : undefined;
    if (!spare) this.spare?.close();
    const process = spare ?? new Process(this.vm, this.compiled, options);
    const outputs = [spare ? spare.restart(options) : process.start()];
    const failure = await this.finish(process, outputs, cloneServer(final), client);
    this.spare = !failure && this.leftNoTrace(outputs) ? process : undefined;
    if (!this.spare) process.close();
    // An interrupted check leaves no account of what it read.
    const unknown = failure?.cause === 'endless-loop';
    const uses = (part: keyof LogParts): boolean =>
      reads[part] || unknown || outputs.some(({ usedLogs }) => usedLogs?.[part]);
    const used = { writes: uses('writes'), added: uses('added'), atEnd: uses('atEnd') };
    if (used.writes !== reads.writes || used.added !== reads.added || used.atEnd !== reads.atEnd) {
      this.reads = used;
      return this.verdict(final, summaries);
    }
    if (failure) return failedVerdict({ ...failure, author: 'check' });
    const lines = new Set(outputs.flatMap((output) => output.unmet));
    const unmet = Array.from(lines, (line) => ({ line, label: this.labelAt(line) }));
    const stuck = clients.filter(({ finished, died }) => !finished && !died).map(({ id }) => id);
    const values = valuesOf(outputs.at(-1)?.finished?.result);
    return { holds: unmet.length + stuck.length === 0, values, unmet, stuck };
  }

  private leftNoTrace(outputs: readonly Output[]): boolean {
    const { compiled } = this;
    const traces = outputs.some(
      ({ usedClient, connectionChanged }) => usedClient || connectionChanged,
    );
    return !compiled.failure && !compiled.altersGlobals && !traces;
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
