import { MAX_ACTIONS } from '../../run/run.ts';
import { MAX_CLIENTS } from '../../transcript/transcript.ts';
import type { PasteWords } from '../paste-words.ts';

const list = (items: readonly string[]): string => new Intl.ListFormat('en-GB').format(items);
const names = (keys: readonly string[]): string => list(keys.map((key) => `“${key}”`));

export const paste: PasteWords = {
  tableHeadings: { step: 'Step', client: 'Client' },
  lines: (ranges, count, more) =>
    `${count === 1 ? 'line' : 'lines'} ${list(more > 0 ? [...ranges, `${more} more`] : ranges)}`,
  problems: {
    'paste-too-large': () => 'The text is larger than 1 MB. Take one part of it at a time.',
    'paste-too-long': () =>
      `The text has more than ${MAX_ACTIONS.toLocaleString('en')} actions. Cut it before this line.`,
    'too-many-clients': () => `This is one client too many: a run has at most ${MAX_CLIENTS}.`,
    'no-commands': () =>
      'No Redis command was found that the playground can run. Copy the commands with their prompts, as in “127.0.0.1:6379> MULTI”. Screenshots cannot be read.',
  },
  notes: {
    'page-furniture': () => 'Skipped parts of the page around the article, such as “Copy” buttons.',
    'line-numbers': () => 'Removed line numbers.',
    'web-characters': () => 'Restored spaces, quotes or prompts that the web page had changed.',
    'joined-lines': () => 'Separated a prompt from other text on its line.',
    image: () => 'Skipped an image. Commands in a screenshot cannot be read.',
    'shell-line': () => 'Skipped a line typed in the shell, outside redis-cli.',
    'shell-call': () => 'Read a one-line redis-cli call as a command. Its options were ignored.',
    'cli-only': () => 'Skipped a command that redis-cli handles without the server.',
    'empty-prompt': () => 'Skipped a prompt with no command.',
    comment: () => 'Dropped the comment at the end of the line.',
    timing: () => 'Skipped a timing line.',
    code: () => 'Kept a block of code or output as narration. It is not run.',
    'not-run': () =>
      'This may be a command, but it was kept as text. To run it, put “redis> ” before it.',
    'bare-command': () => 'Read a line with no prompt as a command.',
    'invalid-arguments': () =>
      'Kept as text: its quotes do not match, so redis-cli would not send it.',
    'not-a-reply': () => 'Read the line under a command as narration, not as its reply.',
    'stray-reply': () =>
      'This looks like a reply but belongs to no command, so it was not checked.',
    'listed-replies': () => 'Matched these replies, in order, to the commands above them.',
    'late-reply': () => 'Read this as the late reply to the blocking command above.',
    repeated: () => 'Skipped a command that is only shown again: the client has already sent it.',
    table: () => 'Read the table row by row, from left to right.',
    client: (client) => `The commands that follow go to client ${client}.`,
    'client-guessed': (client) =>
      `The text leaves the client in doubt. The commands that follow go to client ${client}.`,
    'client-in-transaction': (client) =>
      `Gave the command to client ${client}, whose transaction is open.`,
    selected: () => 'Added a SELECT of the database that the prompt shows.',
    waited: () => 'Moved the clock on until the blocking command timed out.',
    'gave-up': () => 'The client was still blocked, so it presses Ctrl-C before this command.',
    'still-blocked': () =>
      'Left out: the client is still waiting on a blocking command. Paste fewer of those at a time.',
    password: () => 'Left out AUTH: the playground’s server has no password.',
    lacking: (command) =>
      `Left out ${command}: it is a real Redis command, but the playground lacks it.`,
    'past-limit': (command) => `Left out ${command}: it goes past a limit of the playground.`,
    'old-wording': () => 'Agrees, in the wording of an older Redis.',
    'other-digits': () => 'Agrees, in the digits that another release or processor prints.',
    'console-reply': () => 'Agrees, as a GUI console prints it.',
    'raw-reply': () => 'Agrees, as raw output without quotes or types.',
    'shortened-reply': () => 'Agrees as far as the text shows it.',
    'varying-reply': () => 'Not checked: this reply changes from run to run.',
  },
  causes: {
    'never-set': ({ keys }) =>
      `${names(keys)} ${keys.length === 1 ? 'is' : 'are'} never set in this transcript.`,
    'left-over': ({ keys }) => `An earlier example left data in ${names(keys)}.`,
    'write-not-shown': ({ keys }) =>
      `Another client changed ${names(keys)}, and the text does not show that write.`,
    'write-too-late': ({ client, line }) =>
      `Client ${client}’s write at line ${line} belongs before the EXEC.`,
    'write-too-early': ({ client, line }) =>
      `Client ${client}’s write at line ${line} belongs between the WATCH and the EXEC.`,
    'sent-before-exec': ({ client, line }) =>
      `Client ${client} probably sent this before the EXEC at line ${line}.`,
    'wrong-client': ({ client }) => `The command was probably typed in client ${client}.`,
    follows: ({ line }) => `It follows from the difference at line ${line}.`,
    'open-transaction': () => 'An earlier example left its transaction open.',
    'time-passed': () =>
      'Time passed between the commands, but the playground’s clock moves only when told to.',
    'still-waiting': () => 'The command blocks, and nothing in the text ends its wait.',
    unknown: () =>
      'Redis 7.0 gives another reply here. The text may have a slip, or leave out a step.',
    'not-examined': () => 'No cause was looked for. Mend the earlier differences first.',
  },
  mends: {
    accept: () => 'Use the engine’s reply',
    setup: (commands) => `Add ${list(commands)} to the set-up`,
    send: (commands, client, line) =>
      `Have client ${client} send ${list(commands)} before line ${line}`,
    wait: (ms, line) => `Wait ${ms} ms before line ${line}`,
    expire: (key, line) => `Let ${key} expire before line ${line}`,
    move: (lines, client, line) => `Have client ${client} run ${lines} just before line ${line}`,
    reassign: (client, line) => `Give line ${line} to client ${client}`,
  },
};
