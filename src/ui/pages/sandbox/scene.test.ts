import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { printActions } from '../../../transcript/print.ts';
import { readTranscript } from '../../../transcript/read.ts';
import { NO_BACKEND } from '../../platform/history/backend.ts';
import { createHistory } from '../../platform/history/history.ts';
import { createSaver, sceneIn } from './saved.ts';
import {
  adopt,
  newRun,
  redo,
  reset,
  restore,
  sandboxRules,
  sceneOf,
  settle,
  undo,
  type SandboxScene,
} from './scene.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const send = (scene: SandboxScene, line: string) =>
  sandboxRules.add(scene, readTranscript(line).actions[0]!.action);
const played = ({ actions, position }: SandboxScene) =>
  printActions(actions.slice(0, position)).trim();

test('elapsed time becomes one wait before the next action, however often it is recorded', () => {
  let scene = send(sceneOf(newRun(), [], [], true), '1> PING');
  vi.advanceTimersByTime(100);
  scene = settle(scene);
  vi.advanceTimersByTime(50);
  expect(played(send(scene, '2> PING'))).toBe('1> PING\n@idle 150\n2> PING');
});

test('undo takes the idle time with the action, and pauses the clock', () => {
  let scene = send(sceneOf(newRun(), [], [], true), '1> PING');
  vi.advanceTimersByTime(100);
  scene = undo(send(scene, '2> PING'));
  vi.advanceTimersByTime(100);
  expect(played(send(scene, '1> TIME'))).toBe('1> PING\n1> TIME');
});

test('runs on both sides of a reset survive a reload', () => {
  const history = createHistory(NO_BACKEND);
  const empty = sceneOf(newRun(), [], [], false);
  const save = createSaver(history, empty, undefined);
  const first = send(empty, '3> SET 名字 "a\\n\\xff"');
  const second = send(reset(first), '1> PING');
  const version = [first, reset(first), second, undo(second), undo(undo(second))].map(save).at(-1);
  const opened = sceneIn(version, history.store.getState().versions);
  expect(opened).toMatchObject({ start: first.start, actions: first.actions, clients: 3 });
  expect(played(redo(redo(opened)))).toBe('1> PING');
});

test('a tab that is only looked at neither forks the run nor becomes the latest', () => {
  const history = createHistory(NO_BACKEND);
  const empty = sceneOf(newRun(), [], [], true);
  const start = send(empty, '1> SET k v EX 9');
  const working = createSaver(history, empty, undefined);
  const looking = createSaver(history, start, working(start));
  vi.advanceTimersByTime(100);
  looking(settle(start));
  working(send(start, '1> GET k'));
  vi.advanceTimersByTime(100);
  looking(settle(start));
  expect(history.store.getState().versions.map(({ content }) => content.transcript)).toEqual([
    '1> SET k v EX 9\n@idle 100\n1> GET k\n',
  ]);
});

const blank = () => sceneOf(newRun(), [], [], false);
const runs = (scene: SandboxScene) =>
  [...scene.earlier, scene, ...scene.later].map(({ actions }) => printActions(actions).trim());

test('a reset, or a run from another page, keeps the runs that undo came out of', () => {
  const back = undo(undo(send(reset(send(blank(), '1> GET a')), '1> GET b')));
  expect(runs(reset(back))).toEqual(['1> GET b', '1> GET a', '']);
  expect(runs(adopt(back, newRun()))).toEqual(['1> GET b', '1> GET a', '']);
});

test('the steps offered back are not a typo that was typed over them', () => {
  const seven = ['a', 'b', 'c', 'd', 'e', 'f', 'g'].reduce(
    (scene, key) => send(scene, `1> GET ${key}`),
    blank(),
  );
  const typo = send([1, 2, 3, 4, 5].reduce(undo, seven), '1> GTE x');
  expect(played(restore(send(undo(typo), '1> GET x')))).toBe(played(seven));
});
