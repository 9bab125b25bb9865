import type { TranscriptProblem } from '../../transcript/problems.ts';
import { DIRECTIVE_NAMES, MAX_CLIENTS } from '../../transcript/transcript.ts';
import type { Wording } from '../wording.ts';

export const transcriptProblems: Wording<TranscriptProblem> = {
  'stray-text': () =>
    'This line is not a command and follows none. Start a command with its client, as in "1> GET name".',
  quotes: () =>
    'A quote is not closed, or no space follows it. redis-cli would answer "Invalid argument(s)".',
  'curly-quote': () => 'An argument starts with a curly quote. Use the straight quotes " or \'.',
  'stray-end': () => 'There is no open pipeline for this @end to close.',
  'stray-late-reply': () => 'A late reply belongs under the action that ends the wait.',
  'client-number': ({ found }) => `Clients are numbered 1 to ${MAX_CLIENTS}, not ${found}.`,
  'unknown-directive': ({ found }) =>
    `${found} is not a directive. Use one of ${DIRECTIVE_NAMES.join(', ')}.`,
  'late-start': ({ found }) => `${found} belongs at the top, before the first action.`,
  'directive-usage': ({ usage }) => `Write this directive as in "${usage}".`,
  'pipeline-not-ended': ({ client }) => `This pipeline of client ${client} has no @end.`,
  'pipeline-already-open': ({ client }) =>
    `Client ${client} already has an open pipeline. Close it with @end first.`,
  'ambiguous-end': () => 'Several pipelines are open. Name the client, as in "@end 1".',
};
