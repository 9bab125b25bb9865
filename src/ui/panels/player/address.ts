import { useMemo, useRef } from 'react';
import { recordAddress, type Route } from '../../platform/address/route.ts';
import { placeOf, type LessonScene, type Place } from './scene.ts';

/** A detour or an attempt is kept with its history entry, so that it too survives a reload. */
interface KeptState {
  readonly version: 1;
  readonly away: Place['away'];
}

function placeAt({ path, state }: Route, unstated: number): Place {
  const kept = state as KeptState | null;
  const step = Number.parseInt(path[2] ?? '', 10);
  return {
    step: step >= 0 ? step : unstated,
    away: kept?.version === 1 ? kept.away : undefined,
  };
}

/**
 * Keeps a player's place in an address of the form `#/SECTION/NAME/STEP`, which leaves the step out
 * when it is `unstated`. Gives the place to go to, and the function that records each new one.
 */
export function useAddressedPlace(
  route: Route,
  unstated = 0,
): [Place, (scene: LessonScene, playing: boolean) => Place] {
  const place = useMemo(() => placeAt(route, unstated), [route, unstated]);
  const recorded = useRef<{ place: Place; step: number; away: boolean }>(undefined);

  function record(scene: LessonScene, playing: boolean): Place {
    const { step, away } = placeOf(scene);
    const last = recorded.current?.place === place ? recorded.current : undefined;
    // Playing and scrubbing would bury the previous page under dozens of history entries.
    const passing = playing || document.activeElement?.matches('.scrubber');
    const moved = last && (last.step !== step || last.away !== (away !== undefined));
    recordAddress(
      `#/${route.path.slice(0, 2).join('/')}${step === unstated ? '' : `/${step}`}`,
      moved && !passing ? 'push' : 'replace',
      { version: 1, away } satisfies KeptState,
    );
    recorded.current = { place, step, away: away !== undefined };
    return { step, away };
  }

  return [place, record];
}
