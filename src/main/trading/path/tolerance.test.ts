import { describe, expect, it } from 'vitest';
import type { Verdict } from './check-entry';
import { priceMoved, slippageLeft } from './tolerance';

const verdictOf = (risk: number | null, instruction = {}) =>
  ({ instruction: { kind: 'open', stopLoss: 90, ...instruction }, figures: { price: 100, risk } }) as Verdict;
const showing = (shown: number | null) => ({ shown, percent: 25, currency: 'USD' });

describe('the tolerance on money at risk', () => {
  it('is passed by one cent, and says by how much the risk grew', () => {
    expect(priceMoved(verdictOf(125_00), showing(100_00))).toEqual([]);
    expect(priceMoved(verdictOf(125_01), showing(100_00))).toEqual([
      { code: 'price_moved', message: expect.stringContaining('from 100.00 USD to 125.01 USD') },
    ]);
  });

  it('does not apply where no figure was shown', () => {
    expect(priceMoved(verdictOf(125_01), showing(null))).toEqual([]);
  });

  it.each([
    ['what is left of it, as a price distance', verdictOf(100_00), 100_00, 2.5],
    ['nothing once it is used up', verdictOf(130_00), 100_00, 0],
    ['no bound where no figure was shown', verdictOf(100_00), null, null],
    ['no bound without a stop', verdictOf(100_00, { stopLoss: null }), 100_00, null],
    ['no bound without a risk', verdictOf(0), 100_00, null],
    ['no bound for a change', verdictOf(100_00, { kind: 'modify' }), 100_00, null],
  ])('allows as slippage %s', (_, verdict, shown, distance) => {
    expect(slippageLeft(verdict, showing(shown))).toBe(distance);
  });
});
