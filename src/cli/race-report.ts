// The lab's verdict as text.

import type { JudgeProgress, ProgramError, Trial, Verdict } from '../lab/index.ts';
import type { Language } from '../language.ts';
import { CLI_WORDS } from '../messages/describe-cli.ts';
import { describeProgramError, describeSize, describeWarning } from '../messages/describe-lab.ts';
import {
  describeAssumptions,
  describeFailures,
  SEARCH_WORDS,
} from '../messages/describe-search.ts';
import type { Judged } from './lab-thread.ts';
import { comment, remark, transcriptOf } from './output.ts';
import { playWatched } from './watchdog.ts';

/** A log gets a line this often. A terminal has one line, which is rewritten. */
const LOG_EVERY_MS = 2000;

/** Call the result with nothing when the search is over. */
export function showProgress(language: Language): (progress?: JudgeProgress) => void {
  const { race: words } = CLI_WORDS[language];
  let loggedAt = -Infinity;
  return (progress) => {
    const line = progress && words.progress(describeSize(progress.size, language), progress);
    if (process.stderr.isTTY) {
      // Wrapping is off meanwhile, or a long line could not be rewritten.
      process.stderr.write(`\r\x1b[K\x1b[?7l${line ?? ''}\x1b[?7h`);
    } else if (line && performance.now() - loggedAt > LOG_EVERY_MS) {
      loggedAt = performance.now();
      remark(line);
    }
  };
}

export function errorLine(error: ProgramError, language: Language): string {
  const { author, line } = error;
  return CLI_WORDS[language].race.where(author, line) + describeProgramError(error, language);
}

function trialLines({ size, search }: Trial, language: Language): string[] {
  const { race: words } = CLI_WORDS[language];
  const { verdict, stopped, orders, failing, runaway, error, warnings } = search;
  const head = stopped
    ? words.partial(SEARCH_WORDS[language].stopped[stopped], orders, failing)
    : verdict === 'safe'
      ? words.safe(orders)
      : words.broken(orders, failing);
  return [
    words.atSize(describeSize(size, language), head),
    runaway &&
      !error &&
      warnings.length === 0 &&
      words.where(runaway.client, runaway.line) + SEARCH_WORDS[language].runaway,
    error && errorLine(error, language),
    ...warnings.map(
      (each) => words.where(each.author, each.line) + describeWarning(each, language),
    ),
    ...describeFailures(search, language),
    ...(verdict === 'safe' ? describeAssumptions([search], language) : []),
  ].filter((line) => typeof line === 'string');
}

function endingLines({ values, unmet, stuck }: Verdict, language: Language): string[] {
  const { race: words } = CLI_WORDS[language];
  return [
    ...values.map(({ name, value }) => (name ? `${name} = ${value}` : value)),
    ...unmet.map(({ label }) => SEARCH_WORDS[language].unmet + label),
    ...stuck.map(words.stuck),
  ];
}

export async function report(
  { judgement, shortest }: Judged,
  language: Language,
): Promise<string[]> {
  const { race: words } = CLI_WORDS[language];
  const summary = judgement.trials.flatMap((trial) => trialLines(trial, language)).map(comment);
  if (!shortest) return summary;
  const { run, made, verdict } = shortest;
  const order = [
    comment(judgement.verdict === 'error' ? words.orderToError : words.failingOrder),
    ...transcriptOf(run.actions, await playWatched(run), language),
  ];
  return [
    ...summary,
    ...(made.length > 0 ? order : []),
    ...(verdict ? endingLines(verdict, language) : []).map(comment),
  ];
}
