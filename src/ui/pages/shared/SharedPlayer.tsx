import { useMemo, type ReactNode } from 'react';
import type { Lesson, Prose } from '../../../lesson/lesson.ts';
import type { SharedRun } from '../../../link/link.ts';
import { AddressedPlayer } from '../../panels/player/AddressedPlayer.tsx';
import type { LessonPlayerProps } from '../../panels/player/LessonPlayer.tsx';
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
  useTitle(lesson.title);
  return <AddressedPlayer {...rest} {...{ route, lesson }} unstated={route.excerpt.from ?? step} />;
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
