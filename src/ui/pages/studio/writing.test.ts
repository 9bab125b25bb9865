import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { playInNode } from '../../../cli/host.ts';
import { lessonFromRun } from '../../../export/from-run.ts';
import { nameOf } from '../../../export/name.ts';
import { LANGUAGES } from '../../../language.ts';
import { FIXED_START } from '../../../run/run.ts';
import { words as english } from '../../platform/words/en/later.ts';
import { createChecker, mendReplies } from './check.ts';
import { blankLesson, insertGoal, insertPrediction, insertStep } from './insert.ts';
import { stepAtLine } from './outline.ts';

const check = (markdown) => createChecker(playInNode)(markdown);
const lesson = (...lines) => `# T\n\n${lines.join('\n').replaceAll('~~~', '```')}\n`;

test('the cursor shows the step that its line belongs to', async () => {
  const lines = [
    [0, 'Opening'],
    [0, ''],
    [0, '---'],
    [1, 'First narration'],
    [1, '~~~redis'],
    [1, '1> MULTI'],
    [1, 'OK'],
    [2, '1> PING'],
    [2, '~~~'],
    [2, '~~~predict'],
    [2, 'What?'],
    [2, '~~~'],
    [3, 'Second narration'],
    [3, '~~~redis'],
    [3, '1> EXEC'],
    [3, '~~~'],
    [3, 'Closing'],
  ];
  const { outline } = await check(lesson(...lines.map(([, text]) => text)));
  expect(lines.map((_, at) => stepAtLine(outline, at + 3))).toEqual(lines.map(([step]) => step));
});

test('all wrong replies are mended at once, whatever their lengths', async () => {
  const steps = (a, b, c) =>
    lesson('~~~redis', '1> MGET a b', ...a, '1> GET a', ...b, '1> BLPOP q 0', ...c, '~~~');
  const wrong = await check(steps(['OK'], ['1) "x"', '2) "y"'], ['OK']));
  expect(mendReplies(wrong.markdown, wrong.problems)).toBe(
    steps(['1) (nil)', '2) (nil)'], ['(nil)'], []),
  );
});

test('an edit to prose does not play the lesson again', async () => {
  const player = vi.fn(playInNode);
  const checker = createChecker(player);
  await checker(lesson('One', '~~~redis', '1> PING', '~~~'));
  await checker(lesson('Two', '', '~~~redis', '1> PING', '~~~'));
  expect(player).toHaveBeenCalledTimes(1);
  const { problems } = await checker(lesson('~~~redis', '1> GET a', 'PONG', '~~~'));
  expect(problems).toMatchObject([{ cause: 'wrong-reply', actual: '(nil)' }]);
});

describe.each(LANGUAGES)('inserting in %s', async (language) => {
  const { samples } = (await import(`../../platform/words/${language}/later.ts`)).words.studio;

  test('builds a sound challenge from the blank lesson, and selects what to write over', async () => {
    let checked = await check(blankLesson(samples));
    for (const insert of [insertStep, insertPrediction, insertGoal, insertStep]) {
      const { markdown, selection } = insert(checked, 1, samples);
      expect(markdown.slice(...selection)).toMatch(/^[^`\n]+[.。]$/);
      checked = await check(markdown);
      expect(checked.problems).toEqual([]);
    }
    expect(checked.lesson.steps).toHaveLength(3);
    expect(checked.lesson.goal).toBeDefined();
  });
});

test('a prediction can be inserted at every command of a chapter', async () => {
  const folder = new URL('../../../../lessons/en/02-errors/', import.meta.url);
  for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\d-[^/\\]*\.md$/.test(name),
  )) {
    const checked = await check(readFileSync(new URL(file, folder), 'utf8'));
    for (const [at, { action, line, prediction }] of checked.lesson.steps.entries()) {
      if (action.kind !== 'command' || prediction || !checked.lesson.steps[at].reply) continue;
      const after = await check(insertPrediction(checked, line, english.studio.samples).markdown);
      expect(after.problems, `${file}:${line}`).toEqual([]);
      expect(after.lesson.steps[at].prediction).toBeDefined();
    }
  }
});

test('a goal is solved by a client that is not inside MULTI', async () => {
  const checked = await check(lesson('~~~redis', '1> MULTI', '~~~'));
  expect((await check(insertGoal(checked, 1, english.studio.samples).markdown)).problems).toEqual(
    [],
  );
});

describe('a run from the sandbox', () => {
  const send = (text) => ({ kind: 'command', client: 1, argv: text.split(' ') });
  const idle = (ms) => ({ kind: 'wait', ms, idle: true });

  test('loses the pauses that change nothing', async () => {
    const run = [idle(900), send('SET a 1'), idle(5000), send('GET a'), idle(70)];
    expect(await lessonFromRun('T', { start: FIXED_START, actions: run }, playInNode)).toContain(
      'redis\n1> SET a 1\nOK\n1> GET a\n"1"\n```',
    );
  });

  test('keeps the pauses that a reply depends on', async () => {
    const markdown = await lessonFromRun(
      'T',
      { start: FIXED_START, actions: [send('SET a 1 EX 9'), idle(5000), send('TTL a')] },
      playInNode,
    );
    expect(markdown).toContain('@idle 5000\n1> TTL a\n(integer) 4');
    expect((await check(markdown)).problems).toEqual([]);
  });
});

test('a draft is named by its heading, not by a comment in its code', () => {
  expect(nameOf('<!-- x -->\n```redis\n# note\n```\nHello\n## The `WATCH` \\* 锁')).toBe(
    'The WATCH * 锁',
  );
  expect(nameOf('\n127.0.0.1:6379> PING')).toBe('127.0.0.1:6379> PING');
});
