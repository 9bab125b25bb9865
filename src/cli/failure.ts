import type { CliFailure } from '../messages/cli-words.ts';

export const EXIT = { passes: 0, fails: 1, badInput: 2, notSure: 3 } as const;

/** Ends the program with a message and exit code 2. */
export class CliError extends Error {
  readonly failure: CliFailure;

  constructor(failure: CliFailure) {
    super(failure.cause);
    this.failure = failure;
  }
}
