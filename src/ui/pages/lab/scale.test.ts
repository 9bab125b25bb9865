import { expect, it } from 'vitest';
import { crowdSizes } from '../../panels/crowd/runs.ts';
import { spreadLabels, ticksUpTo } from './scale.ts';

it('ends an axis on a round number that holds the data', () => {
  expect(ticksUpTo(1862)).toEqual([0, 500, 1000, 1500, 2000]);
  expect(ticksUpTo(3)).toEqual([0, 1, 2, 3]);
  expect(ticksUpTo(0)).toEqual([0, 1]);
});

it('moves apart only the labels that would overlap', () => {
  expect(spreadLabels([200, 20, 195, 200], 15)).toEqual([200, 20, 170, 185]);
});

it('charts each size once, from one client to all', () => {
  expect(crowdSizes(200)).toEqual([1, 40, 80, 120, 160, 200]);
  expect(crowdSizes(2)).toEqual([1, 2]);
});
