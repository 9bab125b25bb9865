// Apart from describe.ts, so that a lesson's page does not load the lab's words.

import type { Size } from '../lab/definition.ts';
import type { ProgramFailure, Warning } from '../lab/errors.ts';
import { isLabProblem, type ScenarioProblem } from '../lab/scenario-problems.ts';
import type { Language } from '../language.ts';
import { joinArguments } from '../transcript/quote.ts';
import { describeProblem } from './describe-lesson.ts';
import * as en from './en/lab.ts';
import { say } from './wording.ts';
import * as zhCN from './zh-CN/lab.ts';

const WORDS: Record<Language, typeof en> = { en, 'zh-CN': zhCN };

/** The message alone: the page shows the author and the line beside it. */
export function describeProgramError(error: ProgramFailure, language: Language): string {
  return say(WORDS[language].programFailures, error);
}

export function describeWarning(warning: Warning, language: Language): string {
  return say(WORDS[language].warnings, warning);
}

/** Such as "3 clients, after SET stock 2". */
export function describeSize({ clients, faults, setup }: Size, language: Language): string {
  const commands = setup.flatMap(({ action }) =>
    action.kind === 'command' ? [joinArguments(action.argv)] : [],
  );
  return WORDS[language].sizeText(clients, faults, commands);
}

/** The cause in words. The caller shows the line. */
export function describeScenarioProblem(problem: ScenarioProblem, language: Language): string {
  return isLabProblem(problem)
    ? say(WORDS[language].labProblems, problem)
    : describeProblem(problem, language);
}
