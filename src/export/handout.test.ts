import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { lessonFiles } from '../../tooling/lessons-files.ts';
import { readScenario } from '../lab/scenario.ts';
import { LANGUAGES } from '../language.ts';
import { readLesson } from '../lesson/read.ts';
import { hasSolution, withoutSolution } from './handout.ts';

/** Lines move when others go. */
const content = (value) =>
  JSON.parse(JSON.stringify(value, (key, each) => (key === 'line' ? undefined : each)));

describe.each(LANGUAGES)('a handout in %s', (language) => {
  const challenges = lessonFiles(language).filter(({ lesson }) => lesson.goal);
  test.each(challenges)('of $id keeps all but the solution and the closing', (file) => {
    const { lesson, problems } = readLesson(withoutSolution(file.markdown));
    expect(problems).toEqual([]);
    expect(content(lesson)).toEqual(
      content({ ...file.lesson, closing: [], goal: { ...file.lesson.goal, solution: [] } }),
    );
  });

  test.each(readdirSync(`scenarios/${language}`))('of %s does so too', (name) => {
    const markdown = readFileSync(`scenarios/${language}/${name}`, 'utf8');
    const { scenario, problems } = readScenario(withoutSolution(markdown));
    expect(problems).toEqual([]);
    expect(content(scenario)).toEqual(
      content({ ...readScenario(markdown).scenario, closing: [], solution: [] }),
    );
  });
});

test('nothing of the answer is left, wherever and however it was written', () => {
  const markdown = [
    '\ufeff<!-- multi-exec lesson 1 -->',
    '# Mine',
    '<!-- note to self:\nSECRET --> Count to one.',
    '~~~goal\n- One\n  value n 1\n~~~',
    '## The SECRET',
    '````Redis  Solution\n1> INCR SECRET\n````',
    '```hint\nThink.\n```',
    'It was SECRET.\n```java\njedis.incr("SECRET");\n```',
  ]
    .join('\n\n')
    .replaceAll('\n', '\r\n');
  const handout = withoutSolution(markdown);
  expect([hasSolution(markdown), hasSolution(handout)]).toEqual([true, false]);
  expect(handout).not.toContain('SECRET');
  expect(handout).toMatch(/^<!-- multi-exec lesson 2 -->[^]*Count to one[^]*value n 1[^]*Think/);
});
