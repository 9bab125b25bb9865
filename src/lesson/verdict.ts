import type { Argv, ClientId } from '../engine/action.ts';
import type { Bytes } from '../engine/bytes.ts';
import type { Refusal } from '../engine/limits.ts';
import type { ExecResult, Fact } from './conditions.ts';
import type { Inline } from './lesson.ts';

/** What a key holds. `value` is undefined for a type other than a string. */
export interface Held {
  readonly value: Bytes | undefined;
  readonly expires: boolean;
  /** In Unix milliseconds, where the events tell it. */
  readonly expiresAt?: number | undefined;
}

/** One run of a student's script on a case. */
export interface CaseResult {
  readonly label: readonly Inline[];
  readonly given: readonly Argv[];
  /** What follows the script in the EVAL. */
  readonly call: Argv;
  /** As redis-cli prints it. Undefined if the script was stopped. */
  readonly reply: string | undefined;
}

/** Something that the engine reported. A key that holds `undefined` is missing. */
export type Observation =
  | { readonly cause: 'holds'; readonly key: Bytes; readonly held: Held | undefined }
  | {
      readonly cause: 'written';
      readonly key: Bytes;
      /** Absent in a trial, where only the script acts. */
      readonly client?: ClientId | undefined;
      readonly before: Held | undefined;
      readonly after: Held | undefined;
    }
  | {
      readonly cause:
        | 'expired'
        | 'unwritten'
        | 'not-watched'
        | 'not-read'
        | 'part-read'
        | 'needs-watch'
        | 'other-transaction'
        | 'exists'
        | 'watched'
        | 'read'
        | 'no-failure'
        | 'already-taken'
        | 'not-claimed'
        | 'key-not-passed';
      readonly key: Bytes;
    }
  /** `holder`: what the lock was like that the step would not have left alone. */
  | {
      readonly cause: 'steals' | 'retimes';
      readonly key: Bytes;
      readonly holder: 'expiring' | 'lasting';
    }
  /** Nothing was written to a key that no longer held what the write should start from. */
  | { readonly cause: 'already'; readonly key: Bytes; readonly held: Held | undefined }
  /** A write moved the key's deadline, and left its value. */
  | {
      readonly cause: 'retimed';
      readonly key: Bytes;
      readonly client: ClientId;
      readonly command: Bytes;
    }
  /** What a transaction made of a key when it was tried on another value. */
  | {
      readonly cause: 'stale';
      readonly key: Bytes;
      readonly given: Bytes;
      readonly held: Held | undefined;
    }
  /** `unwritten`: the write that should have come first, if there has been none. */
  | {
      readonly cause: 'too-early';
      readonly unwritten?:
        { readonly key: Bytes; readonly client: ClientId | undefined } | undefined;
    }
  | { readonly cause: 'wrong-client'; readonly client: ClientId; readonly wanted: ClientId }
  | { readonly cause: 'ended'; readonly result: ExecResult | 'discarded' }
  | { readonly cause: 'broken'; readonly key: Bytes; readonly by: ClientId | 'expiry' }
  | { readonly cause: 'touched'; readonly key: Bytes; readonly client: ClientId }
  | { readonly cause: 'replied'; readonly reply: string }
  | { readonly cause: 'not-passed'; readonly word: Bytes }
  | { readonly cause: 'open' | 'not-open' | 'disconnected'; readonly client: ClientId | undefined }
  | {
      readonly cause: 'no-exec' | 'no-script' | 'script-ran' | 'other-script' | 'did-not-happen';
    };

/** Why the judge cannot tell. */
export type Doubt =
  | { readonly cause: 'stopped'; readonly refusal: Refusal }
  | { readonly cause: 'odd-lock'; readonly key: Bytes }
  | { readonly cause: 'random' | 'too-many-trials' | 'too-many-writes' | 'bad-case' };

/** Why a condition does not hold, or may not. */
export type Shortfall = {
  /** The step's number on the stage. Absent for what is so at present. */
  readonly step?: number;
  /** The case on which it was found. */
  readonly trial?: CaseResult;
} & (
  | {
      /**
       * `missed`: a step did not do what it was to. `spoiled`: it broke a rule, and the story must
       * start again. `barred`: it broke a rule of the whole attempt. `final`: the data is wrong now.
       */
      readonly kind: 'missed' | 'spoiled' | 'barred' | 'final';
      readonly found: Observation;
      readonly wanted?: Fact;
    }
  | { readonly kind: 'unsure'; readonly doubt: Doubt }
);

export interface ConditionVerdict {
  readonly status: 'met' | 'unmet' | 'unsure';
  /** Absent while nothing has gone wrong: the student has only not got this far. */
  readonly why?: Shortfall;
}

export interface GoalVerdict {
  readonly status: 'solved' | 'unsolved' | 'unsure';
  /** One for each of the goal's conditions. */
  readonly conditions: readonly ConditionVerdict[];
}
