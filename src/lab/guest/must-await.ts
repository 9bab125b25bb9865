import { calledAt } from './lines.ts';
import { thrown } from './rejections.ts';
import { pendingCount, state } from './state.ts';

const MAX_PENDING = 10_000;

/** The commands and sleeps that nothing waits for yet. */
export const unawaited = new Set<Promise<unknown>>();

/** Stops the run even if the program catches the error. */
export function forgottenAwait(promise: object): Error {
  state.failure ??= { cause: 'forgotten-await', line: calledAt.get(promise) };
  return new Error('An await is missing');
}

/** Knows whether anything waits for it, and will not stand in for its own value. */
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

  [Symbol.toPrimitive](): never {
    throw forgottenAwait(this);
  }

  [Symbol.iterator](): never {
    throw forgottenAwait(this);
  }

  toJSON(): never {
    throw forgottenAwait(this);
  }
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
  if (pendingCount() >= MAX_PENDING) throw forgottenAwait(promise);
  return { promise, resolve, reject: (error) => reject(thrown(error)) };
}
