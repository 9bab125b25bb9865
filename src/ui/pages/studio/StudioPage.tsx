import { useCallback, useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import lessonSource from 'virtual:lesson-sources';
import { lessonFromRun } from '../../../export/from-run.ts';
import { handedTo } from '../../platform/address/handover.ts';
import { navigate, type Route } from '../../platform/address/route.ts';
import { LoadFailure, useLoad } from '../../platform/kit/load.tsx';
import { Notice } from '../../platform/kit/Notice.tsx';
import { useLanguage, useWords } from '../../platform/words/language.ts';
import { playInWorker } from '../../stage/engine/engine.ts';
import { ArticleEditor } from './ArticleEditor.tsx';
import { blankLesson } from './insert.ts';
import { LessonEditor } from './LessonEditor.tsx';
import { addressOf, newestFirst, openText, shelf } from './shelf.ts';
import '../../panels/layout/compact.css';
import './studio.css';

async function sandboxLesson(title: string): Promise<string | undefined> {
  const { stage } = await (await import('../sandbox/open.ts')).openSandbox();
  // After a reload the sandbox has its run, but has drawn no frame of it.
  stage.update((scene) => scene);
  const frame = await stage.settled();
  if (!frame) throw new Error('The engine did not start');
  const { start, actions, position } = frame.scene;
  if (frame.step === 0) return undefined;
  return lessonFromRun(title, { start, actions: actions.slice(0, position) }, playInWorker);
}

function Missing({ message }: { message: string }): ReactNode {
  return (
    <Notice>
      <p>{message}</p>
      <a className="button" href="#/studio">
        {useWords().studio.toStudio}
      </a>
    </Notice>
  );
}

/** Makes a draft and takes its address, so that a reload does not make another. */
function StartFrom({ lessonId }: { lessonId: string | undefined }): ReactNode {
  const language = useLanguage();
  const { missing, samples } = useWords().studio;
  const load = useCallback(
    async () =>
      (await (lessonId ? lessonSource(language, lessonId) : sandboxLesson(samples.title))) ?? null,
    [language, lessonId, samples],
  );
  const { value, retry } = useLoad(load);
  useEffect(() => {
    if (value) openText('lesson', value, 'replace');
  }, [value]);
  if (value === null) return <Missing message={lessonId ? missing.lesson : missing.run} />;
  return retry && <LoadFailure retry={retry} />;
}

function Resume({ handed }: { handed: string | undefined }): null {
  const { samples } = useWords().studio;
  const resume = useEffectEvent(() => {
    const [id] =
      newestFirst(shelf.store.getState().drafts).find(
        ([, { kind, deleted }]) => kind === 'lesson' && !deleted,
      ) ?? [];
    if (id && handed === undefined) navigate(addressOf('lesson', id), 'replace');
    else openText('lesson', handed ?? blankLesson(samples), 'replace');
  });
  useEffect(() => resume(), []);
  return null;
}

function Visit({ route }: { route: Route }): ReactNode {
  const [, place, id] = route.path;
  const { missing } = useWords().studio;
  const [kind] = useState(() => shelf.store.getState().drafts.get(id ?? '')?.kind);
  if (place === 'sandbox') return <StartFrom lessonId={undefined} />;
  if (place === 'lesson' && id) return <StartFrom lessonId={id} />;
  if (kind === 'article' || (place === 'paste' && !id)) return <ArticleEditor id={id} />;
  if (kind === 'lesson') return <LessonEditor id={id} />;
  return id ? <Missing message={missing.draft} /> : <Resume handed={handedTo(route).markdown} />;
}

/** `#/studio`, and under it `draft/ID`, `paste`, `paste/ID`, `lesson/ID` and `sandbox`. */
export function StudioPage({ route }: { route: Route }): ReactNode {
  // A desk records its own address, so even the same path may mean another draft.
  const [visit, setVisit] = useState({ route, count: 0 });
  if (visit.route !== route) setVisit({ route, count: visit.count + 1 });
  return <Visit key={visit.count} route={visit.route} />;
}
