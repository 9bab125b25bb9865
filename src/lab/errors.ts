import type { ClientId } from '../engine/action.ts';
import type { Refusal } from '../engine/limits.ts';

/** Whose code: a client's program, or the scenario's check or set-up. */
export type Author = ClientId | 'check' | 'setup';

/** `line` counts from the first line of the program or check, or of the file for the set-up. */
export type ProgramFailure = { readonly line?: number | undefined } & (
  | { readonly cause: 'syntax' | 'exception' | 'unhandled-rejection'; readonly message: string }
  | { readonly cause: 'forgotten-await' | 'endless-loop' | 'memory' | 'import' | 'hung' }
  | { readonly cause: 'check-waits' | 'forgotten-exec' }
  | { readonly cause: 'method-case' | 'wide-character'; readonly found: string }
  | { readonly cause: 'refused'; readonly refusal: Refusal }
);

export type ProgramError = ProgramFailure & { readonly author: Author };
