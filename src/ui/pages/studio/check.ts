import type { Action } from '../../../engine/action.ts';
import type { Outcome } from '../../../engine/events.ts';
import {
  isScenario,
  readScenario,
  type Scenario,
  type ScenarioProblem,
} from '../../../lab/scenario.ts';
import { checkLesson } from '../../../lesson/check.ts';
import type { Lesson } from '../../../lesson/lesson.ts';
import { mendReply } from '../../../lesson/mend.ts';
import type { WrongReply } from '../../../lesson/problems.ts';
import type { Player } from '../../../run/run.ts';
import type { WrittenAction } from '../../../transcript/transcript.ts';
import { readLessonAside } from '../../platform/content/reader.ts';
import { outlineOf, type Outline } from './outline.ts';

export interface Checked {
  readonly markdown: string;
  readonly lesson: Lesson;
  readonly scenario: Scenario | undefined;
  readonly problems: readonly ScenarioProblem[];
  /** Of the set-up, then the steps, then the solution. */
  readonly outcomes: readonly Outcome[];
  readonly outline: Outline;
}

/**
 * Checks one draft again and again. An action that an edit left alone stays the same object, so the
 * engine replays nothing after an edit to prose, and waits only once for a script that hangs.
 */
export function createChecker(player: Player): (markdown: string) => Promise<Checked> {
  let last: { actions: readonly Action[]; outcomes: readonly Outcome[] } | undefined;

  function withKnownActions(lesson: Lesson): Lesson {
    let at = 0;
    const reuse = <Written extends WrittenAction>(written: Written): Written => {
      const action = last?.actions[at++];
      const same = JSON.stringify(action) === JSON.stringify(written.action);
      return same ? { ...written, action } : written;
    };
    const { setup, steps, goal } = lesson;
    return {
      ...lesson,
      setup: setup.map(reuse),
      steps: steps.map(reuse),
      ...(goal && { goal: { ...goal, solution: goal.solution.map(reuse) } }),
    };
  }

  return async (markdown) => {
    const read = await readLessonAside(markdown);
    const lab = isScenario(markdown) ? readScenario(markdown) : undefined;
    const lesson = withKnownActions(read.lesson);
    let outcomes: readonly Outcome[] = [];
    const contradicted = await checkLesson(
      lesson,
      async ({ start, actions }) => {
        const known = last;
        const same =
          known?.actions.length === actions.length &&
          actions.every((action, at) => action === known.actions[at]);
        outcomes = same ? known.outcomes : await player({ start, actions });
        last = { actions, outcomes };
        return outcomes;
      },
      player,
    );
    return {
      markdown,
      lesson,
      scenario: lab?.scenario,
      problems: [...(lab ?? read).problems, ...contradicted].sort((a, b) => a.line - b.line),
      outcomes,
      outline: outlineOf(markdown, lesson),
    };
  };
}

/** `wrong` is in the order of its lines. Each is mended in its own stretch, to pass over the text once. */
export function mendReplies(markdown: string, wrong: readonly WrongReply[]): string {
  const lines = markdown.split('\n');
  const mended = wrong.flatMap((problem, index) => {
    const end = (wrong[index + 1]?.line ?? Infinity) - 1;
    const stretch = lines.slice(problem.line - 1, end);
    const text = mendReply(stretch.join('\n'), { ...problem, line: 1 });
    return text === '' ? [] : [text];
  });
  return [...lines.slice(0, (wrong[0]?.line ?? Infinity) - 1), ...mended].join('\n');
}
