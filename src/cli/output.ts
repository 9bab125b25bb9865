import { pipeline } from 'node:stream/promises';
import type { Action } from '../engine/action.ts';
import type { Outcome } from '../engine/events.ts';
import type { Language } from '../language.ts';
import { describeRefusal } from '../messages/describe-refusal.ts';
import { printEach } from '../transcript/print.ts';

/** A status or error reply is printed unquoted, and someone else's file must not steer the terminal. */
function harmless(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) =>
    Buffer.from(control).toString('hex').replace(/../g, '\\x$&'),
  );
}

/** To standard error. */
export function remark(text: string): void {
  console.error(harmless(text));
}

/** To standard output. */
export async function print(parts: readonly string[]): Promise<void> {
  const safe = process.stdout.isTTY ? parts.map(harmless) : parts;
  await pipeline(safe, process.stdout, { end: false }).catch((problem: NodeJS.ErrnoException) => {
    // A reader such as `head` has seen enough.
    if (problem.code !== 'EPIPE') throw problem;
  });
}

/** Verdicts are comments, so that all of standard output is a transcript that `run` reads back. */
export function comment(text: string): string {
  return `${text.replace(/^/gm, '# ')}\n`;
}

export function transcriptOf(
  actions: readonly Action[],
  outcomes: readonly Outcome[],
  language: Language,
): string[] {
  return printEach(actions, outcomes).map((text, index) => {
    const refusal = outcomes[index]?.refusal;
    return refusal ? text + comment(describeRefusal(refusal, language)) : text;
  });
}
