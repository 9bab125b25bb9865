// Time comes from the host, so that a program is a function of what it has been told.

import { state } from './state.ts';

function readClock(): number {
  state.output.usedClock = true;
  return state.now;
}

export function installTime(): void {
  Date.now = readClock;
  Object.assign(globalThis, {
    Date: new Proxy(Date, {
      apply: (NativeDate) => new NativeDate(readClock()).toString(),
      construct: (NativeDate, args, subclass): object =>
        Reflect.construct(NativeDate, args.length > 0 ? args : [readClock()], subclass),
    }),
    performance: { now: (): number => readClock() - state.startedAt },
  });
}
