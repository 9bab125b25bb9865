import type { Action } from '../engine/action.ts';
import type { WrittenStart } from '../transcript/start.ts';
import type { WrittenReply } from '../transcript/transcript.ts';

/** Every real Redis command, in lower case, to its arity, or to 0 where that is not known. */
export type Arities = ReadonlyMap<string, number>;

export interface ParsedStep {
  readonly action: Action;
  /** In the pasted text. A step that a mend added has the line of the reply that it mends. */
  readonly line: number;
  /** The reply that the text claims. For a command that blocks, it is the late one. */
  readonly claim?: WrittenReply | undefined;
  /** Markdown. */
  readonly narration?: string | undefined;
  /** Prose, a gap or a fence stands before it, so a new example may start here. */
  readonly opensBlock?: boolean | undefined;
  /** It has a cell of its own in a table, so it is no window that was copied twice. */
  readonly tabled?: boolean | undefined;
}

/** A pasted text on its way to becoming a lesson. Mends edit this. */
export interface ParsedText {
  readonly title: string;
  readonly opening: string;
  readonly start: WrittenStart | undefined;
  readonly setup: readonly Action[];
  readonly steps: readonly ParsedStep[];
  readonly closing: string;
  /** The replies were copied from a GUI console, which puts all of them in quotes. */
  readonly quotesEveryReply: boolean;
}

export function commandName(action: Action): string {
  return action.kind === 'command' ? (action.argv[0] ?? '').toLowerCase() : '';
}

/** The narration of a step that is left out passes to the next one. */
export function withoutSteps(parsed: ParsedText, leftOut: ReadonlySet<number>): ParsedText {
  const steps: ParsedStep[] = [];
  const carried: string[] = [];
  for (const [at, step] of parsed.steps.entries()) {
    if (step.narration) carried.push(step.narration);
    if (!leftOut.has(at)) steps.push({ ...step, narration: carried.splice(0).join('\n\n') });
  }
  return { ...parsed, steps, closing: [...carried, parsed.closing].join('\n\n') };
}

/** For a text without a title. It reads the same in every language. */
export const DEFAULT_TITLE = 'redis-cli';
