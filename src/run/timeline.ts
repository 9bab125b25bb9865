import type { ClientId } from '../engine/action.ts';
import type { Ending, EventOf } from '../engine/events.ts';
import type { OutcomeView } from './view-outcome.ts';

/** A transaction, from its MULTI to the action that ended it or, while open, the latest action. */
export interface Span {
  readonly client: ClientId;
  readonly from: number;
  readonly to: number;
  readonly ending: Ending['how'] | 'open';
}

/** What the timeline draws over the steps that have happened. It shows nothing of later ones. */
export function traceOutcomes(
  outcomes: readonly OutcomeView[],
  position: number,
): { spans: Span[]; breaks: EventOf<'watch-broken'>[] } {
  const spans = new Map<number, Span>();
  const breaks: EventOf<'watch-broken'>[] = [];
  outcomes.slice(0, position).forEach(({ events }, index) => {
    for (const event of events) {
      if (event.type === 'watch-broken') breaks.push(event);
      if (event.type === 'began') {
        spans.set(index, { client: event.client, from: index, to: position - 1, ending: 'open' });
      }
      if (event.type === 'ended') {
        const { client, beginAction: from, ending } = event;
        spans.set(from, { client, from, to: index, ending: ending.how });
      }
    }
  });
  return { spans: [...spans.values()], breaks };
}

/** An error, also inside EXEC's reply, or an EXEC that ran nothing. */
export function hasFailed(outcome: OutcomeView): boolean {
  return (
    outcome.refusal !== undefined ||
    outcome.printed?.lines[0]?.tone === 'error' ||
    outcome.events.some(
      (event) =>
        event.type === 'ended' &&
        (event.ending.how === 'watch-broken' ||
          (event.ending.how === 'committed' && event.ending.failed.length > 0)),
    )
  );
}
