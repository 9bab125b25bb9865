import { useState } from 'react';
import { useJob, type Task } from '../lab-worker/job.ts';
import type { CrowdRun, CrowdsProgress, CrowdsState } from './runs.ts';

type CrowdsTask = Task<CrowdsProgress, readonly CrowdRun[]>;

export interface Crowds {
  readonly state: CrowdsState;
  readonly running: boolean;
  readonly start: (task: CrowdsTask) => void;
  readonly retry: () => void;
  readonly cancel: () => void;
}

export function useCrowds(): Crowds {
  const { state, start, cancel } = useJob<CrowdsProgress, readonly CrowdRun[]>();
  const [last, setLast] = useState<{ task: CrowdsTask }>();
  return {
    state,
    cancel,
    running: state.phase === 'running',
    retry: () => last && start(last.task),
    start(task) {
      setLast({ task });
      start(task);
    },
  };
}
