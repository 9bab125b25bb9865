import { expect, it } from 'vitest';
import { CheckOutline } from './check-outline.ts';

it.each([
  ['clients[0].writes', true, false],
  ['const [{ added }] = clients', true, false],
  [`clients[0]['atEnd']('a')`, false, true],
  ['clients[0][`writes`]', true, false],
  ['// Nobody writes, and nothing is added atEnd.', false, false],
  ['clients[0].writes(', false, false],
])('knows what %j reads', (check, readsWrites, readsAtEnd) => {
  expect(new CheckOutline(check)).toMatchObject({ readsWrites, readsAtEnd });
});

it.each([
  ['// Not this.\n\n// One\r\n  // two.\nassert(a);', 5, 'One two.'],
  ['f(); // About f.\n  assert(a);', 2, 'assert(a);'],
  ['f(`\n// Text`);\nassert(a);', 3, 'assert(a);'],
])('labels the assertion in %j', (check, line, label) => {
  expect(new CheckOutline(check).labelAt(line)).toBe(label);
});
