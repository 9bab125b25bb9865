import { useEffect, useEffectEvent, useState } from 'react';
import type { ProgramError, Search, SearchProgress } from '../../../lab/index.ts';
import type { Scenario } from '../../../lab/scenario.ts';
import { useJob, type JobState } from '../lab-worker/job.ts';

export interface Searching {
  readonly state: JobState<SearchProgress, Search>;
  /** It was started on other code, or another number of clients. */
  readonly stale: boolean;
  /** What ended a search of the present code. */
  readonly error: ProgramError | undefined;
  readonly start: () => void;
  readonly cancel: () => void;
}

export function useSearch(
  scenario: Scenario,
  edition: string,
  onResult: (search: Search) => void,
): Searching {
  const { state, start, cancel } = useJob<SearchProgress, Search>();
  const [searched, setSearched] = useState<string>();
  const stale = searched !== undefined && searched !== edition;
  const abandon = useEffectEvent(cancel);
  useEffect(() => abandon(), [edition]);

  const ending = state.phase === 'done' ? state.result : state.phase === 'hung' ? state : undefined;
  return {
    state,
    stale,
    error: stale ? undefined : ending?.error,
    cancel,
    start() {
      setSearched(edition);
      start(async (lab, call) => {
        const result = await lab.call('search', scenario, call);
        onResult(result);
        return result;
      });
    },
  };
}
