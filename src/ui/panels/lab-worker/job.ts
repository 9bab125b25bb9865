import { useEffect, useRef, useState } from 'react';
import type { ProgramError } from '../../../lab/index.ts';
import type { WorkerCall } from '../../platform/workers/protocol.ts';
import { createLab, hangIn, type Lab } from './lab.ts';

export type JobState<Progress, Result> =
  | { readonly phase: 'idle' | 'unloaded' }
  | { readonly phase: 'running'; readonly progress: Progress | undefined }
  | { readonly phase: 'done'; readonly result: Result }
  | { readonly phase: 'hung'; readonly error: ProgramError };

export type Task<Progress, Result> = (lab: Lab, call: WorkerCall<Progress>) => Promise<Result>;

export interface Job<Progress, Result> {
  readonly state: JobState<Progress, Result>;
  readonly start: (task: Task<Progress, Result>) => void;
  readonly cancel: () => void;
}

/** Long work, in a worker of its own so that the scheduler stays quick. Leaving the page cancels it. */
export function useJob<Progress, Result>(): Job<Progress, Result> {
  const [state, setState] = useState<JobState<Progress, Result>>({ phase: 'idle' });
  const latest = useRef<AbortController>(undefined);
  const cancel = (): void => latest.current?.abort();
  useEffect(() => cancel, []);

  function start(task: Task<Progress, Result>): void {
    cancel();
    const own = new AbortController();
    latest.current = own;
    const report = (next: JobState<Progress, Result>): void => {
      if (latest.current === own) setState(next);
    };
    const onProgress = (progress?: Progress): void => report({ phase: 'running', progress });
    const lab = createLab();
    onProgress();
    task(lab, { onProgress, signal: own.signal })
      .then((result) => report({ phase: 'done', result }))
      .catch((fault: unknown) => {
        const error = hangIn(fault);
        report(error ? { phase: 'hung', error } : { phase: 'unloaded' });
      })
      .finally(() => lab.close());
  }

  return { state, start, cancel };
}
