// This build of QuickJS does not report unhandled rejections, so errors are followed by hand.

import { closeContinuation, openContinuation } from './continuations.ts';
import { noticeLackingGlobal } from './lacking.ts';
import { lineIn } from './protocol.ts';
import { warn } from './warn.ts';

type Handler = ((value: unknown) => unknown) | null | undefined;

/** The errors that have rejected a promise and reached no handler yet. */
export const unhandled = new Set<unknown>();

export function thrown(error: unknown): unknown {
  unhandled.add(error);
  return error;
}

export function caught(error: unknown): unknown {
  noticeLackingGlobal(error);
  const isSlip = error instanceof TypeError || error instanceof ReferenceError;
  if (isSlip) warn('swallowed', lineIn(error.stack));
  unhandled.delete(error);
  return error;
}

// oxlint-disable-next-line typescript/unbound-method -- both are given their `this` by `call`
export const [nativeThen, nativeReject] = [Promise.prototype.then, Promise.reject];

function runHandler(handler: NonNullable<Handler>, value: unknown): unknown {
  try {
    return handler(value);
  } catch (error) {
    throw thrown(error);
  }
}

function then(this: Promise<unknown>, onValue: Handler, onError: Handler): Promise<unknown> {
  const continuation = openContinuation();
  return nativeThen.call(
    this,
    (value) => {
      closeContinuation(continuation);
      return typeof onValue === 'function' ? runHandler(onValue, value) : value;
    },
    (error: unknown) => {
      closeContinuation(continuation);
      if (typeof onError !== 'function') throw error;
      return runHandler(onError, caught(error));
    },
  );
}

function reject(this: PromiseConstructor, error: unknown): Promise<unknown> {
  return nativeReject.call(this, thrown(error));
}

export function followPromises(): void {
  Reflect.set(Promise.prototype, 'then', then);
  Reflect.set(Promise, 'reject', reject);
}
