import type { Language } from '../../../language.ts';
import { CASE_LINES, LINKS, usageOf, type CaseLine } from '../../../lesson/grammar.ts';
import { describeCommand } from '../../../messages/describe.ts';
import { GOAL_HELP } from '../../../messages/goal-help.ts';
import { PROMPT } from '../../../transcript/lines.ts';
import {
  findCommand,
  type CommandInfo,
  type CommandTable,
} from '../../platform/content/command-table.ts';
import type { Words } from '../../platform/words/language.ts';

export interface Completion {
  readonly name: string;
  readonly hint: string;
  readonly summary: string;
}

/** Entries for the stretch of a line that starts at `from`. */
export interface Completions {
  readonly from: number;
  readonly entries: readonly Completion[];
}

/** What can be suggested, and how it is described to this reader. */
export interface Vocabulary {
  readonly table: CommandTable;
  readonly language: Language;
  readonly words: Words['editor'];
}

function entryOf({ name, hint }: CommandInfo, language: Language): Completion {
  return { name, hint, summary: describeCommand(name, language) ?? '' };
}

function entriesOf(summaries: Readonly<Record<string, string>>): Completion[] {
  return Object.entries(summaries).map(([name, summary]) => ({ name, hint: '', summary }));
}

function inLowerCase(entry: Completion): Completion {
  return { ...entry, name: entry.name.toLowerCase() };
}

function commandStart(line: string): number | undefined {
  const text = line.trimStart();
  const [prompt] = PROMPT.exec(text) ?? [];
  if (!prompt || /[<＜]$/.test(prompt)) return undefined;
  return line.length - text.slice(prompt.length).trimStart().length;
}

const BEFORE_FACT = {
  goal: new RegExp(`^\\s*(?:(?:${LINKS.join('|')})\\s+)?(?:not\\s+)?$`),
  cases: /^\s*expect\s+(?:not\s+)?$/,
};

function suggestInGoal(fence: 'goal' | 'cases', typed: string, language: Language): Completions {
  const help = GOAL_HELP[language];
  const from = typed.search(/\w*$/);
  const before = typed.slice(0, from);
  const hinted = (entries: Completion[], usage: (name: string) => string): Completion[] =>
    entries.map((entry) => ({ ...entry, hint: usage(entry.name).slice(entry.name.length).trim() }));
  const openers =
    fence === 'goal'
      ? entriesOf(help.links)
      : hinted(entriesOf(help.caseLines), (name) => CASE_LINES[name as CaseLine]);
  const entries = [
    ...(before.trim() === '' ? openers : []),
    ...(BEFORE_FACT[fence].test(before) ? hinted(entriesOf(help.facts), usageOf) : []),
  ];
  return { from, entries };
}

/** `text` is the line up to the cursor, after enough earlier ones to show which fence it is in. */
export function suggestInLesson(
  text: string,
  { table, language, words }: Vocabulary,
): Completions | undefined {
  const earlier = text.split(/\r?\n/);
  const typed = earlier.pop() ?? '';
  const opener = earlier.findLast((line) => /^ {0,3}(```|~~~)/.test(line));
  const fence = opener?.replace(/[`~\s]/g, '').toLowerCase();
  if (fence === 'goal' || fence === 'cases') return suggestInGoal(fence, typed, language);
  if (/^\s*@\w*$/.test(typed))
    return { from: typed.indexOf('@'), entries: entriesOf(words.directives) };
  // Three backticks alone may be closing a fence.
  if (/^```\w+$/.test(typed)) return { from: 3, entries: entriesOf(words.fences) };
  const from = commandStart(typed);
  if (from === undefined) return undefined;
  const start = typed.slice(from).toUpperCase();
  const commands = table.commands.filter(({ name }) => name.startsWith(start));
  const entries = commands.map((command) => entryOf(command, language));
  // In the writer's own case, a whole command has nothing to complete, and Enter starts a new line.
  const lower = /^[a-z]/.test(typed.slice(from));
  return { from, entries: lower ? entries.map(inLowerCase) : entries };
}

/** `typed` is the program up to the cursor, since a chain of calls may span lines. */
export function suggestInProgram(
  typed: string,
  { table, language, words }: Vocabulary,
): Completions | undefined {
  const dot = typed.lastIndexOf('.');
  if (dot < 0 || !/^\w*$/.test(typed.slice(dot + 1))) return undefined;
  const owner = typed.slice(0, dot).trimEnd();
  const statement = owner.slice(owner.lastIndexOf(';') + 1);
  const chained = owner.endsWith(')') && /\.(?:multi|pipeline)\(\)/.test(statement);
  if (!chained && !/\bredis$/.test(owner)) return undefined;
  const commands = table.commands
    .filter(({ name }) => !name.includes(' '))
    .map((command) => inLowerCase(entryOf(command, language)));
  const others = chained ? [] : entriesOf(words.methods);
  return { from: dot - typed.lastIndexOf('\n'), entries: [...commands, ...others] };
}

/** The command that a word of a line names, if it names one. The word starts at `from`. */
export function commandAt(
  line: string,
  from: number,
  { table, language }: Vocabulary,
): Completion | undefined {
  const named = from === commandStart(line) || /[`.]/.test(line[from - 1] ?? '');
  const command = named ? findCommand(table, line.slice(from).split(/\W+/, 2)) : undefined;
  return command && entryOf(command, language);
}
