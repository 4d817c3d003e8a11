import { describe, expect, it } from 'vitest';
import type { ExitRules } from '#shared/exit-rules';
import { EURUSD } from '../../tests/support/risk';
import { type ManagedTrade, partialCalledFor, stopCalledFor } from './exit-rules';
import { direction, type SymbolSpec } from './market';
import { snapPrice } from './steps';

// Prices are given in R from the entry, so that one table serves both sides.
describe.each(['buy', 'sell'] as const)('the exit rules of a %s', (side) => {
  const at = (r: number) => snapPrice(1.1 + r * 0.01 * direction(side), EURUSD);
  const quoteAt = (r: number) => ({ bid: at(r), ask: at(r), time: 0 });
  const trade: ManagedTrade = { side, entry: at(0), firstStop: at(-1), stop: at(-1), firstVolume: 1, volume: 1 };

  it.each<[ExitRules, number, number, number | null]>([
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
  ])('%o, with the stop at %dR and the price at %dR, move the stop to %s', (rules, stop, price, moved) => {
    expect(stopCalledFor(rules, { ...trade, stop: at(stop) }, EURUSD, quoteAt(price))).toBe(
      moved === null ? null : at(moved),
    );
  });

  it('ask for no stop nearer than the broker accepts', () => {
    const spec: SymbolSpec = { ...EURUSD, minStopDistance: 0.02 };
    expect(stopCalledFor({ break_even_at_r: 1 }, trade, spec, quoteAt(1))).toBeNull();
  });

  it.each<[ExitRules, Partial<ManagedTrade>, number, number | null]>([
    [{}, {}, 5, null],
    [{ partial_exit_at_r: 1 }, {}, 0.999, null],
    [{ partial_exit_at_r: 1 }, {}, 1, 0.5],
    [{ partial_exit_at_r: 1 }, { volume: 0.99 }, 1, null],
    [{ partial_exit_at_r: 1, partial_exit_percent: 10 }, {}, 1, 0.1],
    [{ partial_exit_at_r: 1, partial_exit_percent: 9 }, {}, 1, null],
    [{ partial_exit_at_r: 1, partial_exit_percent: 91 }, {}, 1, null],
  ])('%o, on %o at %dR and with a minimum of 0.1 lots, take off %s', (rules, given, price, volume) => {
    const spec = { ...EURUSD, volumeMin: 0.1 };
    expect(partialCalledFor(rules, { ...trade, ...given }, spec, quoteAt(price))).toBe(volume);
  });
});
