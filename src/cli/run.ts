import { pipeline } from 'node:stream/promises';
import type { Language } from '../language.ts';
import { isHarmless } from '../lesson/problems.ts';
import { CLI_WORDS } from '../messages/describe-cli.ts';
import {
  describeDifference,
  describeLines,
  describeMend,
  describeNote,
  describePasteProblem,
} from '../messages/describe-paste.ts';
import { describeRefusal } from '../messages/describe-refusal.ts';
import { commandArities } from '../paste/arities.ts';
import {
  readAnyText,
  type Difference,
  type PasteProblem,
  type Readable,
  type PasteReading,
} from '../paste/index.ts';
import { play } from '../run/replay.ts';
import type { Player } from '../run/run.ts';
import { printEach } from '../transcript/print.ts';
import { printStart } from '../transcript/start.ts';
import { nameOf, readInput } from './input.ts';
import { Watchdog } from './watchdog.ts';

const playWatched: Player = (run) => play(run, new Watchdog());

/** A status or error reply is printed unquoted, and someone else's file must not steer the terminal. */
function harmless(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) =>
    Buffer.from(control).toString('hex').replace(/../g, '\\x$&'),
  );
}

function* transcriptOf({ lesson, run, outcomes }: Readable, language: Language): Generator<string> {
  yield printStart(lesson.start);
  for (const [index, text] of printEach(run.actions, outcomes).entries()) {
    const refusal = outcomes[index]?.refusal;
    const printed = refusal ? `${text}# ${describeRefusal(refusal, language)}\n` : text;
    yield process.stdout.isTTY ? harmless(printed) : printed;
  }
}

function explain(difference: Difference, language: Language): string {
  const words = CLI_WORDS[language];
  const indent = (reply: string): string => (reply || words.noReply).replace(/^/gm, '    ');
  const { written, actual, mend } = difference;
  return [
    words.differs,
    `  ${words.written}\n${indent(written)}`,
    `  ${words.actual}\n${indent(actual)}`,
    `  ${describeDifference(difference, language)}`,
    ...(mend ? [`  ${words.mend} ${describeMend(mend, language)}`] : []),
  ].join('\n');
}

/** What goes to standard error, in the order of the text. */
function remarksOn(reading: PasteReading, language: Language): string[] {
  const remarks = [
    ...reading.notes.map((note) => ({ lines: note.lines, text: describeNote(note, language) })),
    ...reading.problems.map((problem) => ({
      lines: [problem.line],
      text: describePasteProblem(problem, language),
    })),
    ...(reading.readable ? reading.differences : []).map((difference) => ({
      lines: [difference.line],
      text: explain(difference, language),
    })),
  ];
  return remarks
    .sort((a, b) => (a.lines[0] ?? 0) - (b.lines[0] ?? 0))
    .map(({ lines, text }) => `${describeLines(lines, language)}: ${text}`);
}

/** A lesson's predictions and solution are claims about replies too. */
function isFalseClaim(problem: PasteProblem): boolean {
  return problem.cause !== 'refused' && !isHarmless(problem);
}

function agreesThroughout({ lesson, outcomes, differences, problems }: Readable): boolean {
  const claimsRefused = [...lesson.setup, ...lesson.steps].some(
    ({ reply }, index) => reply && outcomes[index]?.refusal,
  );
  return differences.length === 0 && !problems.some(isFalseClaim) && !claimsRefused;
}

/** Gives the exit code. */
export async function runFile(file: string, language: Language): Promise<number> {
  const reading = await readAnyText(await readInput(file), playWatched, commandArities());
  if (reading.readable) {
    await pipeline(transcriptOf(reading, language), process.stdout, { end: false }).catch(
      (problem: NodeJS.ErrnoException) => {
        // A reader such as `head` has seen enough.
        if (problem.code !== 'EPIPE') throw problem;
      },
    );
  }
  for (const remark of remarksOn(reading, language)) {
    console.error(harmless(`${nameOf(file)}, ${remark}`));
  }
  if (!reading.readable) return 2;
  return agreesThroughout(reading) ? 0 : 1;
}
