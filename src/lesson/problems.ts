import type { Refusal } from '../engine/limits.ts';
import type { TranscriptProblem } from '../transcript/problems.ts';
import type { Shortfall } from './verdict.ts';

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
  | 'cases-shape'
  | 'too-many-cases'
  | 'cases-unused'
  | 'cases-missing'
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
      | { readonly cause: 'older-version'; readonly needed: number }
      | { readonly cause: 'unknown-fence' | 'fence-repeated'; readonly found: string }
      | { readonly cause: 'fact-not-state'; readonly link: string }
      | {
          readonly cause: 'fact-not-reversible' | 'case-line' | 'case-variable';
          readonly found: string;
        }
      | { readonly cause: 'case-fact'; readonly known: string }
      | { readonly cause: 'case-fails-to-start'; readonly command: string; readonly actual: string }
      | { readonly cause: 'unknown-fact'; readonly found: string; readonly known: string }
      | { readonly cause: 'fact-usage' | 'case-usage'; readonly usage: string }
      | { readonly cause: 'refused'; readonly refusal: Refusal }
      | { readonly cause: 'no-right-option' | 'several-right-options'; readonly actual: string }
      | { readonly cause: 'no-correction'; readonly option: string }
      | {
          readonly cause: 'solution-fails';
          readonly label: string;
          readonly why?: Shortfall | undefined;
        }
    ));

export function isWrongReply(problem: { readonly cause: string }): problem is WrongReply {
  return problem.cause === 'wrong-reply';
}

/** Whether the lesson plays as its author meant it to, all the same. */
export function isHarmless({ cause }: { readonly cause: string }): boolean {
  return cause === 'prose-too-complex' || cause === 'older-version';
}

/** Whether the file was refused whole, so that there is no lesson to show. */
export function isRefusal({ cause }: LessonProblem): boolean {
  return cause === 'too-large' || cause === 'too-many-actions' || cause === 'newer-version';
}
