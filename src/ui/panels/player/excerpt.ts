import type { Lesson } from '../../../lesson/lesson.ts';
import { lessonRun } from '../../../lesson/run.ts';
import { positionOf } from '../../../run/scene.ts';
import type { Route } from '../../platform/address/route.ts';

/** The closing and the goal belong to the lesson's end, so they go when that is cut off. */
export function excerptOf(lesson: Lesson, { from = 0, to = Infinity }: Route['excerpt']): Lesson {
  const setup = lesson.setup.length;
  const length = positionOf({ ...lessonRun(lesson), setup }, Math.max(to, from)) - setup;
  if (length === lesson.steps.length) return lesson;
  return {
    title: lesson.title,
    opening: lesson.opening,
    ...(lesson.start && { start: lesson.start }),
    setup: lesson.setup,
    steps: lesson.steps.slice(0, length),
    closing: [],
  };
}
