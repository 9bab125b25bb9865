import type { Author, ProgramError } from '../../../lab/index.ts';
import { Hang, WorkerClient } from '../../platform/workers/client.ts';
import type { LabMethods } from './lab.worker.ts';

export type Lab = WorkerClient<LabMethods>;

/** A worker for client programs. */
export function createLab(): Lab {
  return new WorkerClient({
    create: () => new Worker(new URL('./lab.worker.ts', import.meta.url), { type: 'module' }),
    patienceMs: () => 4000,
  });
}

/** The program's error, if the call failed because QuickJS could not interrupt that program. */
export function hangIn(fault: unknown): ProgramError | undefined {
  return fault instanceof Hang ? { author: fault.suspect as Author, cause: 'hung' } : undefined;
}
