import { describe, expect, it } from 'vitest';
import { playInNode } from '../src/cli/host.ts';
import { LANGUAGES } from '../src/language.ts';
import { judgeAttempt } from '../src/lesson/judge.ts';
import { lessonRun } from '../src/lesson/run.ts';
import { verdictIfUntried } from '../src/lesson/untried.ts';
import { describeShortfall } from '../src/messages/describe-verdict.ts';
import { ATTEMPTS, actionsOf, sell } from './challenges/attempts.ts';
import { SELLERS } from './challenges/scripts.ts';
import { lessonFiles } from './lessons-files.ts';

const challenges = lessonFiles('en').filter(({ lesson }) => lesson.goal);

const reasons = ({ conditions }, language) =>
  conditions.flatMap(({ why }) => (why ? describeShortfall(why, language) : [])).join('\n');

it('tries every challenge', () => {
  expect(Object.keys(ATTEMPTS)).toEqual(challenges.map(({ id }) => id));
});

describe('in the flash sale', () => {
  const { lesson } = challenges.find(({ id }) => id === 'flash-sale');
  const verdictOn = (attempt) => judgeAttempt(lesson, actionsOf(attempt, lesson), playInNode);

  it('ticks the final state by the data, though the script fails a case', async () => {
    const { conditions } = await verdictOn(sell(SELLERS.wrong.notZero));
    expect(conditions.map(({ status }) => status)).toEqual(['met', 'met', 'met', 'unmet', 'met']);
  });

  it('ends a Lua error with one full stop', async () => {
    const verdict = await verdictOn(sell('return nosuch()', ['stock']));
    for (const language of LANGUAGES)
      expect(reasons(verdict, language)).toMatch(/user_script:1\.$/);
  });
});

describe.each(challenges)('$id', ({ id, lesson }) => {
  const { right, recovered, wrong } = ATTEMPTS[id];
  const verdictOn = (actions) => judgeAttempt(lesson, actions, playInNode);

  it.each(['SOLUTION', ...right])(
    'is solved, with no complaint on the way, by %s',
    async (attempt) => {
      const actions = actionsOf(attempt, lesson);
      for (let length = 0; length < actions.length; length++)
        expect(reasons(await verdictOn(actions.slice(0, length)), 'en')).toBe('');
      expect((await verdictOn(actions)).status).toBe('solved');
    },
  );

  it('needs the judge only once something has happened', async () => {
    const { start, actions: given } = lessonRun(lesson);
    const shortcut = async (own) =>
      verdictIfUntried(
        lesson.goal,
        (await playInNode({ start, actions: [...given, ...own] })).slice(given.length),
      );
    const idle = actionsOf('PING; 2> oops; 2> EXEC; 2> MULTI; 2> SET a 1', lesson);
    expect(await shortcut(idle)).toEqual(await verdictOn(idle));
    expect(await shortcut(actionsOf('SOLUTION', lesson))).toBeUndefined();
  });

  it.each(recovered)('is solved after a slip, by %s', async (attempt) => {
    expect((await verdictOn(actionsOf(attempt, lesson))).status).toBe('solved');
  });

  it.each(wrong)('says why it is not solved by %s', async (attempt, why) => {
    const verdict = await verdictOn(actionsOf(attempt, lesson));
    expect(verdict.status).toBe('unsolved');
    expect(reasons(verdict, 'en')).toContain(why);
    for (const language of LANGUAGES)
      expect(reasons(verdict, language)).not.toMatch(/^$|undefined|\[object/);
  });
});
