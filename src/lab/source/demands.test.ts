import { expect, it } from 'vitest';
import { demandsIn, labeller } from './demands.ts';

it.each([
  ['// One.\nassert(a);\nassert(b);\n// Two.\nassert (\nc);', { 2: 'One.', 5: 'Two.' }],
  ['// Each.\nfor (const a of all) assert(a);', { 2: 'Each.' }],
  ['f(`\n// Text\nassert(a)`);\n/*\n// Old.\nassert(b); */', {}],
  ['// Cut short.\nassert(', {}],
])('lists the demands of %j', (check, expected) => {
  const found = demandsIn(check).map(({ line, label }) => [line, label]);
  expect(Object.fromEntries(found)).toEqual(expected);
});

it.each([
  ['// Not this.\n\n// One\r\n  // two.\nassert(a);', 5, 'One two.'],
  ['f(); // About f.\n  assert(a);', 2, 'assert(a);'],
  ['f(`\n// Text`);\nassert(a);', 3, 'assert(a);'],
])('labels the assertion in %j', (check, line, label) => {
  expect(labeller(check)(line)).toBe(label);
});
