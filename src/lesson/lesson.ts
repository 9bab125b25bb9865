import type { WrittenStart } from '../transcript/start.ts';
import type { WrittenAction } from '../transcript/transcript.ts';
import type { CaseTest, Condition } from './conditions.ts';

// A lesson is plain JSON data, so that built-in ones are compiled at build time.

export type Inline =
  | string
  | { readonly type: 'code'; readonly text: string }
  | { readonly type: 'strong' | 'em' | 'del'; readonly content: readonly Inline[] }
  /** `href` is http, https, mailto or a `#/` page of this site. */
  | { readonly type: 'link'; readonly href: string; readonly content: readonly Inline[] }
  | { readonly type: 'break' };

export interface CodeBlock {
  readonly type: 'code';
  /** What follows the opening fence, such as `js program`. */
  readonly info: string;
  readonly text: string;
  /** The line of the first line of `text`. */
  readonly line: number;
}

export type Block =
  | { readonly type: 'paragraph' | 'heading'; readonly content: readonly Inline[] }
  | { readonly type: 'quote'; readonly blocks: Prose }
  | { readonly type: 'list'; readonly ordered: boolean; readonly items: readonly Prose[] }
  /** The first row is the header. */
  | { readonly type: 'table'; readonly rows: readonly (readonly (readonly Inline[])[])[] }
  | CodeBlock
  | { readonly type: 'tabs'; readonly tabs: readonly { label: string; text: string }[] }
  /** The race lab's crowd run, for the built-in scenario with this ID. */
  | { readonly type: 'crowd'; readonly scenario: string };

export type Prose = readonly Block[];

export interface PredictionOption {
  /** A reply as redis-cli prints it. A closing `…` stands for the rest. */
  readonly reply: string;
  readonly correction: readonly Inline[];
}

/** No option is marked right: the engine's reply decides. */
export interface Prediction {
  readonly line: number;
  readonly question: readonly Inline[];
  readonly options: readonly PredictionOption[];
}

export interface LessonStep extends WrittenAction {
  /** On the first step of a fence. It is shown once that step has run, until the next narration. */
  readonly narration?: Prose;
  /** Asked before this step runs. */
  readonly prediction?: Prediction;
}

export interface Case {
  readonly line: number;
  readonly label: readonly Inline[];
  readonly test: CaseTest;
}

/** What makes a lesson a challenge. The student's attempt continues from the last step. */
export interface Goal {
  readonly line: number;
  readonly conditions: readonly { readonly label: readonly Inline[]; readonly test: Condition }[];
  /** What the `passes` fact tries a script on. */
  readonly cases?: readonly Case[];
  readonly hints: readonly Prose[];
  /** Empty if the challenge is handed out without one. */
  readonly solution: readonly WrittenAction[];
}

export interface Lesson {
  readonly title: string;
  /** Shown before the first step. */
  readonly opening: Prose;
  readonly start?: WrittenStart;
  /** Run before the first step, unnumbered and unseen in the terminals. */
  readonly setup: readonly WrittenAction[];
  readonly steps: readonly LessonStep[];
  /** Shown with the last step or, in a challenge, once the goal is met. */
  readonly closing: Prose;
  readonly goal?: Goal;
}
