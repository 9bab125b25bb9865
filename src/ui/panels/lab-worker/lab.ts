import type { Author, ProgramError } from '../../../lab/index.ts';
import type { Message, Progresses, Request, Results } from './protocol.ts';

/** Silence is counted in ticks, so that a phone that slept is not taken for a hang. */
const TICK_MS = 250;
const MAX_SILENT_TICKS = 16;

/** Code that the sandbox could not interrupt. Its worker has been ended. */
export class Hang extends Error {
  readonly error: ProgramError;

  constructor(author: Author) {
    super('A program hung');
    this.error = { author, cause: 'hung' };
  }
}

interface Watch<Progress> {
  readonly onProgress?: (progress: Progress) => void;
  /** The request then ends early, with what it has found so far. */
  readonly signal?: AbortSignal;
}

/** A worker for client programs. It takes one request at a time, and starts afresh after a failure. */
export class Lab {
  private worker: Worker | undefined;

  ask<Sent extends Request>(
    request: Sent,
    { onProgress, signal }: Watch<Progresses[Sent['type']]> = {},
  ): Promise<Results[Sent['type']]> {
    this.worker ??= new Worker(new URL('./lab.worker.ts', import.meta.url), { type: 'module' });
    const { worker } = this;
    const cancel = (): void => worker.postMessage('cancel');
    let watchdog: number | undefined;
    return new Promise<Results[Sent['type']]>((resolve, reject) => {
      let running: Author | undefined;
      let silentTicks = 0;
      const fail = (error: Error): void => {
        this.close();
        reject(error);
      };
      watchdog = window.setInterval(() => {
        if (running !== undefined && ++silentTicks > MAX_SILENT_TICKS) fail(new Hang(running));
      }, TICK_MS);
      worker.onerror = (event) => {
        event.preventDefault();
        fail(new Error(event.message));
      };
      worker.onmessage = ({ data }: MessageEvent<Message>) => {
        silentTicks = 0;
        if (data.type === 'running') running = data.author;
        else if (data.type === 'progress') onProgress?.(data.progress as Progresses[Sent['type']]);
        else if (data.type === 'result') resolve(data.result as Results[Sent['type']]);
        else fail(new Error(data.reason));
      };
      worker.postMessage(request);
      signal?.addEventListener('abort', cancel);
      if (signal?.aborted) cancel();
    }).finally(() => {
      clearInterval(watchdog);
      signal?.removeEventListener('abort', cancel);
    });
  }

  /** Frees its memory. Call it between requests. */
  close(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}
