import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Scenario } from '../../../lab/scenario.ts';
import type { RequestedOrder } from './address.ts';
import { createScheduler, type Scheduler } from './scheduler.ts';

/** Programs restart once the typing has paused for this long. */
const TYPING_MS = 500;

interface Wanted {
  readonly scenario: Scenario;
  /** Names the student's changes. It stays the same in every language. */
  readonly edition: string;
  readonly runnable: boolean;
  readonly arrival: RequestedOrder;
}

/**
 * Keeps the scheduler on the programs in the editor. It goes to the arrival's order once, as soon
 * as the editor holds the code that the order was made with.
 */
export function useScheduler(
  { scenario, edition, runnable, arrival }: Wanted,
  onArrive: () => void,
): Scheduler {
  const [scheduler] = useState(createScheduler);
  const loaded = useRef<string>(undefined);
  const reached = useRef<RequestedOrder>(undefined);
  const arrived = useEffectEvent(onArrive);
  useEffect(() => scheduler.close, [scheduler]);
  useEffect(() => {
    const first = loaded.current === undefined;
    const keep = loaded.current === edition;
    const arriving = reached.current !== arrival && arrival.edition === edition;
    function load(): void {
      loaded.current = edition;
      if (arriving || !arrival.linked) reached.current = arrival;
      if (!runnable) {
        // Code past the limit is not run, but the editor needs a stage to stand beside.
        if (first) scheduler.load({ ...scenario, programs: [] }, false);
      } else if (arriving) {
        scheduler.follow(scenario, arrival.position);
        void scheduler.settled().then(() => arrived());
      } else {
        scheduler.load(scenario, keep);
      }
    }
    const timer = setTimeout(load, first || keep || arriving ? 0 : TYPING_MS);
    return () => clearTimeout(timer);
  }, [scheduler, scenario, edition, runnable, arrival]);
  return scheduler;
}
