import type { Action, ClientId, CommandAction } from '../engine/action.ts';
import { eventsOf, type Outcome } from '../engine/events.ts';
import type { Reply } from '../engine/reply.ts';
import { formatReply } from './layout.ts';
import { escapeReplyLine, LINE_BREAK, opensCurlyQuote, tidy } from './lines.ts';
import { joinArguments, quote, quoteArgument } from './quote.ts';
import { splitArguments } from './split.ts';

/** The author's own spelling, unless the reader would take it for something else. */
function printCommand({ argv, text }: CommandAction): string {
  if (text === undefined || LINE_BREAK.test(text) || !isPlain(text)) return joinArguments(argv);
  const tidied = tidy(text);
  const read = splitArguments(tidied);
  const same = read?.length === argv.length && read.every((word, index) => word === argv[index]);
  return same && !opensCurlyQuote(tidied) ? tidied : joinArguments(argv);
}

/** Control characters do not survive editors and clipboards; their escapes do. */
function isPlain(text: string): boolean {
  return !/[\p{Cc}\p{Cs}]/u.test(text);
}

/** The sandbox prints its whole run after every action, and checking a spelling takes time. */
const printedCommands = new WeakMap<CommandAction, string>();

export function printAction(action: Action): string {
  switch (action.kind) {
    case 'command': {
      const line = printedCommands.get(action) ?? `${action.client}> ${printCommand(action)}`;
      printedCommands.set(action, line);
      return line;
    }
    case 'wait':
      return `@${action.idle ? 'idle' : 'wait'} ${action.ms}`;
    case 'expire':
      return `@expire ${quoteArgument(action.key)}`;
    case 'disconnect':
    case 'cancel':
      return `@${action.kind} ${action.client}`;
  }
}

/** A reply as it stands in a transcript. */
export function printReplyLines(reply: Reply, quoteString = quote): string {
  return formatReply(reply, quoteString).split(LINE_BREAK).map(escapeReplyLine).join('\n');
}

/** The indexes of the commands after which a pipeline ends. */
function pipelineEnds(actions: readonly Action[]): Set<number> {
  const ends = new Set<number>();
  const latest = new Map<ClientId, number>();
  for (const [index, action] of actions.entries()) {
    if (action.kind !== 'command') continue;
    if (action.pipeline === 'rest') ends.delete(latest.get(action.client) ?? -1);
    if (action.pipeline) ends.add(index);
    latest.set(action.client, index);
  }
  return ends;
}

/** Each action's lines. Joined in order, they are the transcript. `quoteString` spells its replies. */
export function printEach(
  actions: readonly Action[],
  outcomes?: readonly Outcome[],
  quoteString = quote,
): string[] {
  const ends = pipelineEnds(actions);
  const open = new Set<ClientId>();
  return actions.map((action, index) => {
    const lines: string[] = [];
    if (action.kind === 'command' && action.pipeline && !open.has(action.client)) {
      lines.push(`@pipeline ${action.client}${action.pipeline === 'rest' ? ' continued' : ''}`);
      open.add(action.client);
    }
    lines.push(printAction(action));
    const outcome = outcomes?.[index];
    if (outcome?.reply) lines.push(printReplyLines(outcome.reply, quoteString));
    for (const late of outcome ? eventsOf(outcome, 'unblocked') : []) {
      lines.push(`${late.client}<`, printReplyLines(late.reply, quoteString));
    }
    if (action.kind === 'command' && ends.has(index)) {
      lines.push(open.size > 1 ? `@end ${action.client}` : '@end');
      open.delete(action.client);
    }
    return `${lines.join('\n')}\n`;
  });
}

/** The transcript that reads back as these actions. Every line ends in a line break. */
export function printActions(actions: readonly Action[], outcomes?: readonly Outcome[]): string {
  return printEach(actions, outcomes).join('');
}
