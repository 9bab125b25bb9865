import { useMemo, useRef } from 'react';
import { recordAddress, type Route } from '../../platform/address/route.ts';
import { bookmarkOf, type LessonScene, type Bookmark } from './scene.ts';

/** A detour or an attempt is kept with its history entry, so that it too survives a reload. */
interface KeptState {
  readonly version: 1;
  readonly away: Bookmark['away'];
}

function bookmarkAt({ path, state }: Route, unstated: number): Bookmark {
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
export function useAddressedBookmark(
  route: Route,
  unstated = 0,
): [Bookmark, (scene: LessonScene, playing: boolean) => Bookmark] {
  const bookmark = useMemo(() => bookmarkAt(route, unstated), [route, unstated]);
  const recorded = useRef<{ bookmark: Bookmark; step: number; away: boolean }>(undefined);

  function record(scene: LessonScene, playing: boolean): Bookmark {
    const { step, away } = bookmarkOf(scene);
    const last = recorded.current?.bookmark === bookmark ? recorded.current : undefined;
    // Playing and scrubbing would bury the previous page under dozens of history entries.
    const passing = playing || document.activeElement?.matches('.scrubber');
    const moved = last && (last.step !== step || last.away !== (away !== undefined));
    recordAddress(
      `#/${route.path.slice(0, 2).join('/')}${step === unstated ? '' : `/${step}`}`,
      moved && !passing ? 'push' : 'replace',
      { version: 1, away } satisfies KeptState,
    );
    recorded.current = { bookmark, step, away: away !== undefined };
    return { step, away };
  }

  return [bookmark, record];
}
