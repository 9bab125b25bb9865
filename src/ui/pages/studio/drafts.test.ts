import { expect, test } from 'vitest';
import { createDrafts } from './drafts.ts';

function fakeStorage(entries = []) {
  const items = new Map(entries);
  return {
    items,
    room: Infinity,
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index] ?? null,
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, value) {
      if ([...new Map(items).set(key, value).values()].join('').length > this.room)
        throw new DOMException('', 'QuotaExceededError');
      items.set(key, value);
    },
  };
}

const tab = (storage) => createDrafts(() => storage);
const texts = ({ store }) =>
  [...store.getState().drafts.values()].map(({ text }) => text).sort((a, b) => a.localeCompare(b));

test('a draft in format 1 opens whole', () => {
  const json =
    '{"version":1,"kind":"article","text":"GET a","mends":[{"line":2,"written":"1","actual":"(nil)","accept":true}],"edited":5,"deleted":false}';
  const { drafts } = tab(fakeStorage([['multi-exec:draft:a', json]])).store.getState();
  expect({ version: 1, ...drafts.get('a') }).toEqual(JSON.parse(json));
});

test('opening the same text again makes no second draft, and overwrites no edited one', () => {
  const storage = fakeStorage();
  const drafts = tab(storage);
  const id = drafts.add('lesson', 'one');
  expect(drafts.add('lesson', 'one')).toBe(id);
  drafts.change(id, { text: 'edited' });
  drafts.add('lesson', 'one');
  expect(texts(tab(storage))).toEqual(['edited', 'one']);
});

test('two tabs that change one draft unaware of each other keep both versions', () => {
  const storage = fakeStorage();
  const first = tab(storage);
  const id = first.add('lesson', 'start');
  const second = tab(storage);
  first.change(id, { text: 'first' });
  expect(second.change(id, { text: 'second' })).not.toBe(id);
  expect(texts(tab(storage))).toEqual(['first', 'second']);
});

test('a tab that has caught up goes on with the same draft', () => {
  const storage = fakeStorage();
  const [first, second] = [tab(storage), tab(storage)];
  const id = first.add('lesson', 'start');
  second.refresh();
  expect(second.change(id, { text: 'second' })).toBe(id);
});

test.each([
  ['newer', '{"version":2,"body":"later"}'],
  ['unreadable', '{"version":1,"te'],
])('a draft that is %s is reported and left as it is', (trouble, json) => {
  const storage = fakeStorage();
  const drafts = tab(storage);
  const id = drafts.add('lesson', 'mine');
  storage.items.set(`multi-exec:draft:${id}`, json);
  drafts.refresh();
  drafts.change(id, { text: 'mine still' });
  expect(drafts.store.getState().unread).toBe(trouble);
  expect(storage.items.get(`multi-exec:draft:${id}`)).toBe(json);
  expect(texts(tab(storage))).toEqual(['mine still']);
});

test('with storage full the work stays in memory, and is stored once erasing makes room', () => {
  const storage = fakeStorage();
  const drafts = tab(storage);
  const old = drafts.add('lesson', 'x'.repeat(500));
  const id = drafts.add('lesson', 'short');
  storage.room = 800;
  drafts.change(id, { text: 'y'.repeat(500) });
  drafts.refresh();
  expect(drafts.store.getState().unsaved.get(id)).toBe('full');
  drafts.erase(old);
  expect(texts(tab(storage))).toEqual(['y'.repeat(500)]);
});

test('with storage blocked, drafts last for the page', () => {
  const drafts = createDrafts(() => {
    throw new DOMException('', 'SecurityError');
  });
  const id = drafts.add('lesson', 'one');
  expect(texts(drafts)).toEqual(['one']);
  expect(drafts.store.getState().unsaved.get(id)).toBe('blocked');
});
