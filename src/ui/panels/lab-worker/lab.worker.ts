import { runCrowd, schedule, tryEveryOrder, type LabHost } from '../../../lab/index.ts';
import type { Message, Progresses, Request, Results } from './protocol.ts';

function post(message: Message): void {
  self.postMessage(message);
}

const host: LabHost = {
  heartbeat: (author) => post({ type: 'running', author }),
  lua: async () => (await import('../../platform/workers/lua.ts')).browserLua(),
};

let asked = new AbortController();

function answer(request: Request): Promise<Results[keyof Results]> {
  asked = new AbortController();
  const watch = {
    signal: asked.signal,
    onProgress: (progress: Progresses[keyof Progresses]) => post({ type: 'progress', progress }),
  };
  switch (request.type) {
    case 'schedule':
      return schedule(request.scenario, request.moves, host);
    case 'search':
      return tryEveryOrder(request.scenario, host, watch);
    case 'crowd':
      return runCrowd(request.scenario, host, { ...request, ...watch });
  }
}

self.addEventListener('message', ({ data }: MessageEvent<Request | 'cancel'>) => {
  if (data === 'cancel') return asked.abort();
  answer(data)
    .then((result) => post({ type: 'result', result }))
    .catch((error: unknown) => post({ type: 'failure', reason: String(error) }));
});
