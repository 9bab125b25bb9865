import { splitArguments } from '../../../transcript/split.ts';
import { findCommand, type CommandHints } from '../../platform/content/command-table.ts';

/** The grey text after the cursor. As in redis-cli, each argument typed takes away a required one. */
export function argumentHint(table: CommandHints, line: string): string {
  const argv = splitArguments(line) ?? [];
  const command = findCommand(table, argv);
  if (!command) return '';
  const words = command.hint.split(' ');
  const typed = argv.length - command.name.split(' ').length;
  const optional = words.findIndex((word) => word.startsWith('['));
  const rest = words.slice(optional < 0 ? typed : Math.min(typed, optional)).join(' ');
  return rest && !/\s$/.test(line) ? ` ${rest}` : rest;
}

const LOCAL_COMMANDS = ['CLEAR', 'HELP'];

/** Whole lines that Tab can turn this one into: a command's name, or else a key's. */
export function completions(table: CommandHints, keys: readonly string[], line: string): string[] {
  const lead = /^\s*(help\s+)?/i.exec(line)?.[0] ?? '';
  const typed = line.slice(lead.length);
  if (typed === '') return [];
  const names = [...table.commands.map(({ name }) => name), ...LOCAL_COMMANDS]
    .filter((name) => name.startsWith(typed.toUpperCase()))
    .map((name) => lead + name);
  if (names.length > 0 || !typed.includes(' ')) return names.filter((name) => name !== line);
  const wordStart = line.lastIndexOf(' ') + 1;
  const word = line.slice(wordStart);
  return keys
    .filter((key) => key.startsWith(word) && key !== word)
    .map((key) => line.slice(0, wordStart) + key);
}
