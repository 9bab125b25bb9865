/** What a worker's method gets beside its request. */
export interface WorkerCall<Progress> {
  /** Once it is aborted, the method should end early with what it has. */
  readonly signal: AbortSignal;
  readonly onProgress: (progress: Progress) => void;
}

export type Methods = Readonly<Record<string, (request: never, call: never) => unknown>>;

export type ToWorker =
  | { readonly type: 'call'; readonly method: string; readonly request: unknown }
  | { readonly type: 'cancel' };

export type FromWorker =
  | { readonly type: 'alive' }
  | { readonly type: 'guard'; readonly suspect: unknown }
  | { readonly type: 'progress'; readonly progress: unknown }
  | { readonly type: 'result'; readonly result: unknown }
  | { readonly type: 'failure'; readonly reason: string };
