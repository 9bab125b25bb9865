import type { Action, Argv, ClientId, CommandAction } from '../../engine/action.ts';
import { toText, type Bytes } from '../../engine/bytes.ts';
import { eventsOf, NO_OUTCOME, type EngineEvent, type EventOf } from '../../engine/events.ts';
import type { Reply } from '../../engine/reply.ts';
import type { ParsedStep } from '../parsed-text.ts';
import type { Cause, Mend } from '../reading.ts';
import type { Mismatch, Comparison } from './comparison.ts';
import { keysUsed } from './keys.ts';
import { exchangesOf, type Exchange } from './missing-data.ts';

/** A reason why a reply may differ, with a mend that is yet to be proved. */
export interface Suspect {
  readonly why: Cause;
  readonly mend: Mend;
}

export type EventAt<Type extends EngineEvent['type']> = EventOf<Type> & { readonly at: number };

/** How many steps away another client's part is looked for. */
export const NEARBY = 40;

export function keyNames(keys: Iterable<Bytes>): string[] {
  return [...new Set(keys)].slice(0, 5).map(toText);
}

export function sent(client: ClientId, argv: Argv): Action {
  return { kind: 'command', client, argv };
}

/** One mismatch, and what happened around it. */
export class MismatchContext {
  readonly comparison: Comparison;
  readonly steps: readonly ParsedStep[];
  readonly action: CommandAction;
  readonly at: number;
  readonly claim: string;
  readonly reply: Reply | undefined;
  readonly otherClient: ClientId;
  readonly exchanges: readonly Exchange[];
  /** Those that the step read or wrote. */
  readonly keys: ReadonlySet<Bytes>;

  constructor(comparison: Comparison, { at, claim, reply }: Mismatch, action: CommandAction) {
    this.comparison = comparison;
    this.steps = comparison.parsed.steps;
    this.action = action;
    this.at = at;
    this.claim = claim.text;
    this.reply = reply;
    this.otherClient = action.client === 1 ? 2 : 1;
    const outcome = comparison.stepOutcomes[at] ?? NO_OUTCOME;
    this.exchanges = exchangesOf(action.argv, claim.text, reply, outcome);
    this.keys = new Set(keysUsed(outcome));
  }

  /** The events of the steps from `from` up to `to`. By default, those of the mismatched step. */
  events<Type extends EngineEvent['type']>(
    type: Type,
    from = this.at,
    to = this.at + 1,
  ): EventAt<Type>[] {
    const start = Math.max(0, from);
    return this.comparison.stepOutcomes
      .slice(start, to)
      .flatMap((outcome, offset) =>
        eventsOf(outcome, type).map((event) => ({ ...event, at: start + offset })),
      );
  }

  place(at = this.at): { at: number; line: number } {
    return { at, line: this.steps[at]?.line ?? 0 };
  }

  insert(actions: readonly Action[], at = this.at): Mend {
    return { kind: 'insert', actions, ...this.place(at) };
  }

  /** The steps at which the mismatch's example may begin, the likeliest first. */
  exampleStarts(): number[] {
    const steps = this.steps.slice(0, this.at + 1);
    const nearest = (test: (step: ParsedStep) => unknown): number[] =>
      steps
        .flatMap((step, at) => (at > 0 && test(step) ? at : []))
        .slice(-3)
        .reverse();
    return [
      ...new Set([
        ...nearest(({ narration }) => narration),
        ...nearest(({ opensBlock }) => opensBlock),
      ]),
    ];
  }
}
