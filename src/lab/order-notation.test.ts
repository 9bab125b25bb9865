import { expect, it } from 'vitest';
import { builtInFiles } from '../../proof/lab-scenarios.ts';
import { printOrder, readOrder, START } from './order-notation.ts';
import { editScenario, readScenario } from './scenario.ts';

const TEXT = '1-e0x6cff-here-k2';
const PLACE = {
  moves: [
    { kind: 'send', client: 1 },
    { kind: 'expire', db: 0, key: 'l\xff' },
    { kind: 'die', client: 2 },
  ],
  at: 2,
};

it('writes an order as links already carry it, and reads it back', () => {
  expect(printOrder(PLACE)).toBe(TEXT);
  expect(readOrder(TEXT)).toEqual(PLACE);
  expect(readOrder(' 1 e0x6cff k2')).toEqual({ ...PLACE, at: 3 });
  expect(readOrder('')).toEqual(START);
});

it.each(['12', '0', 'k', 'e0x6', 'here-here'])('does not take %j for an order', (text) => {
  expect(readOrder(text)).toBeUndefined();
});

it('puts an order in a scenario, and takes it out again', () => {
  const markdown = builtInFiles('en').get('wrong-unlock');
  const racing = editScenario(markdown, { order: TEXT });
  expect(readScenario(racing)).toMatchObject({
    scenario: { order: PLACE, clients: 2, faults: ['crash', 'expiry'] },
    problems: [],
  });
  expect(editScenario(racing, { order: '' })).toBe(markdown);
  expect(readScenario(racing.replace(TEXT, 'first')).problems).toMatchObject([
    { cause: 'lab-order' },
  ]);
});
