export interface CommandHint {
  /** Upper case. A subcommand is two words, such as `SCRIPT LOAD`. */
  readonly name: string;
  readonly hint: string;
}

/** The part of the table that typing needs, and so all of it that a first visit downloads. */
export interface CommandHints {
  readonly commands: readonly CommandHint[];
}

export interface CommandInfo extends CommandHint {
  readonly arity: number;
  readonly group: string;
  readonly since: string;
}

export interface CommandTable {
  readonly commands: readonly CommandInfo[];
  /** Real Redis commands that the playground does not answer. */
  readonly lacking: readonly string[];
}

export async function loadCommandTable(): Promise<CommandTable> {
  return (await import('virtual:command-table')).default;
}

export async function loadCommandHints(): Promise<CommandHints> {
  return (await import('virtual:command-hints')).default;
}

export function findCommand<Command extends CommandHint>(
  table: { readonly commands: readonly Command[] },
  words: readonly string[],
): Command | undefined {
  const [name, subcommand] = words.slice(0, 2).map((word) => word.toUpperCase());
  const named = (wanted: string | undefined): Command | undefined =>
    table.commands.find((command) => command.name === wanted);
  return named(`${name} ${subcommand}`) ?? named(name);
}

/** What the paste reader needs to tell a command from prose. 0 stands for an unknown arity. */
export async function loadArities(): Promise<ReadonlyMap<string, number>> {
  const { commands, lacking } = await loadCommandTable();
  return new Map([
    ...lacking.map((name) => [name.toLowerCase(), 0] as const),
    ...commands.map(({ name, arity }) => [name.toLowerCase(), arity] as const),
  ]);
}
