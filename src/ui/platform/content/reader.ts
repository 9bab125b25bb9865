import { readLesson } from '../../../lesson/read.ts';
import { isLong } from './long-text.ts';

export type Read = ReturnType<typeof readLesson>;

/** Reads a long lesson in a worker of its own, so that the page goes on answering. */
export async function readLessonAside(markdown: string): Promise<Read> {
  if (!isLong(markdown)) return readLesson(markdown);
  const worker = new Worker(new URL('./reader.worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Read>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Read>) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage(markdown);
  }).finally(() => worker.terminate());
}
