import { useEffect, useEffectEvent, useState } from 'react';
import type { Judgement, JudgeProgress, ProgramError } from '../../../lab/index.ts';
import { useJob, type JobState } from '../lab-worker/job.ts';
import type { JudgeRequest } from '../lab-worker/lab.worker.ts';

export interface Searching {
  readonly state: JobState<JudgeProgress, Judgement>;
  /** It was started on other code, or another number of clients. */
  readonly stale: boolean;
  /** What ended a search of the present code. */
  readonly error: ProgramError | undefined;
  readonly start: () => void;
  readonly cancel: () => void;
}

export function useSearch(
  attempt: JudgeRequest,
  edition: string,
  onResult: (judgement: Judgement) => void,
): Searching {
  const { state, start, cancel } = useJob<JudgeProgress, Judgement>();
  const [searched, setSearched] = useState<string>();
  const stale = searched !== undefined && searched !== edition;
  const abandon = useEffectEvent(cancel);
  useEffect(() => abandon(), [edition]);

  const ending =
    state.phase === 'done'
      ? state.result.deciding.search
      : state.phase === 'hung'
        ? state
        : undefined;
  return {
    state,
    stale,
    error: stale ? undefined : ending?.error,
    cancel,
    start() {
      setSearched(edition);
      start(async (lab, call) => {
        const result = await lab.call('judge', attempt, call);
        onResult(result);
        return result;
      });
    },
  };
}
