import { isIdle, MAX_ACTIONS } from '../run/run.ts';
import { TranscriptReader } from '../transcript/read.ts';
import type { WrittenAction } from '../transcript/transcript.ts';
import { splitSections, type Section } from './fences.ts';
import type {
  Block,
  Case,
  CodeBlock,
  Goal,
  Lesson,
  LessonStep,
  Prediction,
  Prose,
} from './lesson.ts';
import { isTooLarge, LESSON_VERSION } from './limits.ts';
import { readParts, type Part, type Role } from './parts.ts';
import { plainText } from './plain-text.ts';
import type { LessonProblem } from './problems.ts';
import { ProseReader } from './prose.ts';
import { readCases } from './read-cases.ts';
import { readConditions } from './read-goal.ts';
import { readPrediction } from './read-prediction.ts';
import { versionNeeded } from './version.ts';

export type { LessonProblem };

export interface ReadLesson {
  lesson: Lesson;
  problems: LessonProblem[];
}

function refuse(problem: LessonProblem): ReadLesson {
  return {
    lesson: { title: '', opening: [], setup: [], steps: [], closing: [] },
    problems: [problem],
  };
}

function statedVersions(sections: readonly Section[]): { line: number; version: string }[] {
  return sections.flatMap((section) => {
    if (section.type !== 'comment') return [];
    const version = /^multi-exec\s+lesson\s+(\d[\d.]{0,9})/i.exec(section.text.trim())?.[1];
    return version ? [{ line: section.line, version }] : [];
  });
}

function isKnownVersion(version: number): boolean {
  return Number.isInteger(version) && version >= 1 && version <= LESSON_VERSION;
}

/** Gives each piece of prose its place, by the fences around it. */
class LessonBuilder {
  private readonly problems: LessonProblem[];
  private readonly prose: ProseReader;
  private readonly transcript = new TranscriptReader();
  private readonly setup: WrittenAction[] = [];
  private readonly steps: LessonStep[] = [];
  private readonly hints: Prose[] = [];
  private title: string | undefined;
  private opening: Block[] | undefined;
  /** The latest narration, which also takes the prose that leads up to a goal. */
  private narration: Block[] | undefined;
  private unplaced: Block[] = [];
  private prediction: Prediction | undefined;
  private conditions: Goal['conditions'] | undefined;
  private cases: { line: number; list: Case[] } | undefined;
  private solution: WrittenAction[] | undefined;
  private challengeLine: number | undefined;

  constructor(prose: ProseReader, problems: LessonProblem[]) {
    this.prose = prose;
    this.problems = problems;
  }

  add(part: Part): void {
    if (part.type === 'fence') this.addFence(part.role, part.fence);
    else if (part.type === 'heading' && this.title === undefined)
      this.title = plainText(part.content);
    else if (part.type !== 'rule') this.unplaced.push(part);
    else if (!this.opening) this.opening = this.takeProse();
  }

  finish(): Lesson {
    const { problems } = this;
    if (!this.title) problems.push({ line: 1, cause: 'no-title' });
    this.dropPrediction();
    const goal = this.finishGoal();
    for (const problem of this.transcript.finish()) problems.push(problem);
    return {
      title: this.title ?? '',
      opening: this.opening ?? this.takeProse(),
      ...(this.transcript.start && { start: this.transcript.start }),
      setup: this.setup,
      steps: this.steps,
      closing: this.takeProse(),
      ...(goal && { goal }),
    };
  }

  private finishGoal(): Goal | undefined {
    const { problems, conditions, cases, hints, solution, challengeLine: line } = this;
    if (!line) return undefined;
    if (!conditions || solution?.length === 0)
      problems.push({ line, cause: 'challenge-incomplete' });
    if (!conditions?.length) return undefined;
    const isTried = conditions.some(({ test }) =>
      test.moments.flat().some(({ is }) => is === 'passes'),
    );
    if (cases && !isTried) problems.push({ line: cases.line, cause: 'cases-unused' });
    if (isTried && !cases) problems.push({ line, cause: 'cases-missing' });
    // Without its cases, a goal would be won too easily.
    if (cases ? !isTried || cases.list.length === 0 : isTried) return undefined;
    return {
      line,
      conditions,
      ...(cases && { cases: cases.list }),
      hints,
      solution: solution ?? [],
    };
  }

  private takeProse(): Block[] {
    return this.unplaced.splice(0);
  }

  private dropPrediction(): void {
    if (this.prediction)
      this.problems.push({ line: this.prediction.line, cause: 'prediction-alone' });
    this.prediction = undefined;
  }

  private addFence(role: Role, fence: CodeBlock): void {
    const line = fence.line - 1;
    const isLate = this.challengeLine !== undefined || (role === 'setup' && this.steps.length > 0);
    if (isLate && (role === 'setup' || role === 'steps'))
      this.problems.push({ line, cause: 'fence-order' });
    if (role === 'setup') {
      this.opening ??= this.takeProse();
      for (const action of this.transcript.read(fence.text, fence.line)) this.setup.push(action);
    } else if (role === 'steps') {
      this.addSteps(this.transcript.read(fence.text, fence.line));
    } else if (role === 'predict') {
      this.dropPrediction();
      this.prediction = readPrediction(fence, this.prose, this.problems);
    } else {
      this.addToChallenge(role, fence);
    }
  }

  private addSteps(actions: readonly WrittenAction[]): void {
    const first = actions.find(({ action }) => !isIdle(action));
    for (const action of actions)
      this.steps.push(action === first ? this.introduce(action) : action);
  }

  private introduce(step: WrittenAction): LessonStep {
    const narration = this.takeProse();
    this.opening ??= [...narration];
    if (narration.length > 0) this.narration = narration;
    if (step.action.kind !== 'command') this.dropPrediction();
    const { prediction } = this;
    this.prediction = undefined;
    return {
      ...step,
      ...(narration.length > 0 && { narration }),
      ...(prediction && { prediction }),
    };
  }

  private addToChallenge(role: 'goal' | 'cases' | 'hint' | 'solution', fence: CodeBlock): void {
    const line = fence.line - 1;
    this.challengeLine ??= line;
    this.opening ??= [];
    for (const block of this.takeProse()) (this.narration ?? this.opening).push(block);
    if (role === 'hint') {
      const blocks = this.prose.prepare({
        type: 'passage',
        lines: fence.text.split('\n'),
        line: fence.line,
      })();
      this.hints.push(blocks.filter((block) => block.type !== 'rule'));
    } else if ({ goal: this.conditions, cases: this.cases, solution: this.solution }[role]) {
      this.problems.push({ line, cause: 'fence-repeated', found: fence.info });
    } else if (role === 'goal') {
      this.conditions = readConditions(fence, this.prose, this.problems);
    } else if (role === 'cases') {
      this.cases = { line, list: readCases(fence, this.prose, this.problems) };
    } else {
      this.solution = this.transcript.read(fence.text, fence.line);
    }
  }
}

/** Never throws. With problems it gives what it could read, or an empty lesson if it refuses the file. */
export function readLesson(markdown: string): ReadLesson {
  if (isTooLarge(markdown)) return refuse({ line: 1, cause: 'too-large' });
  const problems: LessonProblem[] = [];
  const sections = splitSections(markdown, problems);
  const stated = statedVersions(sections);
  const newer = stated.find(({ version }) => !isKnownVersion(Number(version)));
  if (newer) return refuse({ ...newer, cause: 'newer-version' });

  const version = stated.reduce((most, each) => Math.max(most, Number(each.version)), 1);
  const prose = new ProseReader(problems);
  const builder = new LessonBuilder(prose, problems);
  for (const part of readParts(sections, version, prose, problems)) builder.add(part);
  const lesson = builder.finish();
  const needed = versionNeeded(lesson);
  // Release 1.0 would take what it does not know for mistakes, and not ask for a newer release.
  if (stated[0] && version < needed)
    problems.push({ line: stated[0].line, cause: 'older-version', needed });

  const all = [...lesson.setup, ...lesson.steps, ...(lesson.goal?.solution ?? [])];
  const extra = all.filter(({ action }) => !isIdle(action))[MAX_ACTIONS];
  if (extra) return refuse({ line: extra.line, cause: 'too-many-actions' });
  return { lesson, problems: problems.sort((a, b) => a.line - b.line) };
}
