import { useCallback, useMemo, type ReactNode } from 'react';
import { AddressedPlayer } from '../../panels/player/AddressedPlayer.tsx';
import { isFinished } from '../../panels/player/Guide.tsx';
import { bookmarkOf, type LessonScene } from '../../panels/player/scene.ts';
import type { Route } from '../../platform/address/route.ts';
import { useTitle } from '../../platform/address/title.ts';
import { loadCourse, locate } from '../../platform/content/course.ts';
import { Icon } from '../../platform/kit/Icon.tsx';
import { LoadFailure, useLoad } from '../../platform/kit/load.tsx';
import { NotFound } from '../../platform/kit/NotFound.tsx';
import { SiteOnly } from '../../platform/kit/SiteOnly.tsx';
import { mergeProgress } from '../../platform/storage/progress.ts';
import { useLanguage, useWords } from '../../platform/words/language.ts';
import type { Frame } from '../../stage/stage.ts';

/** `#/lesson/ID/STEP`. */
export function LessonPage({ id, route }: { id: string; route: Route }): ReactNode {
  const text = useWords();
  const language = useLanguage();
  const load = useCallback(async () => {
    const found = locate(await loadCourse(language), id);
    return found ? { ...found, lesson: await found.entry.load() } : null;
  }, [language, id]);
  const { value: found, retry } = useLoad(load);
  const source = useMemo(() => ({ kind: 'built-in', id }) as const, [id]);
  useTitle(found?.lesson.title);

  function onFrame(frame: Frame<LessonScene>): void {
    const { step, away } = bookmarkOf(frame.scene);
    const finished = isFinished(frame) && away?.departure.kind !== 'solution';
    // A lesson that was played to its end is opened again at its start.
    const steps = { [id]: finished || frame.scene.lesson.goal ? 0 : step };
    mergeProgress({ done: finished ? [id] : [], last: { id, step }, steps });
  }

  if (found === null) return <NotFound />;
  if (!found) return retry && <LoadFailure retry={retry} />;
  const { lesson, chapter, number, following } = found;
  const crumb = (
    <a className="crumb" href="#/course">
      <Icon name="menu" /> <span className="crumb-chapter">{chapter.title} · </span>
      {number ? text.course.lessonNumber(number) : text.course.challenge}
    </a>
  );
  const onward = (
    <a className="button" href={following ? `#/lesson/${following.id}` : '#/lab'}>
      {text.course.continueWith(following?.title ?? text.nav.lab)}
    </a>
  );
  return (
    <>
      {retry && <LoadFailure retry={retry} />}
      <AddressedPlayer
        {...{ route, lesson, source, onFrame }}

        crumb={<SiteOnly>{crumb}</SiteOnly>}
        onward={<SiteOnly>{onward}</SiteOnly>}
      />
    </>
  );
}
