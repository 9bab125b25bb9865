// A lesson's detours and attempts in the history.

import type { Lesson } from '../../../lesson/lesson.ts';
import type { History } from '../../platform/history/history.ts';
import { continues, latestOf, textOf, type Version } from '../../platform/history/version.ts';
import { saveDetour } from '../../stage/save-detour.ts';
import { fromStored, toStored } from '../../stage/stored-run.ts';
import { openingStep, type Away, type LessonScene } from './scene.ts';

export function awayIn(version: Version | undefined): Away | undefined {
  const departure = version?.content.kind === 'detour' ? version.content.departure : undefined;
  const run = fromStored(version?.content);
  return (
    departure &&
    run && { departure, actions: run.actions, position: run.position, whatIf: run.whatIf }
  );
}

/** A challenge that is opened where the student takes over goes on with their last attempt. */
export function attemptToResume(
  history: History,
  work: string,
  lesson: Lesson,
  step: number,
): Away | undefined {
  if (!lesson.goal || (step !== 0 && step !== openingStep(lesson))) return undefined;
  const away = awayIn(latestOf(history.store.getState().versions, work));
  return away?.departure.kind === 'attempt' ? away : undefined;
}

/** `arrived`: the visitor has only come back to this scene, as with the browser's Back button. */
export function saveAway(
  history: History,
  work: string,
  scene: LessonScene,
  arrived: boolean,
): void {
  if (!scene.departure || scene.departure.kind === 'solution') return;
  const departure = { kind: scene.departure.kind, position: scene.departure.position };
  const shown = { kind: 'detour', ...toStored(scene), title: scene.lesson.title } as const;
  const isCarriedOn = ({ work: other, content }: Version): boolean =>
    other === work && continues(content, shown) && textOf(content) !== textOf(shown);
  if (arrived && history.store.getState().versions.some(isCarriedOn)) return;
  saveDetour(history, work, scene, { title: shown.title, setup: scene.setup, departure });
}

/** After this, the challenge opens empty. The attempt stays in the history. */
export function putAttemptAside(history: History, work: string): void {
  const content = latestOf(history.store.getState().versions, work)?.content;
  if (content?.kind !== 'detour' || content.departure?.kind !== 'attempt') return;
  const blank = {
    ...content,
    transcript: '',
    position: 0,
    departure: undefined,
    whatIf: undefined,
  };
  history.save(work, blank, () => false);
}
