import type { ClientId } from '../engine/action.ts';
import type { Bytes } from '../engine/bytes.ts';

export const EXEC_RESULTS = ['ok', 'partial', 'nil', 'execabort'] as const;

export type ExecResult = (typeof EXEC_RESULTS)[number];

/** What each fact is about. Keys are in database 0. docs/lesson-format.md gives the meanings. */
export type Subject =
  | { readonly is: 'value'; readonly key: Bytes; readonly value: Bytes }
  | { readonly is: 'above' | 'below'; readonly key: Bytes; readonly number: string }
  | { readonly is: 'missing' | 'expiring'; readonly key: Bytes }
  | { readonly is: 'expire' | 'watch' | 'read' | 'delete'; readonly key: Bytes }
  | { readonly is: 'change' | 'overwrite'; readonly key: Bytes }
  | { readonly is: 'raise' | 'lower'; readonly key: Bytes }
  | { readonly is: 'take'; readonly key: Bytes }
  | { readonly is: 'fresh'; readonly key: Bytes }
  | {
      readonly is: 'write';
      readonly key: Bytes;
      readonly from?: Bytes;
      readonly to?: Bytes;
      readonly add?: string;
      readonly times?: string;
    }
  | { readonly is: 'claim'; readonly key: Bytes; readonly expiry?: 'yes' | 'no' }
  | {
      readonly is: 'exec';
      readonly result?: ExecResult;
      readonly failed?: Bytes;
      readonly unwritten?: Bytes;
      readonly guarded?: Bytes;
      /** A client's number, or `expiry`. */
      readonly by?: string;
      readonly on?: Bytes;
      readonly touched?: 'yes' | 'no';
      readonly answer?: Bytes;
    }
  | {
      readonly is: 'script';
      readonly key?: Bytes;
      readonly arg?: Bytes;
      readonly error?: 'allowed';
    }
  | { readonly is: 'reply'; readonly value: Bytes }
  | { readonly is: 'open' | 'discard' | 'disconnect' | 'error' }
  | { readonly is: 'passes' };

/** Something that is true or false of one action of a run. */
export type Fact = Subject & { readonly client?: ClientId; readonly not?: true };

export type FactOf<Name extends Fact['is']> = Fact & { readonly is: Name };

export type StateFact = FactOf<'value' | 'missing' | 'above' | 'below' | 'expiring'>;

/** Whether it is about what a key holds, and not about what an action did. */
export function isAboutState(fact: Fact): fact is StateFact {
  return ['value', 'missing', 'above', 'below', 'expiring'].includes(fact.is);
}

/** Whether it is settled by trying the student's step on other data. */
export function needsTrial(fact: Fact): fact is FactOf<'take' | 'fresh' | 'passes'> {
  return fact.is === 'take' || fact.is === 'fresh' || fact.is === 'passes';
}

/** An action of which all these facts are true spoils a story that has reached `after` moments. */
export interface Rule {
  readonly after: number;
  readonly facts: readonly Fact[];
}

/**
 * Holds once the student's actions include one action for each moment, in order, of which all that
 * moment's facts are true. Other actions may lie between, unless they break a rule.
 * A lone moment of facts about state is about the present instead.
 */
export interface Condition {
  readonly moments: readonly (readonly Fact[])[];
  readonly rules?: readonly Rule[];
  /** What must also be so at present. */
  readonly finals?: readonly StateFact[];
  /** The first moment may also be the point at which the student takes over. */
  readonly since?: true;
  /** Its story must be told with the script of the story before it. */
  readonly also?: true;
  /** It carries on the story of the condition before it. */
  readonly continues?: true;
}

/** A value that a case is run with, or a range from which one is drawn. */
export type Choice = Bytes | { readonly least: number; readonly most: number };

/** A situation on which a student's script is tried. Any word may hold a `$name` of `variables`. */
export interface CaseTest {
  readonly variables: readonly { readonly name: string; readonly choices: readonly Choice[] }[];
  /** Commands that prepare an empty server. */
  readonly given: readonly (readonly Bytes[])[];
  /** Words of the student's own call, and what stands for each in this case. */
  readonly swaps: readonly (readonly [Bytes, Bytes])[];
  readonly expected: readonly Fact[];
}
