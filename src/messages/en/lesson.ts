import {
  LESSON_VERSION,
  MAX_CASE_LINES,
  MAX_FACTS,
  MAX_LESSON_MB,
  MAX_OPTIONS,
  MAX_VARIANTS,
} from '../../lesson/limits.ts';
import type { LessonProblem } from '../../lesson/problems.ts';
import { versionLine } from '../../lesson/version.ts';
import { MAX_ACTIONS } from '../../run/run.ts';
import { quoteBriefly, type Wording } from '../wording.ts';
import { refusalText } from './refusal.ts';
import { transcriptProblems } from './transcript.ts';

export const lessonProblems: Wording<LessonProblem> = {
  ...transcriptProblems,
  'too-large': () => `A lesson can be at most ${MAX_LESSON_MB} MB. Split this one.`,
  'too-many-actions': () =>
    `A lesson can have at most ${MAX_ACTIONS.toLocaleString('en')} actions. Split this one.`,
  'newer-version': ({ version }) =>
    `This lesson is in format ${version}, and this release reads up to format ${LESSON_VERSION}. Open it in a newer multi-exec.`,
  'no-title': () => 'The lesson has no title. Start it with a heading, as in "# My lesson".',
  'prose-too-complex': () =>
    'This passage is too long or too deeply nested to format, so it is shown as plain text. Break it up.',
  'fence-not-closed': () => 'This code fence is never closed.',
  'fence-nested': () =>
    'This fence is inside a list or quote, where it does nothing. Move it to the left margin.',
  'fence-order': () =>
    'This fence is out of order. The set-up comes first, then the steps, then the goal.',
  'unknown-fence': ({ found }) =>
    `"${found}" is not a kind of fence. Use "redis", "redis setup" or "redis solution".`,
  'fence-repeated': ({ found }) => `A challenge has only one "${found}" fence.`,
  'crowd-id': () => 'A crowd fence holds one scenario ID, such as watch-retry.',
  'prediction-shape': () =>
    `A prediction needs a question, then 2 to ${MAX_OPTIONS} options that each start with "- ".`,
  'prediction-alone': () =>
    'A prediction must be followed by a redis fence that starts with a command.',
  'goal-shape': () =>
    `A goal is a list of "- label" lines, each with its facts on the lines below (at most ${MAX_FACTS} in all).`,
  'unknown-fact': ({ found, known }) => `"${found}" is not a fact. Use one of ${known}.`,
  'fact-usage': ({ usage }) => `Write this fact as: ${usage}`,
  'fact-link': () =>
    'A goal\'s first fact has no "and", "then", "also", "unless" or "finally". A second fact under one label needs one of them, other than "also".',
  'challenge-incomplete': () =>
    'A challenge needs a goal fence. Its "redis solution" fence may be left out, but not left empty.',
  'older-version': ({ needed }) =>
    `This lesson uses format ${needed}. Change this line to ${versionLine(needed)}, or an older multi-exec will misread it.`,
  'fact-not-state': ({ link }) =>
    `"${link}" takes only facts about what a key holds: value, missing, above, below or expiring.`,
  'fact-not-reversible': ({ found }) => `"${found}" cannot follow "not", "unless" or "never".`,
  'cases-shape': () =>
    `A cases fence is a list of "- label" lines, each with at least one "expect" line below it (at most ${MAX_CASE_LINES} lines in all).`,
  'case-line': ({ found }) =>
    `A line of a case starts with for, given, call or expect, not "${found}".`,
  'case-usage': ({ usage }) => `Write this line as in: ${usage}`,
  'case-variable': ({ found }) =>
    `${found} has no value. Give it one on a "for" line above, in the same case.`,
  'case-fact': ({ known }) =>
    `A case can expect what a key holds, or one of ${known}, with no "client=".`,
  'too-many-cases': () =>
    `These cases make more than ${MAX_VARIANTS} runs of a script. Give their variables fewer values.`,
  'cases-unused': () =>
    'No condition uses these cases. Add "and passes" under a "script" fact of the goal.',
  'cases-missing': () => 'The goal has a "passes" fact, but there is no cases fence to pass.',
  'case-fails-to-start': ({ command, actual }) =>
    `This case cannot be set up: ${quoteBriefly(command)} ${actual ? `answers ${quoteBriefly(actual)}` : 'waits for ever'}.`,
  'goal-already-met': () => 'The goal is met before the student does anything.',
  'solution-fails': ({ label }) => `The solution does not meet the condition "${label}".`,
  refused: ({ refusal }) => refusalText(refusal),
  'wrong-reply': ({ written, actual }) =>
    `The text says ${quoteBriefly(written)}, but Redis ${actual ? `answers ${quoteBriefly(actual)}` : 'sends no such reply here'}.`,
  'no-right-option': ({ actual }) =>
    `No option is right: ${actual ? `Redis answers ${quoteBriefly(actual)}` : 'the command gets no reply at this step'}.`,
  'several-right-options': ({ actual }) =>
    `More than one option matches the reply ${quoteBriefly(actual)}.`,
  'no-correction': ({ option }) =>
    `The wrong option ${quoteBriefly(option)} needs a "> correction" line under it.`,
};
