import type { Lesson } from '../../../lesson/lesson.ts';
import { lessonRun } from '../../../lesson/run.ts';
import { positionOf } from '../../../run/scene.ts';
import { EMBEDDED } from '../../platform/address/route.ts';

function stepParameter(name: string): number | undefined {
  const value = new URLSearchParams(location.search).get(name) ?? '';
  return EMBEDDED && /^\d+$/.test(value) ? Number(value) : undefined;
}

/** An embed opens with step `from` on screen, and ends at step `to`. */
export const EXCERPT = { from: stepParameter('from'), to: stepParameter('to') };

/** The closing and the goal belong to the lesson's end, so they go when that is cut off. */
export function excerptOf(lesson: Lesson): Lesson {
  const setup = lesson.setup.length;
  const length =
    positionOf(
      { ...lessonRun(lesson), setup },
      Math.max(EXCERPT.to ?? Infinity, EXCERPT.from ?? 0),
    ) - setup;
  if (length === lesson.steps.length) return lesson;
  return {
    title: lesson.title,
    opening: lesson.opening,
    setup: lesson.setup,
    steps: lesson.steps.slice(0, length),
    closing: [],
  };
}
