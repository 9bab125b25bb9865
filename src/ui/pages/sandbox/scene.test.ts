import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { printActions } from '../../../transcript/print.ts';
import { readTranscript } from '../../../transcript/read.ts';
import { fromSaved, toSaved } from './saved.ts';
import {
  adopt,
  merge,
  newTape,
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
  let scene = send(sceneOf(newTape(), [], [], true), '1> PING');
  vi.advanceTimersByTime(100);
  scene = settle(scene);
  vi.advanceTimersByTime(50);
  expect(played(send(scene, '2> PING'))).toBe('1> PING\n@idle 150\n2> PING');
});

test('undo takes the idle time with the action, and pauses the clock', () => {
  let scene = send(sceneOf(newTape(), [], [], true), '1> PING');
  vi.advanceTimersByTime(100);
  scene = undo(send(scene, '2> PING'));
  vi.advanceTimersByTime(100);
  expect(played(send(scene, '1> TIME'))).toBe('1> PING\n1> TIME');
});

test('runs on both sides of a reset survive saving', () => {
  const first = send(sceneOf(newTape(), [], [], false), '3> SET 名字 "a\\n\\xff"');
  const second = send(reset(first), '1> PING');
  const { value: opened } = fromSaved(structuredClone(toSaved(undo(undo(second)))));
  expect(opened).toMatchObject({ start: first.start, actions: first.actions, clients: 3 });
  expect(played(redo(redo(opened!)))).toBe('1> PING');
});

const blank = () => sceneOf(newTape(), [], [], false);
const runs = (scene: SandboxScene) =>
  [...scene.earlier, scene, ...scene.later].map(({ actions }) => printActions(actions).trim());

test('a reset, or a run from another page, keeps the runs that undo came out of', () => {
  const back = undo(undo(send(reset(send(blank(), '1> GET a')), '1> GET b')));
  expect(runs(reset(back))).toEqual(['1> GET b', '1> GET a', '']);
  expect(runs(adopt(back, newTape()))).toEqual(['1> GET b', '1> GET a', '']);
});

test('restoring steps that were typed over keeps what was typed since', () => {
  const over = send(send(undo(send(blank(), '1> GET a')), '1> GET b'), '1> GET c');
  expect(runs(restore(over))).toEqual(['1> GET a', '1> GET b\n1> GET c']);
});

test('keeping both tabs keeps every run of each, and a shared one once', () => {
  const shared = reset(send(blank(), '1> GET shared'));
  const ours = send(reset(send(reset(shared), '1> GET first')), '1> GET second');
  expect(runs(merge(ours, send(shared, '1> GET theirs')))).toEqual([
    '1> GET first',
    '1> GET shared',
    '1> GET theirs',
    '1> GET second',
  ]);
});
