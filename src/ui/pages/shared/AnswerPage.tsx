import { useCallback, useMemo, useState, type ReactNode } from 'react';
import type { Action } from '../../../engine/action.ts';
import { isScenario } from '../../../lab/scenario-fences.ts';
import type { Language } from '../../../language.ts';
import type { Lesson } from '../../../lesson/lesson.ts';
import { isHarmless } from '../../../lesson/problems.ts';
import { readPayload, type OpenFailure } from '../../../link/link.ts';
import { LessonPlayer } from '../../panels/player/LessonPlayer.tsx';
import { awayWith, isOwnRun, type LessonScene } from '../../panels/player/scene.ts';
import type { Route } from '../../platform/address/route.ts';
import { useTitle } from '../../platform/address/title.ts';
import { loadCourse, locate } from '../../platform/content/course.ts';
import { readLessonAside } from '../../platform/content/reader.ts';
import { lazyPart, LoadFailure, useLoad } from '../../platform/kit/load.tsx';
import { Notice } from '../../platform/kit/Notice.tsx';
import { useLanguage, useWords } from '../../platform/words/language.ts';
import type { Source } from '../../stage/context.ts';
import { useSavedDetour } from '../../stage/use-saved-detour.ts';
import { BrokenLink } from './BrokenLink.tsx';
import { SharedBanner } from './SharedBanner.tsx';

const ScenarioPlayer = lazyPart(
  async () => (await import('../../panels/workbench/ScenarioPlayer.tsx')).ScenarioPlayer,
);

interface Challenge {
  readonly lesson: Lesson;
  readonly source: Source;
}

interface AttemptProps extends Challenge {
  readonly actions: readonly Action[];
}

async function challengeAt(
  [section, id = '']: readonly string[],
  language: Language,
): Promise<Challenge | OpenFailure> {
  if (section === 'lesson') {
    const lesson = await locate(await loadCourse(language), id)?.entry.load();
    return lesson ? { lesson, source: { kind: 'built-in', id } } : 'cut-off';
  }
  const source = section === 's' ? await readPayload(id) : 'cut-off';
  if (typeof source === 'string') return source;
  if (source.kind !== 'markdown') return 'damaged';
  const { lesson, problems } = await readLessonAside(source.markdown);
  // A condition that could not be read would be left out of the verdict.
  return problems.every(isHarmless) ? { lesson, source } : 'damaged';
}

/** It has no address for each step, and earns the reader no progress: the work is not theirs. */
function Attempt({ lesson, source, actions }: AttemptProps): ReactNode {
  const { otherTask } = useWords().shared;
  const bookmark = useMemo(() => ({ step: 0, away: awayWith(lesson, actions) }), [lesson, actions]);
  const [changed, setChanged] = useState<LessonScene>();
  useSavedDetour(changed, lesson.title);
  useTitle(lesson.title);
  return (
    <>
      <SharedBanner answer={!changed} />
      {bookmark.away?.departure.kind !== 'attempt' && <Notice>{otherTask}</Notice>}
      <LessonPlayer
        {...{ lesson, bookmark, source }}
        onFrame={({ scene }) =>
          setChanged(isOwnRun(scene) && scene.actions !== actions ? scene : undefined)
        }
      />
    </>
  );
}

/** `#/answer/PAYLOAD` for a scenario, and `#/answer/PAYLOAD/PAGE` for an attempt at the challenge on PAGE. */
export function AnswerPage({ route }: { route: Route }): ReactNode {
  const { failures } = useWords().shared;
  const language = useLanguage();
  const address = route.path.slice(1).join('/');
  const { value, retry } = useLoad(
    useCallback(async () => {
      const [payload = '', ...page] = address.split('/');
      const shared = await readPayload(payload);
      if (typeof shared === 'string') return shared;
      if (shared.kind === 'markdown') return isScenario(shared.markdown) ? shared : 'damaged';
      const challenge = await challengeAt(page, language);
      return typeof challenge === 'string' ? challenge : { ...challenge, actions: shared.actions };
    }, [address, language]),
  );
  if (!value) return retry && <LoadFailure retry={retry} />;
  if (typeof value === 'string') return <BrokenLink reason={failures[value]} />;
  if ('lesson' in value) return <Attempt {...value} />;
  return (
    <>
      <SharedBanner answer markdown={value.markdown} />
      <ScenarioPlayer markdown={value.markdown} answer />
    </>
  );
}
