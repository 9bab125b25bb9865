import { useMemo, useRef, useState, type ReactNode } from 'react';
import type { Lesson } from '../../../lesson/lesson.ts';
import { lessonRun } from '../../../lesson/run.ts';
import { handedTo } from '../../platform/address/handover.ts';
import { recordAddress, type Route } from '../../platform/address/route.ts';
import { savedWork } from '../../platform/history/saved-work.ts';
import { isErased } from '../../stage/erased.ts';
import type { Frame } from '../../stage/stage.ts';
import { attemptToResume, awayIn, putAttemptAside, saveAway } from './attempts.ts';
import { excerptOf } from './excerpt.ts';
import { LessonPlayer, type LessonPlayerProps } from './LessonPlayer.tsx';
import { reconcile } from './reconcile.ts';
import { awayWith, bookmarkOf, type Away, type Bookmark, type LessonScene } from './scene.ts';

/** Kept with each history entry, for Back and reload. Version 1 had no `setAside`, and no `whatIf` in `away`. */
interface EntryState extends Omit<Bookmark, 'step'> {
  readonly version: 1 | 2;
}

function workAt({ path }: Route): string {
  return path.slice(0, 2).join('/');
}

function bookmarkAt(
  route: Route,
  lesson: Lesson,
  unstated: number,
  start = lessonRun(lesson).start,
): Bookmark {
  const stated = Number.parseInt(route.path[2] ?? '', 10);
  const step = stated >= 0 ? stated : unstated;
  const fitted = (away: Away | undefined): Away | undefined =>
    away && !isErased(savedWork.store.getState(), workAt(route), { ...away, start, clients: 2 })
      ? reconcile(lesson, away)
      : undefined;
  const { restored, run } = handedTo(route);
  if (run) return { step, away: awayWith(lesson, run.actions) };
  if (restored) {
    const away = awayIn(savedWork.store.getState().versions.find(({ id }) => id === restored));
    return { step, away: fitted(away && { ...away, position: away.actions.length }) };
  }
  const kept = route.state as EntryState | null;
  return kept?.version === 1 || kept?.version === 2
    ? { step, away: fitted(kept.away), setAside: fitted(kept.setAside) }
    : { step, away: fitted(attemptToResume(savedWork, workAt(route), lesson, step)) };
}

interface AddressedPlayerProps extends Omit<
  LessonPlayerProps,
  'bookmark' | 'firstStep' | 'onRestart'
> {
  route: Route;
  /** The step that the address means when it names none. */
  unstated?: number;
}

/** A player whose step is in an address of the form `#/SECTION/NAME/STEP`, and whose detours are kept. */
export function AddressedPlayer({
  route,
  unstated = 0,
  ...props
}: AddressedPlayerProps): ReactNode {
  const { excerpt } = route;
  const lesson = useMemo(() => excerptOf(props.lesson, excerpt), [props.lesson, excerpt]);
  // Worked out once for each visit, so that a translation keeps the place.
  const [visit, setVisit] = useState(() => ({
    route,
    bookmark: bookmarkAt(route, lesson, unstated, props.start),
  }));
  if (visit.route !== route)
    setVisit({ route, bookmark: bookmarkAt(route, lesson, unstated, props.start) });
  const recorded = useRef<{ route: Route; step: number; away: boolean }>(undefined);
  const work = workAt(route);

  function onFrame(frame: Frame<LessonScene>, playing: boolean): void {
    const { step, away, setAside } = bookmarkOf(frame.scene);
    const last = recorded.current?.route === route ? recorded.current : undefined;
    // Playing and scrubbing would bury the previous page under dozens of history entries.
    const passing = playing || document.activeElement?.matches('.scrubber');
    const moved = last && (last.step !== step || last.away !== (away !== undefined));
    recordAddress(
      `#/${work}${step === unstated ? '' : `/${step}`}`,
      moved && !passing ? 'push' : 'replace',
      { version: 2, away, setAside } satisfies EntryState,
    );
    recorded.current = { route, step, away: away !== undefined };
    saveAway(savedWork, work, frame.scene, !last);
    props.onFrame?.(frame, playing);
  }

  return (
    <LessonPlayer
      {...props}
      {...{ lesson, onFrame }}
      bookmark={visit.bookmark}
      firstStep={excerpt.from}
      onRestart={() => putAttemptAside(savedWork, work)}
    />
  );
}
