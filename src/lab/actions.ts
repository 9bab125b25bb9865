import type { Action, ClientId } from '../engine/action.ts';
import type { Outcome } from '../engine/events.ts';
import { apply, createServer, needsLua } from '../engine/index.ts';
import type { Server } from '../engine/state.ts';
import { FIXED_START } from '../run/run.ts';
import type { Scenario } from './definition.ts';
import type { Author, ProgramError } from './errors.ts';
import type { OutgoingCommand } from './quickjs/exchange.ts';
import type { Vm } from './quickjs/vm.ts';

export function commandAction(client: ClientId, { argv, pipeline }: OutgoingCommand): Action {
  return { kind: 'command', client, argv, ...(pipeline && { pipeline }) };
}

export async function applyAction(
  vm: Vm,
  server: Server,
  action: Action,
  author: Author,
): Promise<Outcome> {
  return apply(server, action, needsLua(server, action) ? await vm.lua(author) : undefined);
}

export interface SetUp {
  readonly server: Server;
  readonly actions: readonly Action[];
  readonly error?: ProgramError;
}

export async function setUp(vm: Vm, scenario: Scenario): Promise<SetUp> {
  const server = createServer(FIXED_START);
  const actions: Action[] = [];
  for (const { action, line } of scenario.setup) {
    const { refusal } = await applyAction(vm, server, action, 'setup');
    if (refusal) {
      return { server, actions, error: { author: 'setup', cause: 'refused', refusal, line } };
    }
    actions.push(action);
  }
  return { server, actions };
}
