// The worker's side of `WorkerClient`.

import type { WorkerCall, FromWorker, Methods, ToWorker } from './protocol.ts';

const PULSE_MS = 500;
let pulsedAt = 0;

function post(message: FromWorker): void {
  self.postMessage(message);
}

function sayAlive(): void {
  pulsedAt = performance.now();
  post({ type: 'alive' });
}

/** For a long loop, which keeps the timer from saying that the worker is alive. */
export function pulse(): void {
  if (performance.now() - pulsedAt > PULSE_MS) sayAlive();
}

/** Names the code that is about to run and cannot be interrupted. `undefined` says that none is. */
export function guard(suspect: unknown): void {
  post({ type: 'guard', suspect });
}

export function serve(methods: Methods): void {
  let current = new AbortController();

  async function answer(method: string, request: unknown): Promise<void> {
    current = new AbortController();
    const call: WorkerCall<unknown> = {
      signal: current.signal,
      onProgress: (progress) => post({ type: 'progress', progress }),
    };
    sayAlive();
    const timer = setInterval(sayAlive, PULSE_MS);
    try {
      post({ type: 'result', result: await methods[method]!(request as never, call as never) });
    } catch (error) {
      post({ type: 'failure', reason: String(error) });
    } finally {
      clearInterval(timer);
    }
  }

  self.addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
    if (data.type === 'cancel') current.abort();
    else void answer(data.method, data.request);
  });
}
