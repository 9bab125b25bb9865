import type { Action, ClientId } from '../../../engine/action.ts';
import { MAX_ACTIONS } from '../../../run/run.ts';
import { TranscriptReader, type TranscriptProblem } from '../../../transcript/read.ts';
import { splitArguments } from '../../../transcript/split.ts';
import { pastedLines, type PastedLine } from './pasted-lines.ts';

/** What a line means to redis-cli, which answers some lines itself. */
export type Intent = { readonly line: string } & (
  | { readonly kind: 'send'; readonly actions: readonly Action[] }
  | { readonly kind: 'print'; readonly output: string }
  | { readonly kind: 'help'; readonly topic: readonly string[] }
  | { readonly kind: 'clear' }
  | { readonly kind: 'connect' }
  /** `@seed` or `@date`, which come too late for a run that is on the stage. */
  | { readonly kind: 'start' }
  | { readonly kind: 'mistake'; readonly problem: TranscriptProblem }
);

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

/** Mistakes in a command are redis-cli's to answer, and it has no notion of these. */
function isAboutNotation({ cause }: TranscriptProblem): boolean {
  return !['quotes', 'curly-quote', 'late-start'].includes(cause);
}

function inPipeline(intent: Intent, written: Action | undefined): Intent {
  const pipeline = written?.kind === 'command' && written.pipeline;
  if (!pipeline || intent.kind !== 'send') return intent;
  const actions = intent.actions.map((action, at): Action =>
    action.kind === 'command' ? { ...action, pipeline: at === 0 ? pipeline : 'rest' } : action,
  );
  return { ...intent, actions };
}

/** Every line also goes to the transcript's reader, which knows the directives and the open pipelines. */
function intentsOf(lines: readonly PastedLine[]): Intent[] {
  const reader = new TranscriptReader();
  const written = lines.map(
    ({ text, client }, at) =>
      reader.read(client === undefined ? text : `${client}> ${text}`, at)[0]?.action,
  );
  const problems = new Map(
    reader
      .finish()
      .filter(isAboutNotation)
      .map((problem) => [problem.line, problem]),
  );
  return lines.flatMap(({ text: line, client }, at): Intent | Intent[] => {
    const [action, problem] = [written[at], problems.get(at)];
    if (problem) return { kind: 'mistake', line, problem };
    if (client !== undefined) {
      const intent = interpretLine(line, client);
      return intent ? inPipeline(intent, action) : [];
    }
    if (/^@(seed|date) /i.test(line)) return { kind: 'start', line };
    return action ? { kind: 'send', line, actions: [action] } : [];
  });
}

/** Reads one typed line or a whole paste. */
export function interpret(text: string, client: ClientId): Interpreted {
  const all = pastedLines(text, client);
  const lines = all.filter((line) => line !== undefined);
  return { intents: intentsOf(lines), skipped: all.length - lines.length };
}
