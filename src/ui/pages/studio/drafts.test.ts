import { expect, test } from 'vitest';
import { FakeBrowser } from '../../platform/history/testing.ts';
import { addDraft, changeDraft, draftsIn } from './drafts.ts';
import { followLines } from './mends.ts';

test('opening the same text again makes no second draft, and overwrites no edited one', async () => {
  const tab = await new FakeBrowser().open();
  const id = addDraft(tab, 'lesson', 'one');
  expect(addDraft(tab, 'lesson', 'one')).toBe(id);
  changeDraft(tab, id, { text: 'edited' });
  addDraft(tab, 'lesson', 'one');
  const texts = draftsIn(tab.store.getState().versions).map(([, { text }]) => text);
  expect(new Set(texts)).toEqual(new Set(['edited', 'one']));
  expect(texts).toHaveLength(2);
});

test.each([
  ['a line above', 'new|GET a|1|GET b|1', [3, 5]],
  ['a line between', 'GET a|1|new|GET b|1', [2, 5]],
  ['a line below', 'GET a|1|GET b|1|new', [2, 4]],
  ['lines at both ends', 'new|new|GET a|1|GET b|1|new', [4, 6]],
  ['a line taken out', '1|GET b|1', [1, 3]],
])('mends follow their lines after %s', (_, after, lines) => {
  const mends = [2, 4].map((line) => ({ line, written: '1', actual: '(nil)', accept: true }));
  const followed = followLines(mends, 'GET a\n1\nGET b\n1', after.replaceAll('|', '\n'));
  expect(followed.map(({ line }) => line)).toEqual(lines);
});
