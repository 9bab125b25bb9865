import { expect, test } from 'vitest';
import { readLesson } from '../../../lesson/read.ts';
import { atStep } from '../../../run/scene.ts';
import { moveAction } from '../../../run/what-if.ts';
import { readTranscript } from '../../../transcript/read.ts';
import { isSameAction } from '../../../run/same-action.ts';
import { reconcile } from './reconcile.ts';
import {
  lessonRules,
  lessonScene,
  bookmarkOf,
  showSolution,
  leaveSolution,
  returnToLesson,
  type LessonScene,
} from './scene.ts';

const action = (line: string) => readTranscript(line).actions[0]!.action;
const lessonOf = (steps: string) =>
  readLesson(`# T\n\nWords.\n\n\`\`\`redis\n${steps}\n\`\`\``).lesson;
const lesson = lessonOf('1> SET k NX NX\n1> GET k');

test.each([
  ['1> set k "NX" nx', true],
  ['1> SET K NX NX', false],
  ['1> SET k nx NX', false],
  ['2> SET k NX NX', false],
])('%s is the step’s own command: %s', (line, same) => {
  expect(isSameAction(action('1> SET k NX NX'), action(line))).toBe(same);
});

test('stepping back out of a detour returns to the lesson, but jumping about in it does not', () => {
  const start = lessonScene(lesson, { step: 1 });
  const away = ['2> PING', '2> TIME'].map(action).reduce(lessonRules.add, start);
  expect(lessonRules.moved(atStep(away, 0), away).departure).toEqual({
    kind: 'detour',
    position: 1,
  });
  const first = lessonRules.moved(atStep(away, 2), away);
  expect(lessonRules.moved(atStep(first, 1), first)).toMatchObject({
    departure: undefined,
    actions: start.actions,
    position: 1,
  });
});

test('a detour is kept across a translation, and dropped when the steps before it are edited', () => {
  const bookmark = bookmarkOf(lessonRules.add(lessonScene(lesson, { step: 1 }), action('2> PING')));
  expect(lessonScene(lessonOf('1> SET k NX NX\n1> GET k'), bookmark).departure?.kind).toBe(
    'detour',
  );
  expect(lessonScene(lessonOf('1> SET k other\n1> GET k'), bookmark).departure).toBeUndefined();
});

const move = (scene: LessonScene, from: number, to: number) =>
  lessonRules.moved({ ...scene, actions: moveAction(scene.actions, from, to) }, scene);

test('typing and moving steps together make a detour, which survives a reload', () => {
  const three = lessonOf('1> GET a\n2> GET b\n1> GET c\n1> GET d');
  const start = lessonScene(three, { step: 2 });
  for (const scene of [
    lessonRules.add(move(start, 1, 0), action('2> PING')),
    move(lessonRules.add(start, action('2> PING')), 1, 0),
  ]) {
    expect(lessonScene(three, bookmarkOf(scene))).toMatchObject({
      actions: scene.actions,
      departure: { kind: 'detour', position: 0 },
    });
  }
});

const { lesson: challenge } = readLesson(
  '# T\n\n```redis\n1> GET a\n1> GET b\n```\n\n```goal\n- Run one\n  exec\n```\n\n```redis solution\n1> MULTI\n1> EXEC\n```',
);
const replayedTo = (step) => atStep(showSolution(lessonScene(challenge, { step: 0 })), step);
const type = (scene, ...lines) => lines.map(action).reduce(lessonRules.add, scene);

test('a run that holds a replayed step of the solution is never judged', () => {
  const typedOn = type(replayedTo(4), '1> PING');
  const { away } = bookmarkOf(typedOn);
  const { kind, position } = away.departure;
  const fromHistory = lessonScene(challenge, {
    step: 2,
    away: { ...away, departure: { kind, position } },
  });
  for (const scene of [
    typedOn,
    type(replayedTo(3), '1> PING', '1> EXEC'),
    type(atStep(typedOn, 4), '2> PING'),
    move(move(replayedTo(4), 3, 2), 2, 3),
    move(move(typedOn, 1, 0), 0, 1),
    type(fromHistory, '2> PING'),
    move(fromHistory, 4, 3),
  ]) {
    expect(scene).toMatchObject({ departure: { kind: 'detour' }, judging: undefined });
  }
});

test('a detour from the end of a lesson is judged once the lesson gains a goal', () => {
  const plain = lessonScene(lessonOf('1> GET a\n1> GET b'), { step: 2 });
  expect(lessonScene(challenge, bookmarkOf(type(plain, '2> PING'))).judging).toBeDefined();
});

test('typing the solution’s commands oneself is an attempt, even with the solution on the stage', () => {
  const backedOut = atStep(type(replayedTo(4), '1> PING'), 2);
  for (const scene of [replayedTo(2), backedOut]) {
    expect(type(scene, '1> MULTI', '1> EXEC')).toMatchObject({
      departure: { kind: 'attempt' },
      judging: { from: 2 },
    });
  }
});

test('the attempt comes back after the solution has been replayed and typed on, also through a reload', () => {
  const attempt = type(lessonScene(challenge, { step: 0 }), '2> PING');
  for (const scene of [showSolution(attempt), type(atStep(showSolution(attempt), 4), '1> PING')]) {
    const reloaded = lessonScene(challenge, structuredClone(bookmarkOf(scene)));
    expect(leaveSolution(reloaded)).toMatchObject({
      actions: attempt.actions,
      departure: { kind: 'attempt' },
    });
  }
});

test('a stored detour opens whole after its lesson has been rewritten, set-up and all', () => {
  const { away } = bookmarkOf(lessonRules.add(lessonScene(lesson, { step: 1 }), action('2> PING')));
  const { lesson: rewritten } = readLesson(
    '# T\n\n```redis setup\n1> SET a 1\n```\n\nWords.\n\n```redis\n1> GET a\n```',
  );
  const opened = lessonScene(rewritten, { step: 1, away: reconcile(rewritten, away) });
  expect(opened).toMatchObject({ actions: away.actions, setup: 0, position: 2 });
  expect(returnToLesson(opened)).toMatchObject({ setup: 1, position: 1, departure: undefined });
});

test('a what-if stored without its first order is compared with the lesson’s', () => {
  const two = lessonOf('1> SET a 1\n2> GET a');
  const { away } = structuredClone(bookmarkOf(move(lessonScene(two, { step: 2 }), 1, 0)));
  expect(reconcile(two, away).whatIf.original).toEqual(away.actions.toReversed());
});
