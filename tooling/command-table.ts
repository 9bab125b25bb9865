import type { Plugin } from 'vite';
import { COMMANDS } from '../src/engine/commands/index.ts';
import { LACKING } from '../src/engine/commands/lacking.ts';
import type {
  CommandHints,
  CommandInfo,
  CommandTable,
} from '../src/ui/platform/content/command-table.ts';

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

function buildCommandHints(): CommandHints {
  return { commands: buildCommandTable().commands.map(({ name, hint }) => ({ name, hint })) };
}

const MODULES = new Map([
  ['\0virtual:command-table', buildCommandTable],
  ['\0virtual:command-hints', buildCommandHints],
]);

/** Gives the page its hints and completions as plain data, so that the engine ships only once. */
export function commandTable(): Plugin {
  return {
    name: 'command-table',
    resolveId: (id) => (MODULES.has(`\0${id}`) ? `\0${id}` : undefined),
    load(id) {
      const build = MODULES.get(id);
      return build && `export default ${JSON.stringify(build())}`;
    },
  };
}
