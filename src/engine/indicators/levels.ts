import { at } from '../bars';
import { barEnd, resample } from '../resample';
import { define, type IndicatorInput, length, ONE_LINE } from './definition';
import { type Column, highest, lowest, priceColumn, tabulate } from './kernels';

/** Numbers each bar's trading day. Day 0 may have begun before the first bar, so nothing is built on it. */
function dayNumbers({ bars, zone }: IndicatorInput): Column {
  let day = -1;
  let end = Number.NEGATIVE_INFINITY;
  return bars.time.map((time) => {
    if (time >= end) {
      day++;
      end = barEnd(time, 'D1', zone);
    }
    return day;
  });
}

/** Holds the latest value that was the extreme of the bars on both its sides, from the bar that confirms it. */
function lastSwing(values: Column, extremes: Column, side: number): Column {
  let level = Number.NaN;
  return extremes.map((extreme, index) => {
    if (values[index - side] === extreme) level = extreme;
    return level;
  });
}

export const LEVELS = [
  define({
    name: 'vwap',
    title: 'Volume-weighted average price',
    description: 'The mean price of the broker’s day so far, weighted by volume.',
    category: 'levels',
    pane: 'price',
    source: 'typical',
    params: {},
    outputs: ONE_LINE,
    days: 1,
    warmup: () => 1,
    compute(input) {
      let money = 0;
      let volume = 0;
      const value = dayNumbers(input).map((day, index, days) => {
        if (day !== days[index - 1]) [money, volume] = [0, 0];
        money += at(input.price, index) * at(input.bars.volume, index);
        volume += at(input.bars.volume, index);
        return day === 0 ? Number.NaN : money / volume;
      });
      return { value };
    },
  }),
  define({
    name: 'pivots',
    title: 'Daily pivot points',
    description: 'Classic support and resistance from the broker’s previous day.',
    category: 'levels',
    pane: 'price',
    params: {},
    outputs: { r2: 'dots', r1: 'dots', pivot: 'dots', s1: 'dots', s2: 'dots' },
    days: 2,
    warmup: () => 2,
    compute(input) {
      const daily = resample(input.bars, 'D1', input.zone);
      const typical = priceColumn(daily, 'typical');
      const days = dayNumbers(input);
      const level = (from: (pivot: number, high: number, low: number) => number) =>
        tabulate(days.length, (index) => {
          const day = at(days, index) - 1;
          return day < 1 ? Number.NaN : from(at(typical, day), at(daily.high, day), at(daily.low, day));
        });
      return {
        r2: level((pivot, high, low) => pivot + high - low),
        r1: level((pivot, _, low) => 2 * pivot - low),
        pivot: level((pivot) => pivot),
        s1: level((pivot, high) => 2 * pivot - high),
        s2: level((pivot, high, low) => pivot - high + low),
      };
    },
  }),
  define({
    name: 'swings',
    title: 'Swing high and low',
    description: 'The last fractal high and low, as support and resistance. Each appears only once it is confirmed.',
    category: 'levels',
    aliases: ['fractals'],
    pane: 'price',
    params: { side_bars: length(2) },
    outputs: { high: 'dots', low: 'dots' },
    recursive: true,
    warmup: ({ side_bars }) => 2 * side_bars,
    compute: ({ bars }, { side_bars }) => ({
      high: lastSwing(bars.high, highest(bars.high, 2 * side_bars + 1), side_bars),
      low: lastSwing(bars.low, lowest(bars.low, 2 * side_bars + 1), side_bars),
    }),
  }),
];
