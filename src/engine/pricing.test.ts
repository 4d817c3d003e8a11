import { expect, it } from 'vitest';
import { EURUSD } from '../../tests/support/risk';
import { volumeForRisk } from './pricing';

it.each([
  ['counts commission both ways', { commissionPerLot: 50 }, 220_000, 2],
  ['stays a step under a fit that rounded commission would tip over', { commissionPerLot: 0.5 }, 3003, 0.02],
  ['stops at the symbol’s maximum', { volumeMax: 3 }, 1_000_000, 3],
  ['gives nothing for a budget below zero', {}, -100_000, 0],
])('sizing by risk %s', (_, terms, budget, volume) => {
  expect(volumeForRisk({ ...EURUSD, ...terms }, 'buy', 1.1, 1.09, budget)).toBe(volume);
});
