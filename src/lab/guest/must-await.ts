import { calledAt, currentLine } from './lines.ts';
import { thrown } from './rejections.ts';
import { state } from './state.ts';

const MAX_PENDING = 10_000;

/** The commands and sleeps that nothing waits for yet. */
export const unawaited = new Set<Promise<unknown>>();

export const sleeps = new WeakSet<object>();
/** Commands that can never be awaited. That is no mistake if they turn out to be queued. */
export const dropped = new WeakSet<object>();

/** Stops the run even if the program catches the error. */
export function forgottenAwait(promise: object): Error {
  state.failure ??= { cause: 'forgotten-await', line: calledAt.get(promise) ?? currentLine() };
  return new Error('An await is missing');
}

/** Knows whether anything waits for it. */
class MustAwait extends Promise<unknown> {
  static override get [Symbol.species](): PromiseConstructor {
    return Promise;
  }

  // oxlint-disable-next-line unicorn/no-thenable -- it is a promise
  override then<Value, Recovered>(
    onValue?: ((value: unknown) => Value | PromiseLike<Value>) | null,
    onError?: ((error: unknown) => Recovered | PromiseLike<Recovered>) | null,
  ): Promise<Value | Recovered> {
    unawaited.delete(this);
    return super.then(onValue, onError);
  }
}

/** No promise will stand in for its own value. */
export function guardPromises(): void {
  function value(this: object): never {
    throw forgottenAwait(this);
  }
  for (const key of [Symbol.toPrimitive, Symbol.iterator, 'toJSON']) {
    Reflect.defineProperty(Promise.prototype, key, { value, writable: true, configurable: true });
  }
}

/** The program has let go of this promise, so a loop need not end before that is reported. */
export function drop(promise: Promise<unknown>): void {
  if (sleeps.has(promise)) throw forgottenAwait(promise);
  dropped.add(promise);
}

interface Deferred {
  readonly promise: Promise<unknown>;
  readonly resolve: (value?: unknown) => void;
  readonly reject: (error: unknown) => void;
}

/** The promise of a command or a sleep that the program began at `line`. */
export function defer(line: number | undefined): Deferred {
  let resolve!: Deferred['resolve'];
  let reject!: Deferred['reject'];
  const promise = new MustAwait((...settlers) => ([resolve, reject] = settlers));
  unawaited.add(promise);
  calledAt.set(promise, line);
  // Only a loop with no await piles up so many.
  if (state.roundTrips.length + state.timers.length >= MAX_PENDING) throw forgottenAwait(promise);
  return { promise, resolve, reject: (error) => reject(thrown(error)) };
}
