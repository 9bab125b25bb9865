import { LACKING_BY_GROUP, LACKING_SUBCOMMANDS } from '../../../engine/commands/lacking.ts';
import {
  findCommand,
  type CommandInfo,
  type CommandTable,
} from '../../platform/content/command-table.ts';

export interface HelpTopic {
  readonly commands: readonly CommandInfo[];
  /** The topic's other commands in real Redis, in upper case. */
  readonly lacking: readonly string[];
}

/** Every group that redis-cli knows, whether or not the playground has any of it. */
export function helpGroups(table: CommandTable): string[] {
  const groups = [...table.commands.map(({ group }) => group), ...LACKING_BY_GROUP.keys()];
  return Array.from(new Set(groups), (group) => `@${group}`).sort();
}

/** Both lists are empty only if Redis has no such command or group. */
export function findTopic(table: CommandTable, words: readonly string[]): HelpTopic {
  const [name = '', subcommand = ''] = words.map((word) => word.toLowerCase());
  if (name.startsWith('@')) {
    const group = name.slice(1);
    return {
      commands: table.commands.filter((command) => command.group === group),
      lacking: (LACKING_BY_GROUP.get(group) ?? []).map((lacking) => lacking.toUpperCase()),
    };
  }
  if (LACKING_SUBCOMMANDS.get(name)?.includes(subcommand))
    return { commands: [], lacking: [`${name} ${subcommand}`.toUpperCase()] };
  const named = findCommand(table, words);
  return {
    commands: table.commands.filter(
      (command) => named && (command === named || command.name.startsWith(`${named.name} `)),
    ),
    lacking: table.lacking.filter((lacking) => lacking === name.toUpperCase()),
  };
}
