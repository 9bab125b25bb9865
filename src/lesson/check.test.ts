import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { playInNode } from '../cli/host.ts';
import { LANGUAGES } from '../language.ts';
import { describeProblem } from '../messages/describe-lesson.ts';
import { checkLesson } from './check.ts';
import { mendReply } from './mend.ts';
import { readLesson } from './read.ts';

const file = (...fences) => `# Title\n${fences.map((text) => `\`\`\`${text}\n\`\`\`\n`).join('')}`;

async function check(markdown) {
  const { lesson, problems } = readLesson(markdown);
  expect(problems).toEqual([]);
  const found = await checkLesson(lesson, playInNode);
  for (const problem of found) {
    for (const language of LANGUAGES)
      expect(describeProblem(problem, language)).not.toContain('undefined');
  }
  return found;
}

it('reports a wrong reply with its line and both texts', async () => {
  expect(await check(file('redis setup\n1> SET a 1', 'redis\n1> INCR a\n(integer) 1'))).toEqual([
    { line: 7, cause: 'wrong-reply', written: '(integer) 1', actual: '(integer) 2' },
  ]);
});

it('mends wrong, early and late replies, keeping comments and line endings', async () => {
  const crlf = (text) => file(text).replaceAll('\n', '\r\n');
  let markdown = crlf('redis\n2> BLPOP q 0\n(nil)\n1> RPUSH q a\n1) OK\n# why\n2) OK\n2< (nil)');
  for (const problem of (await check(markdown)).reverse()) markdown = mendReply(markdown, problem);
  expect(markdown).toBe(
    crlf('redis\n2> BLPOP q 0\n1> RPUSH q a\n(integer) 1\n# why\n2<\n1) "q"\n2) "a"'),
  );
  expect(await check(markdown)).toEqual([]);
});

it.each([
  ['refused', 'redis\n1> BLPOP q 0\n1> PING'],
  ['no-right-option', 'predict\nWhat?\n- OK\n> No\n- (nil)\n> No', 'redis\n1> PING'],
  ['several-right-options', 'predict\nWhat?\n- PONG\n- P…', 'redis\n1> PING'],
  ['no-correction', 'predict\nWhat?\n- PONG\n- OK', 'redis\n1> PING'],
  ['solution-fails', 'goal\n- A\nvalue a 1', 'redis solution\n1> SET a 2'],
  ['goal-already-met', 'goal\n- A\nmissing a', 'redis solution\n1> PING'],
  ['goal-already-met', 'goal\n- A\nnever exec'],
  ['case-fails-to-start', 'goal\n- A\npasses', 'cases\n- C\ngiven SETT a 1\nexpect error'],
  [
    'solution-fails',
    'goal\n- A\npasses',
    'cases\n- C\nexpect error',
    'redis solution\n1> EVAL "return 1" 0',
  ],
])('reports %s', async (cause, ...fences) => {
  expect(await check(file(...fences))).toMatchObject([{ cause }]);
});

it('passes the whole examples in docs/lesson-format.md', async () => {
  const manual = readFileSync(new URL('../../docs/lesson-format.md', import.meta.url), 'utf8');
  const examples = [...manual.matchAll(/^````markdown\n(.*?)^````$/gms)].map(([, text]) => text);
  const whole = examples.filter((text) => /^# /m.test(text));
  expect(whole).toHaveLength(3);
  for (const example of whole) expect(await check(example)).toEqual([]);
});
