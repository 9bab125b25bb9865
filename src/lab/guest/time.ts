// Time comes from the host, so that a program is a function of what it has been told.

import { currentLine } from './lines.ts';
import { defer } from './must-await.ts';
import { state, type GuestTimer } from './state.ts';

function readClock(): number {
  state.output.usedClock = true;
  return state.now;
}

function startTimer(callback: () => void, ms: number, line: number | undefined): GuestTimer {
  const timer = { callback };
  state.timers.push(timer);
  // As in Node, a delay that is out of range becomes 1 ms.
  state.output.timers.push({ ms: ms >= 1 && ms < 2 ** 31 ? Math.trunc(ms) : 1, line });
  return timer;
}

export function installTime(start: number): void {
  state.now = start;
  Date.now = readClock;
  Object.assign(globalThis, {
    Date: new Proxy(Date, {
      apply: (NativeDate) => new NativeDate(readClock()).toString(),
      construct: (NativeDate, args, subclass): object =>
        Reflect.construct(NativeDate, args.length > 0 ? args : [readClock()], subclass),
    }),
    performance: { now: (): number => readClock() - start },
    setTimeout: (
      callback: (...args: unknown[]) => void,
      ms: number,
      ...args: unknown[]
    ): GuestTimer => startTimer(() => callback(...args), ms, currentLine()),
    clearTimeout(timer: GuestTimer | undefined): void {
      if (timer) timer.callback = undefined;
    },
    sleep(ms: number): Promise<unknown> {
      const line = currentLine();
      const { promise, resolve } = defer(line);
      startTimer(resolve, ms, line);
      return promise;
    },
  });
}
