import type { ReactNode } from 'react';
import table from 'virtual:command-table';
import { describeCommand } from '../../../messages/describe.ts';
import { findCommand, type CommandInfo } from '../../platform/content/command-table.ts';
import { useLanguage, useWords } from '../../platform/words/language.ts';
import { Aside } from './Lines.tsx';
import './help.css';

function CommandHelp({ command }: { command: CommandInfo }): ReactNode {
  const { name, hint, since, group } = command;
  const facts = { summary: describeCommand(name, useLanguage()), since, group };
  return (
    <div className="help">
      <div className="line">
        <b>{name}</b> <span className="help-hint">{hint}</span>
      </div>
      {Object.entries(facts).map(([label, fact]) => (
        <div key={label} className="line">
          <span className="help-label">{label}:</span> {fact}
        </div>
      ))}
    </div>
  );
}

/** redis-cli's `help`, for the commands that the playground has. */
export function Help({ topic }: { topic: readonly string[] }): ReactNode {
  const text = useWords().terminal.help;
  const word = topic[0]?.toUpperCase();
  if (word === undefined) {
    return (
      <>
        <div className="line">
          {[...new Set(table.commands.map(({ group }) => `@${group}`))].sort().join(' ')}
        </div>
        <Aside>{text.intro}</Aside>
      </>
    );
  }
  const named = findCommand(table, topic);
  const commands = table.commands.filter(
    (command) =>
      command === named ||
      `@${command.group.toUpperCase()}` === word ||
      command.name.startsWith(`${named?.name} `),
  );
  if (commands.length === 0)
    return <Aside>{table.lacking.includes(word) ? text.lacking(word) : text.none}</Aside>;
  return commands.map((command) => <CommandHelp key={command.name} command={command} />);
}
