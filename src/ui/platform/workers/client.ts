import type { WorkerCall, FromWorker, Methods, ToWorker } from './protocol.ts';
import { createQueue } from './queue.ts';

/** Silence is counted in ticks, so that a phone that slept is not taken for a hang. */
const TICK_MS = 100;

/** Guarded code stayed silent for too long, and its worker has been ended. */
export class Hang extends Error {
  /** As the worker named it to `guard`. */
  readonly suspect: unknown;

  constructor(suspect: unknown) {
    super('The worker hung');
    this.suspect = suspect;
  }
}

export interface WorkerOptions {
  readonly create: () => Worker;
  /** How long guarded code may stay silent. */
  readonly patienceMs?: number;
  /** Told when the worker ends, and with it whatever it remembered. */
  readonly onClose?: () => void;
}

type CallOf<Method> = Method extends (request: never, call: infer Given) => unknown
  ? Partial<Given>
  : never;

/** Calls a worker's methods, one at a time. After a failure or a hang, the next call gets a new worker. */
export class WorkerClient<Served extends Methods> {
  private readonly options: WorkerOptions;
  private readonly enqueue = createQueue();
  private worker: Worker | undefined;

  constructor(options: WorkerOptions) {
    this.options = options;
  }

  /** Starts the download ahead of the first call. */
  open(): Worker {
    this.worker ??= this.options.create();
    // A worker that fails to load says so once, perhaps before anyone has asked it anything.
    this.worker.onerror = () => this.close();
    return this.worker;
  }

  /** Frees its memory. Call it between calls. */
  close(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.options.onClose?.();
  }

  call<Name extends keyof Served & string>(
    method: Name,
    request: Parameters<Served[Name]>[0],
    call?: CallOf<Served[Name]>,
  ): Promise<Awaited<ReturnType<Served[Name]>>> {
    const result = this.enqueue(() => this.send({ type: 'call', method, request }, call ?? {}));
    return result as Promise<Awaited<ReturnType<Served[Name]>>>;
  }

  private send(
    message: ToWorker,
    { signal, onProgress }: Partial<WorkerCall<unknown>>,
  ): Promise<unknown> {
    const { patienceMs = Infinity } = this.options;
    const worker = this.open();
    const cancel = (): void => worker.postMessage({ type: 'cancel' } satisfies ToWorker);
    let watchdog: ReturnType<typeof setInterval> | undefined;
    return new Promise((resolve, reject) => {
      let suspect: unknown;
      let silentMs = 0;
      const fail = (error: Error): void => {
        this.close();
        reject(error);
      };
      watchdog = setInterval(() => {
        silentMs += TICK_MS;
        if (suspect !== undefined && silentMs > patienceMs) fail(new Hang(suspect));
      }, TICK_MS);
      worker.onerror = (event) => {
        event.preventDefault();
        fail(new Error(event.message));
      };
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        silentMs = 0;
        if (data.type === 'guard') suspect = data.suspect;
        else if (data.type === 'progress') onProgress?.(data.progress);
        else if (data.type === 'result') resolve(data.result);
        else fail(new Error(data.reason));
      };
      worker.postMessage(message);
      signal?.addEventListener('abort', cancel);
      if (signal?.aborted) cancel();
    }).finally(() => {
      clearInterval(watchdog);
      signal?.removeEventListener('abort', cancel);
    });
  }
}
