import type { CliFailure } from '../messages/cli-words.ts';

/** Ends the program with a message and exit code 2. */
export class CliError extends Error {
  readonly failure: CliFailure;

  constructor(failure: CliFailure) {
    super(failure.cause);
    this.failure = failure;
  }
}
