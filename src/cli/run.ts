// What `run` makes of its input: a text to check, or an answer to judge.

import { isScenario } from '../lab/scenario.ts';
import type { Language } from '../language.ts';
import { CLI_WORDS } from '../messages/describe-cli.ts';
import { checkText, readText } from './check-text.ts';
import { CliError, EXIT } from './failure.ts';
import { gradeAttempt } from './grade.ts';
import { comment, print } from './output.ts';
import { scenarioIn, searchScenario } from './race.ts';
import { readSource, type NamedText } from './source.ts';

/** An author's scenario has its solution checked. Otherwise its programs are somebody's answer. */
async function runScenario(
  source: NamedText,
  task: NamedText,
  language: Language,
): Promise<number> {
  const own = scenarioIn(source, language);
  const scenario = task === source ? own : scenarioIn(task, language);
  if (!own || !scenario) return EXIT.badInput;
  const { race: words } = CLI_WORDS[language];
  const isAnswer = source.answer || task !== source || own.solution.length === 0;
  await print([comment((isAnswer ? words.ofPrograms : words.ofSolution)(scenario.title))]);
  return searchScenario(
    { ...scenario, programs: isAnswer ? own.programs : own.solution },
    language,
  );
}

/** `against` names the task that the input answers, in place of any that it carries. Gives the exit code. */
export async function run(
  argument: string,
  against: string | undefined,
  language: Language,
): Promise<number> {
  const source = await readSource(argument, language);
  const task = against ? await readSource(against, language, ['lesson', 'lab']) : source;
  if (isScenario(task.text)) return runScenario(source, task, language);
  if (isScenario(source.text))
    throw new CliError({ cause: 'other-challenge', subject: source.name });

  const reading = await readText(task);
  if (!reading.readable) return checkText(task.name, reading, language);
  const { lesson } = reading;
  const { goal } = lesson;
  if (!goal && (against ?? source.attempt))
    throw new CliError({ cause: 'no-goal', subject: task.name });
  // A challenge that comes back as it was handed out must not pass for a solved one.
  const isHandedOut = source.linked && goal?.solution.length === 0;
  if (!goal || !(against ?? (source.answer || isHandedOut)))
    return checkText(source.name, reading, language);

  const own = source.attempt ? undefined : task === source ? reading : await readText(source);
  if (own && !own.readable) return checkText(source.name, own, language);
  return gradeAttempt(
    source.name,
    { ...lesson, goal },
    source.attempt ?? own?.run.actions ?? [],
    language,
  );
}
