import { useMemo, type ReactNode } from 'react';
import type { Lesson, Prose } from '../../../lesson/lesson.ts';
import type { SharedRun } from '../../../link/link.ts';
import { useAddressedBookmark } from '../../panels/player/address.ts';
import { excerptOf } from '../../panels/player/excerpt.ts';
import { LessonPlayer, type LessonPlayerProps } from '../../panels/player/LessonPlayer.tsx';
import type { Route } from '../../platform/address/route.ts';
import { useTitle } from '../../platform/address/title.ts';
import { useWords } from '../../platform/words/language.ts';
import { SharedBanner } from './SharedBanner.tsx';

interface SharedPlayerProps extends Pick<
  LessonPlayerProps,
  'lesson' | 'source' | 'start' | 'clients'
> {
  route: Route;
  /** The step that the link carries. */
  step: number;
}

export function SharedPlayer({ route, step, lesson, ...rest }: SharedPlayerProps): ReactNode {
  const [bookmark, record] = useAddressedBookmark(route, route.excerpt.from ?? step);
  const excerpt = useMemo(() => excerptOf(lesson, route.excerpt), [lesson, route.excerpt]);
  useTitle(lesson.title);
  return (
    <LessonPlayer
      {...rest}
      lesson={excerpt}
      bookmark={bookmark}
      firstStep={route.excerpt.from}
      onFrame={({ scene }, playing) => void record(scene, playing)}
    />
  );
}

/** A run plays as a lesson with no words of its own. */
export function SharedRunPlayer({ run, route }: { run: SharedRun; route: Route }): ReactNode {
  const text = useWords().shared;
  const lesson = useMemo((): Lesson => {
    const written = run.actions.map((action, index) => ({ action, line: index + 1 }));
    const opening: Prose = [{ type: 'paragraph', content: [text.opening] }];
    return {
      title: run.title || text.untitled,
      opening,
      setup: written.slice(0, run.setup),
      // A link seldom opens at the start, so the same words stay up to the last step.
      steps: written.slice(run.setup).map((step, index, { length }) => ({
        ...step,
        narration: index < length - 1 ? opening : [],
      })),
      closing: [{ type: 'paragraph', content: [text.closing] }],
    };
  }, [run, text]);
  return (
    <>
      <SharedBanner />
      <SharedPlayer
        {...{ route, lesson }}
        step={run.step}
        start={run.start}
        clients={run.clients}
      />
    </>
  );
}
