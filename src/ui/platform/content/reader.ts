import { readLesson } from '../../../lesson/read.ts';
import { WorkerClient } from '../workers/client.ts';
import { isLong } from './long-text.ts';
import type { ReaderMethods } from './reader.worker.ts';

export type Read = ReturnType<typeof readLesson>;

/** Reads a long lesson in a worker of its own, so that the page goes on answering. */
export async function readLessonAside(markdown: string): Promise<Read> {
  if (!isLong(markdown)) return readLesson(markdown);
  const reader = new WorkerClient<ReaderMethods>({
    create: () => new Worker(new URL('./reader.worker.ts', import.meta.url), { type: 'module' }),
  });
  return reader.call('readLesson', markdown).finally(() => reader.close());
}
