import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { IndicatorSpec } from '#shared/indicator-spec';
import { HOUR_MS } from '#shared/units';
import { type Bars, barsOf, NO_BARS, sliceBars } from '../bars';
import { INDICATORS, resolveIndicator } from './registry';

/** Hourly bars from rows of high, low and close. */
const hourly = (rows: number[][]) =>
  barsOf(
    rows.map(([high = 0, low = 0, close = 0], index) => {
      return { time: index * HOUR_MS, open: close, high, low, close, volume: 10 + (index % 7), spread: 0 };
    }),
  );

const WAVY = hourly(
  Array.from({ length: 700 }, (_, index) => {
    const close = 100 + 5 * Math.sin(index / 9) + 2 * Math.sin(index * 1.7);
    return [close + 1 + Math.sin(index) ** 2, close - 1 - Math.cos(index * 3) ** 2, close];
  }),
);

const values = (spec: IndicatorSpec, bars: Bars, output = 'value') => [
  ...(resolveIndicator(spec).compute(bars)[output] ?? []),
];

const near = (expected: number[]) => expected.map((value) => (Number.isNaN(value) ? value : expect.closeTo(value, 9)));
const _ = Number.NaN;

describe.each(INDICATORS)('$name', (definition) => {
  const indicator = resolveIndicator({ name: definition.name });

  it('never looks ahead, whatever its parameters', async () => {
    const params = Object.entries(definition.params).map(([key, { min, integer, default: usual }]) => [
      key,
      integer ? fc.integer({ min, max: 30 }) : fc.constant(usual),
    ]);
    const anyParams = fc.record<Record<string, number>>(Object.fromEntries(params));
    await fc.assert(
      fc.property(anyParams, fc.integer({ min: 0, max: 120 }), (params, count) => {
        const { compute } = resolveIndicator({ name: definition.name, params });
        const whole = compute(sliceBars(WAVY, 0, 130));
        for (const [output, column] of Object.entries(compute(sliceBars(WAVY, 0, count)))) {
          expect(column).toEqual(whole[output]?.slice(0, count));
        }
      }),
      { seed: 1, numRuns: 8 },
    );
  });

  it('has no value while it warms up, and one at every bar after', () => {
    const columns = indicator.compute(WAVY);
    expect(Object.keys(columns)).toEqual(indicator.outputs);
    const ready = definition.category === 'levels' ? indicator.lookback('H1') : indicator.warmup;
    for (const column of Object.values(columns)) {
      expect(column.subarray(0, indicator.warmup).every(Number.isNaN)).toBe(true);
      expect(column.subarray(ready).every(Number.isFinite)).toBe(true);
    }
    expect(Object.values(indicator.compute(NO_BARS))[0]).toHaveLength(0);
  });

  it('stays finite in a flat market', () => {
    const flat = hourly(Array.from({ length: 120 }, () => [1.1, 1.1, 1.1]));
    for (const column of Object.values(indicator.compute(flat))) expect(Number.isFinite(column.at(-1))).toBe(true);
  });

  it.skipIf(definition.cumulative)('gives the same value from its lookback alone', () => {
    const short = indicator.compute(sliceBars(WAVY, -indicator.lookback('H1') - 1));
    for (const [output, column] of Object.entries(indicator.compute(WAVY))) {
      expect(short[output]?.at(-1)).toBeCloseTo(column.at(-1) ?? _, 1);
    }
  });
});

describe('MT5’s formulas, against values worked out as fractions', () => {
  // True ranges: -, 3, 2, 5, 4. Up moves: -, 2, 0, 3, 0. Down moves: -, 0, 0, 0, 1.
  const bars = hourly([
    [11, 9, 10],
    [13, 10, 12],
    [12, 10, 11],
    [15, 10, 14],
    [13, 9, 10],
  ]);

  it('starts an EMA from the first price', () => {
    expect(values({ name: 'ema', params: { period: 3 } }, bars)).toEqual(near([_, _, 11, 12.5, 11.25]));
  });

  it('takes ATR as a simple mean, with a gap counted in the range', () => {
    expect(values({ name: 'atr', params: { period: 2 } }, bars)).toEqual(near([_, _, 2.5, 3.5, 5]));
  });

  it('takes MACD’s signal as a simple mean', () => {
    // The close less EMA(3): 0, 1, 0, 1.5, -1.25.
    const spec = { name: 'macd', params: { fast: 1, slow: 3, signal: 2 } };
    expect(values(spec, bars, 'signal')).toEqual(near([_, _, _, 0.75, 0.125]));
  });

  it('divides each of ADX’s moves by its own bar’s range', () => {
    // +DI: 0, 400/9, 400/27, 3640/81, 3640/243. -DI is 0 until 40/3. DX: 0, 100, 100, 100, 250/43.
    const spec = { name: 'adx', params: { period: 2 } };
    expect(values(spec, bars, 'plus_di')).toEqual(near([_, _, _, 3640 / 81, 3640 / 243]));
    expect(values(spec, bars, 'adx')).toEqual(near([_, _, _, 2600 / 27, 2600 / 81 + 500 / 129]));
  });

  it('slows the stochastic by sums, and reads 100 when flat', () => {
    // Above the low: 3, 1, 4, 1. Ranges: 4, 3, 5, 6.
    const spec = { name: 'stochastic', params: { k_period: 2, slowing: 2, d_period: 1 } };
    expect(values(spec, bars, 'k')).toEqual(near([_, _, 400 / 7, 62.5, 500 / 11]));
    expect(values(spec, hourly(Array.from({ length: 3 }, () => [1, 1, 1])), 'k').at(-1)).toBe(100);
  });

  it.each<[string, Record<string, number>, string, number]>([
    ['momentum', { period: 3 }, 'value', 1000 / 12],
    ['roc', { period: 3 }, 'value', -200 / 12],
    ['rsi', { period: 2 }, 'value', 100 / (1 + 2.125 / 1)],
    ['wma', { period: 3 }, 'value', 69 / 6],
    ['bollinger', { period: 2 }, 'upper', 16],
    ['williams_r', { period: 2 }, 'value', -500 / 6],
    ['force', { period: 2 }, 'value', -7],
    ['obv', {}, 'value', 8],
    ['swings', { side_bars: 1 }, 'high', 15],
  ])('computes %s', (name, params, output, expected) => {
    expect(values({ name, params }, bars, output).at(-1)).toBeCloseTo(expected, 9);
  });

  it('builds pivots and VWAP from whole days only', () => {
    const days = hourly(Array.from({ length: 49 }, (__, hour) => (hour < 48 ? [12, 6, 12] : [20, 20, 20])));
    expect(values({ name: 'pivots' }, days, 'r1').slice(-2)).toEqual([_, 14]);
    const vwap = values({ name: 'vwap' }, days);
    expect([vwap[23], vwap[47], vwap[48]]).toEqual([_, 10, 20]);
  });
});

describe('a spec', () => {
  it('is read under any of the indicator’s names, with its defaults filled in', () => {
    const { spec, label } = resolveIndicator({ name: 'Bollinger Bands', params: { period: 50 }, source: 'high' });
    expect(spec).toEqual({ name: 'bollinger', params: { period: 50, deviations: 2 }, source: 'high' });
    expect(label).toBe('bollinger(50,2,high)');
  });

  it.each<[IndicatorSpec, RegExp]>([
    [{ name: 'bolinger' }, /Did you mean bollinger/],
    [{ name: 'ema', params: { length: 5 } }, /no parameter "length". It takes period/],
    [{ name: 'ema', params: { period: 2.5 } }, /whole number from 1 to 1000/],
    [{ name: 'atr', source: 'high' }, /takes no source/],
  ])('is refused with the cause: %j', (spec, message) => {
    expect(() => resolveIndicator(spec)).toThrow(message);
  });
});
