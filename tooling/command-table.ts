import type { Plugin } from 'vite';
import { COMMANDS } from '../src/engine/commands/index.ts';
import { LACKING } from '../src/engine/commands/lacking.ts';
import type { CommandInfo, CommandTable } from '../src/ui/platform/content/command-table.ts';

const ID = 'virtual:command-table';

export function buildCommandTable(): CommandTable {
  const commands = [...COMMANDS.values()].flatMap((command) =>
    [command, ...(command.subcommands?.values() ?? [])].map(
      ({ name, arity, group, since, hint }): CommandInfo => ({
        name: name.toUpperCase().replace('|', ' '),
        arity,
        group,
        since,
        hint,
      }),
    ),
  );
  return {
    commands: commands.sort((a, b) => (a.name < b.name ? -1 : 1)),
    lacking: Array.from(LACKING, (name) => name.toUpperCase().replace('|', ' ')),
  };
}

/** Gives the page its hints and completions as plain data, so that the engine ships only once. */
export function commandTable(): Plugin {
  return {
    name: 'command-table',
    resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
    load: (id) =>
      id === `\0${ID}` ? `export default ${JSON.stringify(buildCommandTable())}` : undefined,
  };
}
