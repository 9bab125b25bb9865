import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Hang, WorkerClient } from './client.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function setUp() {
  const workers = [];
  const onClose = vi.fn();
  const create = () => {
    const worker = {
      heard: [],
      terminate: vi.fn(),
      postMessage: (message) => worker.heard.push(message),
      say: (data) => worker.onmessage({ data }),
    };
    workers.push(worker);
    return worker;
  };
  return { workers, onClose, client: new WorkerClient({ create, patienceMs: 1000, onClose }) };
}

const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);

test('calls wait their turn, and each gets its own result', async () => {
  const { client, workers } = setUp();
  const results = Promise.all([client.call('a', 1), client.call('b', 2)]);
  await pass();
  expect(workers[0].heard).toEqual([{ type: 'call', method: 'a', request: 1 }]);
  workers[0].say({ type: 'result', result: 'first' });
  await pass();
  workers[0].say({ type: 'result', result: 'second' });
  expect(await results).toEqual(['first', 'second']);
});

test('guarded code that stays silent ends the worker, and the next call has a new one', async () => {
  const { client, workers, onClose } = setUp();
  const outcome = client.call('a').catch((error) => error);
  await pass();
  workers[0].say({ type: 'guard', suspect: 0 });
  await pass(900);
  workers[0].say({ type: 'progress', progress: 1 });
  await pass(900);
  expect(workers[0].terminate).not.toHaveBeenCalled();
  await pass(200);
  expect(await outcome).toBeInstanceOf(Hang);
  expect((await outcome).suspect).toBe(0);
  expect(onClose).toHaveBeenCalledOnce();
  void client.call('b');
  await pass();
  expect(workers[1].heard).toHaveLength(1);
});

test('code that has left its guard is not taken for a hang', async () => {
  const { client, workers } = setUp();
  const result = client.call('a');
  await pass();
  workers[0].say({ type: 'guard', suspect: 3 });
  workers[0].say({ type: 'guard', suspect: undefined });
  await pass(5000);
  workers[0].say({ type: 'result', result: 'late' });
  expect(await result).toBe('late');
});

test('progress is passed on, and a cancelled call still gives its result', async () => {
  const { client, workers } = setUp();
  const [controller, onProgress] = [new AbortController(), vi.fn()];
  const result = client.call('a', 1, { signal: controller.signal, onProgress });
  await pass();
  workers[0].say({ type: 'progress', progress: 7 });
  controller.abort();
  expect(workers[0].heard.at(-1)).toEqual({ type: 'cancel' });
  workers[0].say({ type: 'result', result: 'so far' });
  expect(await result).toBe('so far');
  expect(onProgress.mock.calls).toEqual([[7]]);
});

test('a worker that fails while nobody asks is replaced', async () => {
  const { client, workers } = setUp();
  client.open().onerror();
  void client.call('a');
  await pass();
  expect(workers.map(({ heard }) => heard.length)).toEqual([0, 1]);
});
