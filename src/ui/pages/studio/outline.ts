import { splitSections } from '../../../lesson/fences.ts';
import type { Lesson } from '../../../lesson/lesson.ts';
import { isIdle } from '../../../run/run.ts';

/** From its opening line to its closing line. */
export interface FenceRange {
  readonly info: string;
  readonly from: number;
  readonly to: number;
}

export interface Outline {
  readonly fences: readonly FenceRange[];
  /** From each of these lines on, the stage shows that step. */
  readonly stops: readonly { readonly line: number; readonly step: number }[];
}

/** Prose belongs to the step that it narrates, and a prediction to the step after which it is asked. */
export function outlineOf(markdown: string, lesson: Lesson): Outline {
  const stepLines = lesson.steps.filter(({ action }) => !isIdle(action)).map(({ line }) => line);
  const fences: FenceRange[] = [];
  const stops: { line: number; step: number }[] = [];
  let done = 0;
  let pastOpening = false;
  const lookAhead = (line: number): void => {
    pastOpening = true;
    stops.push({ line, step: Math.min(done + 1, stepLines.length) });
  };
  for (const section of splitSections(markdown, [])) {
    if (section.type === 'passage' && !pastOpening) {
      const { lines } = section;
      const rule = lines.findIndex((text, at) => /^ {0,3}-{3,}\s*$/.test(text) && !lines[at - 1]);
      if (rule >= 0) lookAhead(section.line + rule + 1);
    }
    if (section.type !== 'code') continue;
    const info = section.info.toLowerCase();
    const from = section.line - 1;
    const to = section.line + (section.text ? section.text.split('\n').length : 0);
    fences.push({ info, from, to });
    if (info === 'predict') stops.push({ line: from, step: done });
    if (info === 'redis') {
      lookAhead(from);
      for (let line = stepLines[done]; line && line < to; line = stepLines[done])
        stops.push({ line, step: ++done });
    }
    if (['predict', 'redis', 'redis setup'].includes(info)) lookAhead(to + 1);
  }
  return { fences, stops };
}

export function stepAtLine({ stops }: Outline, line: number): number {
  return stops.findLast((stop) => stop.line <= line)?.step ?? 0;
}
