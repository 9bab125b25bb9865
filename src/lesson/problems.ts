import type { Refusal } from '../engine/limits.ts';
import type { TranscriptProblem } from '../transcript/problems.ts';

type PlainCause =
  | 'too-large'
  | 'too-many-actions'
  | 'no-title'
  | 'prose-too-complex'
  | 'fence-not-closed'
  | 'fence-nested'
  | 'fence-order'
  | 'crowd-id'
  | 'prediction-shape'
  | 'prediction-alone'
  | 'goal-shape'
  | 'fact-link'
  | 'challenge-incomplete'
  | 'goal-already-met';

/**
 * `written` starts at `line`. To mend it, put `actual` in place of its lines, as `mendReply` does.
 * `actual` is in transcript notation, and empty if no reply comes here.
 */
export interface WrongReply {
  readonly line: number;
  readonly cause: 'wrong-reply';
  readonly written: string;
  readonly actual: string;
}

export type LessonProblem =
  | TranscriptProblem
  | WrongReply
  | ({ readonly line: number } & (
      | { readonly cause: PlainCause }
      | { readonly cause: 'newer-version'; readonly version: string }
      | { readonly cause: 'unknown-fence' | 'fence-repeated'; readonly found: string }
      | { readonly cause: 'unknown-fact'; readonly found: string; readonly known: string }
      | { readonly cause: 'fact-usage'; readonly usage: string }
      | { readonly cause: 'refused'; readonly refusal: Refusal }
      | { readonly cause: 'no-right-option' | 'several-right-options'; readonly actual: string }
      | { readonly cause: 'no-correction'; readonly option: string }
      | { readonly cause: 'solution-fails'; readonly label: string }
    ));

export function isWrongReply(problem: { readonly cause: string }): problem is WrongReply {
  return problem.cause === 'wrong-reply';
}

/** Whether the file was refused whole, so that there is no lesson to show. */
export function isRefusal({ cause }: LessonProblem): boolean {
  return cause === 'too-large' || cause === 'too-many-actions' || cause === 'newer-version';
}
