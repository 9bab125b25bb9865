import { toText, type Bytes } from '../engine/bytes.ts';
import type { Fact } from '../lesson/conditions.ts';
import type { Inline } from '../lesson/lesson.ts';
import type { Doubt, Observation, Shortfall } from '../lesson/verdict.ts';
import { joinArguments } from '../transcript/quote.ts';
import type { Wording } from './wording.ts';

/** Words with code in them. The page draws them as elements, and the command line as plain text. */
export type Phrase = readonly Inline[];

const MAX_SHOWN = 80;

/** Joins a sentence and its parts, so that each language can put them in its own order. */
export function phrase(
  texts: TemplateStringsArray,
  ...parts: (Phrase | string | number)[]
): Phrase {
  return texts.flatMap((text, index) => {
    const part = parts[index] ?? [];
    return [text, ...(typeof part === 'object' ? part : [String(part)])];
  });
}

export function code(text: string): Phrase {
  return [{ type: 'code', text }];
}

/** Keys, values or a command, as they would be typed. */
export function typed(...words: Bytes[]): Phrase {
  const text = joinArguments(words.map((word) => word.slice(0, MAX_SHOWN * 4)));
  const limit = MAX_SHOWN * Math.min(words.length, 3);
  return code(text.length > limit ? `${text.slice(0, limit)}…` : text);
}

/** A reply that a goal describes. */
export function pattern(reply: Bytes): Phrase {
  return code(toText(reply));
}

/** The full stop for a sentence that ends in a reply. A Lua error brings its own. */
export function stopAfter(reply: string, stop: string): string {
  return reply.endsWith('.') ? '' : stop;
}

export interface VerdictWords {
  readonly found: Wording<Observation, Phrase>;
  readonly doubts: Wording<Doubt, Phrase>;
  /** What should have been. Undefined where the observation and the label say it all. */
  readonly wanted: (fact: Fact) => Phrase | undefined;
  readonly atStep: (step: number, sentence: Phrase) => Phrase;
  readonly expected: (sentence: Phrase, wanted: Phrase) => Phrase;
  readonly notSure: (doubt: Phrase) => Phrase;
  readonly failsCase: (label: Phrase) => Phrase;
  readonly rows: Record<'case' | 'given' | 'call' | 'reply' | 'found' | 'wanted', string>;
  readonly emptyServer: string;
  /** What to do about a broken rule. */
  readonly advice: Partial<Record<Shortfall['kind'], string>>;
  readonly mendScript: string;
}
