import { startOf, type Run } from '../run/run.ts';
import type { Lesson } from './lesson.ts';

export function lessonRun(lesson: Pick<Lesson, 'start' | 'setup' | 'steps'>): Run {
  return {
    start: startOf(lesson.start),
    actions: [...lesson.setup, ...lesson.steps].map(({ action }) => action),
  };
}
