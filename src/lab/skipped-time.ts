// The rounds that the polling rule skips would have moved the clock, so a later read of it is in doubt.

import { wake, type Client } from './client.ts';
import { lastRound, pathTo } from './program.ts';
import type { RaceState } from './race-state.ts';
import type { Transition } from './race.ts';

/** Whether the round that a polling client would repeat has a sleep in it. */
export function sleepsEachRound(poller: Client, now: number): boolean {
  const { history, snapshots } = wake(poller, now).client;
  return snapshots.some((snapshot) =>
    lastRound(history, snapshot).some(({ input }) => typeof input === 'number'),
  );
}

/** Whether a command or any client's JavaScript read the clock during the move. */
export function moveReadsClock(before: RaceState, { state, serverReadClock }: Transition): boolean {
  return (
    serverReadClock ||
    state.clients.some(({ history }, index) =>
      pathTo(history, before.clients[index]?.history).some(({ output }) => output.usedClock),
    )
  );
}

/** Whether a timer runs beside a client's command. It would come due if that command took long enough. */
export function hasTimerBeside({ clients }: RaceState): boolean {
  return clients.some(
    ({ status, outbox, timers }) => status === 'running' && outbox.length > 0 && timers.length > 0,
  );
}
