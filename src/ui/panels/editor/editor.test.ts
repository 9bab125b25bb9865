import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildCommandTable } from '../../../../tooling/command-table.ts';
import { editBetween } from '../../platform/content/offsets.ts';
import { words } from '../../platform/words/en/later.ts';
import { commandAt, suggestInLesson, suggestInProgram } from './assist.ts';

const english = { table: buildCommandTable(), language: 'en', words: words.editor };
const names = (offer) => offer?.entries.map(({ name }) => name) ?? [];

test('an edit turns one text into the other and splits no character', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '\n', '😀', '😁', '🈀') });
  const property = fc.property(text, text, (before, after) => {
    const edit = editBetween(before, after);
    const parts = [before.slice(0, edit.from), edit.text, before.slice(edit.to)];
    expect(parts.join('')).toBe(after);
    expect(parts.every((part) => part.isWellFormed())).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('commands are suggested after a prompt, in the case being typed', () => {
  expect(suggestInLesson('2>  wat', english)).toMatchObject({
    from: 4,
    entries: [{ name: 'watch' }],
  });
  expect(names(suggestInLesson('1> SCRIPT L', english))).toEqual(['SCRIPT LOAD']);
});

test('a goal and its cases get their own words', () => {
  const offered = (fence, line) => suggestInLesson(`\`\`\`${fence}\n- Label\n${line}`, english);
  expect(names(offered('goal', '  un'))).toEqual(expect.arrayContaining(['unless', 'exec']));
  expect(offered('goal', '  unless not ch')).toMatchObject({
    from: 13,
    entries: expect.arrayContaining([
      expect.objectContaining({ name: 'change', hint: 'KEY [client=N]' }),
    ]),
  });
  expect(names(offered('cases', '  g'))).toEqual(['for', 'given', 'call', 'expect']);
  expect(names(offered('cases', '  expect v'))).toContain('value');
  expect(names(offered('goal', '  value v'))).toEqual([]);
});

test.each(['```goal\n```\n  th', 'Now wat', '1> GET se', '2< O', '```'])(
  'nothing is suggested after "%s"',
  (typed) => {
    expect(names(suggestInLesson(typed, english))).toEqual([]);
  },
);

test('methods are suggested on redis and along a chain, and on nothing else', () => {
  expect(names(suggestInProgram('await redis.', english))).toContain('pipeline');
  const chained = suggestInProgram('await redis\n  .multi()\n  .in', english);
  expect(chained.from).toBe(3);
  expect(names(chained)).toContain('incr');
  expect(suggestInProgram('redis.multi(); Math.', english)).toBeUndefined();
});

test('hover explains a command, but not a key of the same name', () => {
  expect(commandAt('1> get set', 3, english)).toMatchObject({ name: 'GET', hint: 'key' });
  expect(commandAt('1> get set', 7, english)).toBeUndefined();
});
