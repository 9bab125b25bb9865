import type { Language } from '../language.ts';
import type { LessonProblem } from '../lesson/problems.ts';
import { describeShortfall } from './describe-verdict.ts';
import { lessonProblems as en } from './en/lesson.ts';
import { say } from './wording.ts';
import { lessonProblems as zhCN } from './zh-CN/lesson.ts';

const WORDS: Record<Language, typeof en> = { en, 'zh-CN': zhCN };

/** The cause of a problem in a lesson or a transcript. The caller shows the line. */
export function describeProblem(problem: LessonProblem, language: Language): string {
  const said = say(WORDS[language], problem);
  if (problem.cause !== 'solution-fails' || !problem.why) return said;
  return `${said} ${describeShortfall(problem.why, language).replaceAll('\n', ' · ')}`;
}
