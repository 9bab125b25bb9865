import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { playInNode } from '../cli/host.ts';
import { commandArities } from '../paste/arities.ts';
import { readAnyText } from '../paste/index.ts';
import { runToLesson } from '../paste/markdown.ts';
import { FIXED_START } from '../run/run.ts';
import { judgeAttempt } from './judge.ts';
import { readLesson } from './read.ts';
import { versionLine, versionNeeded } from './version.ts';

const stored = (name) =>
  readFileSync(new URL(`../../fixtures/stored/v1/${name}`, import.meta.url), 'utf8');

it('judges a goal of release 1.0 as that release did, step by step', async () => {
  const { lesson, problems } = readLesson(stored('lesson.md'));
  expect([problems, versionNeeded(lesson)]).toEqual([[], 1]);
  const solution = lesson.goal.solution.map(({ action }) => action);
  const held = [];
  for (let length = 1; length <= solution.length; length++) {
    const { conditions } = await judgeAttempt(lesson, solution.slice(0, length), playInNode);
    held.push(conditions.filter(({ status }) => status === 'met').length);
  }
  expect(held).toEqual(JSON.parse(stored('lesson-solution.json')).held);
});

it.each([
  [1, '1> PING'],
  [2, '@seed 7\n1> PING'],
  [2, '```goal\n- A\n  exec touched=no\n```\n\n```redis solution\n1> MULTI\n1> EXEC\n```'],
])('marks a pasted text with format %i where it needs that', async (version, text) => {
  const { markdown, problems } = await readAnyText(text, playInNode, commandArities());
  expect([markdown.split('\n')[0], problems]).toEqual([versionLine(version), []]);
});

it.each([
  [1, undefined],
  [2, { time: FIXED_START.time + 1 }],
])('marks a saved run with format %i where it needs that', (version, start) => {
  expect(runToLesson('T', { start, actions: [], outcomes: [] })).toContain(versionLine(version));
});
