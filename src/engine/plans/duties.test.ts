import { describe, expect, it } from 'vitest';
import type { ExitPlan } from '#shared/exit-rules';
import { EURUSD } from '../../../tests/support/risk';
import { direction, type SymbolSpec } from '../market';
import { snapPrice } from '../steps';
import { dutiesOf } from './duties';
import { partCalledFor } from './ladder';
import type { Progress } from './progress';
import { stopCalledFor } from './stops';

// Prices are given in R from the entry, so that one table serves both sides.
describe.each(['buy', 'sell'] as const)('the exit rules of a %s', (side) => {
  const at = (r: number) => snapPrice(1.1 + r * 0.01 * direction(side), EURUSD);
  const quoteAt = (r: number) => ({ bid: at(r), ask: at(r), time: 0 });
  const trade: Progress = {
    side,
    entry: at(0),
    stop: at(-1),
    oneR: 0.01,
    volume: 1,
    entered: 1,
    taken: 0,
    resting: false,
    since: 0,
    alternativeFilled: false,
  };

  it.each<[ExitPlan, number, number, number | null]>([
    [{}, -1, 5, null],
    [{ break_even_at_r: 1 }, -1, 0.999, null],
    [{ break_even_at_r: 1 }, -1, 1, 0],
    [{ break_even_at_r: 1 }, 0, 2, null],
    [{ break_even_at_r: 1 }, 0.5, 2, null],
    [{ trail_distance_r: 2 }, 0, 2.199, null],
    [{ trail_distance_r: 2 }, 0, 2.2, 0.2],
    [{ trail_distance_r: 2 }, 0, 1, null],
    [{ break_even_at_r: 1, trail_distance_r: 2 }, -1, 1.5, 0],
    [{ break_even_at_r: 1, trail_distance_r: 2 }, -1, 2.5, 0.5],
    [{ break_even_at_r: 1, break_even_offset_r: 0.2 }, -1, 1, 0.2],
    [{ trail_distance_r: 1, trail_start_r: 2 }, -1, 1.999, null],
    [{ trail_distance_r: 1, trail_start_r: 2 }, -1, 2, 1],
    [{ trail_distance_atr: 3, atr: 0.002 }, -1, 1, 0.4],
  ])('%o, with the stop at %dR and the price at %dR, move the stop to %s', (rules, stop, price, moved) => {
    expect(stopCalledFor(rules, { ...trade, stop: at(stop) }, EURUSD, quoteAt(price))).toBe(
      moved === null ? null : at(moved),
    );
  });

  it('ask for no stop nearer than the broker accepts', () => {
    const spec: SymbolSpec = { ...EURUSD, minStopDistance: 0.02 };
    expect(stopCalledFor({ break_even_at_r: 1 }, trade, spec, quoteAt(1))).toBeNull();
  });

  it.each<[ExitPlan, Partial<Progress>, number, number | null]>([
    [{}, {}, 5, null],
    [{ partial_exit_at_r: 1 }, {}, 0.999, null],
    [{ partial_exit_at_r: 1 }, {}, 1, 0.5],
    [{ partial_exit_at_r: 1 }, { volume: 0.99 }, 1, null],
    [{ partial_exit_at_r: 1, partial_exit_percent: 10 }, {}, 1, 0.1],
    [{ partial_exit_at_r: 1, partial_exit_percent: 9 }, {}, 1, null],
    [{ partial_exit_at_r: 1, partial_exit_percent: 91 }, {}, 1, null],
  ])('%o, on %o at %dR and with a minimum of 0.1 lots, take off %s', (rules, given, price, volume) => {
    const spec = { ...EURUSD, volumeMin: 0.1 };
    expect(partCalledFor(rules, { ...trade, ...given }, spec, quoteAt(price))).toBe(volume);
  });

  const ladder = { targets: [1, 2, 3].map((r, index) => ({ price: at(r), percent: index === 2 ? 40 : 30 })) };

  it.each<[Partial<Progress>, number, number | null]>([
    [{}, 0.999, null],
    [{}, 1, 0.3],
    [{}, 2, 0.6],
    [{}, 9, 0.6],
    [{ volume: 0.7, taken: 0.3 }, 1.5, null],
    [{ taken: 0.3 }, 1.5, null],
    [{ volume: 0.5 }, 1, null],
    [{ volume: 0.5 }, 2, 0.1],
  ])('a ladder of 30, 30 and 40%%, on %o at %dR, takes off %s', (given, price, volume) => {
    expect(partCalledFor(ladder, { ...trade, ...given }, EURUSD, quoteAt(price))).toBe(volume);
  });

  it('leave the targets to a broker that holds them', () => {
    const market = { contract: EURUSD, quote: quoteAt(1) };
    expect(dutiesOf({ rules: ladder, targetsAtBroker: true }, trade, 0, market)).toEqual([]);
    expect(dutiesOf({ rules: ladder, targetsAtBroker: false }, trade, 0, market)).toEqual([
      { kind: 'part', volume: 0.3 },
    ]);
  });

  it('count a time stop from the fill, and need no price for it', () => {
    const plan = { rules: { close_after_minutes: 5 }, targetsAtBroker: false };
    expect(dutiesOf(plan, trade, 299_999, null)).toEqual([]);
    expect(dutiesOf(plan, trade, 300_000, null)).toEqual([{ kind: 'close_time' }]);
    expect(dutiesOf(plan, { ...trade, volume: 0, resting: true }, 300_000, null)).toEqual([]);
  });
});
