import type { Action, ClientId } from '../../../engine/action.ts';
import { MAX_ACTIONS } from '../../../run/run.ts';
import { splitArguments } from '../../../transcript/split.ts';

/** What a line means to redis-cli, which answers some lines itself. */
export type Intent = { readonly line: string } & (
  | { readonly kind: 'send'; readonly actions: readonly Action[] }
  | { readonly kind: 'print'; readonly output: string }
  | { readonly kind: 'help'; readonly topic: readonly string[] }
  | { readonly kind: 'clear' }
  | { readonly kind: 'connect' }
);

/** redis-cli's own prompt, or a transcript's, copied along with the command. */
const PROMPT =
  /^[\s\u200b]*(?:(?:redis\s)?[\w.:[\]-]{1,64}:\d{1,5}(?:\[\d+\])?(?:\(TX\))?>|redis>|([1-6])>|>(?=\s))\s*/;

function interpretLine(line: string, client: ClientId): Intent | undefined {
  const argv = splitArguments(line);
  if (!argv) return { kind: 'print', line, output: 'Invalid argument(s)' };
  const [name, ...rest] = argv;
  if (name === undefined) return undefined;
  const word = name.toLowerCase();
  if (word === 'help' || word === '?') return { kind: 'help', line, topic: rest };
  if (word === 'clear' && rest.length === 0) return { kind: 'clear', line };
  if (word === 'connect' && rest.length === 2) return { kind: 'connect', line };
  if (word === 'exit') return { kind: 'send', line, actions: [{ kind: 'disconnect', client }] };
  if (rest.length === 0 || !/^[+-]?\d+$/.test(name)) {
    return {
      kind: 'send',
      line,
      actions: [{ kind: 'command', client, argv, text: line.replace(/^[ \t]+/, '') }],
    };
  }
  // A leading number repeats the command. One past the limit is enough to be refused for it.
  const length = Math.min(Number(name), MAX_ACTIONS + 1);
  if (length <= 0)
    return { kind: 'print', line, output: 'Invalid redis-cli repeat command option value.' };
  return {
    kind: 'send',
    line,
    actions: Array.from({ length }, () => ({ kind: 'command', client, argv: rest })),
  };
}

export interface Interpreted {
  readonly intents: readonly Intent[];
  /** How many pasted lines were replies, comments or prose. */
  readonly skipped: number;
}

/** Reads one typed line or a whole paste. Where a paste has prompts, only those lines are commands. */
export function interpret(text: string, client: ClientId): Interpreted {
  const lines = text
    .replace(/^\ufeff/, '')
    .split(/\r\n?|[\n\u2028\u2029]/)
    .filter((line) => line.trim() !== '');
  const prompted = lines.some((line) => PROMPT.test(line));
  const isCommand = (line: string): boolean =>
    prompted ? PROMPT.test(line) : !/^\s*(#|\/\/|```)/.test(line);
  const commands = lines.length > 1 ? lines.filter(isCommand) : lines;
  const intents = commands.flatMap((line) => {
    const named = Number(PROMPT.exec(line)?.[1] ?? client);
    return interpretLine(line.replace(PROMPT, ''), named) ?? [];
  });
  return { intents, skipped: lines.length - commands.length };
}
