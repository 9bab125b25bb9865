import { useCallback, useMemo, type ReactNode } from 'react';
import { checkLesson } from '../../../lesson/check.ts';
import { isRefusal, type LessonProblem } from '../../../lesson/problems.ts';
import type { SharedMarkdown } from '../../../link/link.ts';
import { describeProblem } from '../../../messages/describe-lesson.ts';
import type { Route } from '../../platform/address/route.ts';
import { isLong } from '../../platform/content/long-text.ts';
import { readLessonAside, type Read } from '../../platform/content/reader.ts';
import { LoadFailure, useLoad } from '../../platform/kit/load.tsx';
import { ReadingPage } from '../../platform/kit/ReadingPage.tsx';
import { useLanguage, useWords } from '../../platform/words/language.ts';
import { replayInWorker } from '../../stage/engine/engine.ts';
import { BrokenLink } from './BrokenLink.tsx';
import { SharedBanner } from './SharedBanner.tsx';
import { SharedPlayer } from './SharedPlayer.tsx';

const MAX_PROBLEMS_SHOWN = 20;

function Problems({ problems }: { problems: readonly LessonProblem[] }): ReactNode {
  const language = useLanguage();
  const text = useWords().shared;
  const hidden = problems.length - MAX_PROBLEMS_SHOWN;
  return (
    <details className="shared-problems">
      <summary>{text.problems(problems.length)}</summary>
      <ul tabIndex={0}>
        {problems.slice(0, MAX_PROBLEMS_SHOWN).map((problem, index) => (
          <li key={index}>
            <b>{text.line(problem.line)}</b>
            {describeProblem(problem, language)}
          </li>
        ))}
        {hidden > 0 && <li>{text.more(hidden)}</li>}
      </ul>
    </details>
  );
}

interface SharedLessonProps {
  shared: SharedMarkdown;
  route: Route;
}

function ReadLesson({ shared, route, read }: SharedLessonProps & { read: Read }): ReactNode {
  const language = useLanguage();
  const { untitled } = useWords().shared;
  const lesson = useMemo(
    () => ({ ...read.lesson, title: read.lesson.title || untitled }),
    [read, untitled],
  );
  const { value: contradicted = [] } = useLoad(
    useCallback(() => checkLesson(read.lesson, replayInWorker), [read]),
  );
  const refusal = read.problems.find(isRefusal);
  if (refusal) return <BrokenLink reason={describeProblem(refusal, language)} />;
  const problems = [...read.problems, ...contradicted].sort((a, b) => a.line - b.line);
  return (
    <>
      <SharedBanner markdown={shared.markdown} />
      {problems.length > 0 && <Problems problems={problems} />}
      <SharedPlayer {...{ route, lesson }} step={shared.step} source={shared} />
    </>
  );
}

export function SharedLesson({ shared, route }: SharedLessonProps): ReactNode {
  const { markdown } = shared;
  const { value: read, retry } = useLoad(useCallback(() => readLessonAside(markdown), [markdown]));
  if (retry) return <LoadFailure retry={retry} />;
  return read ? <ReadLesson {...{ shared, route, read }} /> : isLong(markdown) && <ReadingPage />;
}
