import { currentLine } from './lines.ts';
import { defer, sleeps, unawaited } from './must-await.ts';
import { pendingCount, state, type GuestTimer } from './state.ts';
import { warn } from './warn.ts';

type Callback = (...args: unknown[]) => unknown;

function arm(timer: GuestTimer, ms: number, line: number | undefined): void {
  state.timers.push(timer);
  // As in Node, a delay that is out of range becomes 1 ms.
  state.output.timers.push({ ms: ms >= 1 && ms < 2 ** 31 ? Math.trunc(ms) : 1, line });
}

/** The timers whose number the program has asked for, by that number less one. */
const numbered: Timeout[] = [];

/** What `setTimeout` gives the program. */
class Timeout implements GuestTimer {
  callback: (() => void) | undefined;
  unreferenced = false;
  intervalLine: number | undefined;

  constructor(callback: Callback, ms: number, args: unknown[], repeats: boolean) {
    if (typeof callback !== 'function') throw new TypeError('the callback is not a function');
    const line = currentLine();
    if (repeats) this.intervalLine = line;
    this.callback = () => {
      // Nothing can await what a timer's callback returns.
      unawaited.delete(callback(...args) as Promise<unknown>);
      if (repeats && this.callback) arm(this, ms, line);
    };
    arm(this, ms, line);
  }

  [Symbol.toPrimitive](): number {
    if (!numbered.includes(this)) {
      numbered.push(this);
      // No snapshot sees the list, so a round that adds to it must not pass for a repeat.
      state.connectionVersion++;
    }
    return numbered.indexOf(this) + 1;
  }

  ref(): this {
    this.unreferenced = false;
    return this;
  }

  unref(): this {
    this.unreferenced = true;
    return this;
  }
}

function clear(given: unknown): void {
  const byNumber = typeof given === 'number' || typeof given === 'string';
  const timer = byNumber ? numbered[Number(given) - 1] : given;
  if (timer instanceof Timeout) timer.callback = undefined;
}

function sleep(ms: number, value?: unknown): Promise<unknown> {
  const line = currentLine();
  const { promise, resolve } = defer(line);
  sleeps.add(promise);
  arm({ callback: () => resolve(value) }, ms, line);
  return promise;
}

export function installTimers(): void {
  Object.assign(globalThis, {
    sleep,
    setTimeout: (callback: Callback, ms: number, ...args: unknown[]): Timeout =>
      new Timeout(callback, ms, args, false),
    setInterval: (callback: Callback, ms: number, ...args: unknown[]): Timeout =>
      new Timeout(callback, ms, args, true),
    setImmediate: (callback: Callback, ...args: unknown[]): Timeout =>
      new Timeout(callback, 1, args, false),
    queueMicrotask: (callback: Callback): void =>
      void Promise.resolve().then(() => void callback()),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
  });
}

/** Tells the host how the timers stand, once the program has stopped to wait. */
export function reportTimers(returned: boolean): void {
  const { output, timers } = state;
  if (timers.length === 0) return;
  output.cleared = timers.flatMap(({ callback }, at) => (callback ? [] : [at]));
  state.timers = timers.filter(({ callback }) => callback);
  output.overlaps = state.timers.length > 0 && pendingCount() > 1;
  for (const { intervalLine, unreferenced } of returned ? state.timers : []) {
    if (intervalLine && !unreferenced) warn('interval-left', intervalLine);
  }
}
