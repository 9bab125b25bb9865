// The worker's side of `WorkerClient`.

import type { WorkerCall, FromWorker, Methods, ToWorker } from './protocol.ts';

function post(message: FromWorker): void {
  self.postMessage(message);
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
    try {
      post({ type: 'result', result: await methods[method]!(request as never, call as never) });
    } catch (error) {
      post({ type: 'failure', reason: String(error) });
    }
  }

  self.addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
    if (data.type === 'cancel') current.abort();
    else void answer(data.method, data.request);
  });
}
