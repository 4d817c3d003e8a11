import { expect, test } from 'vitest';
import { HOUR_MS } from '#shared/units';
import { randomWalk } from '../../../tests/support/strategies';
import { type Bars, barsOf, sliceBars } from '../bars';
import { UTC } from '../zones';
import { Frame, type LineCache } from './frame';
import { BarsView } from './series';

const bars = barsOf(
  randomWalk(120).map(([open, high, low, close], index) => ({
    time: index * HOUR_MS,
    open,
    high,
    low,
    close,
    volume: 1,
    spread: 0,
  })),
);

/** The last value of lines that differ from one another in one respect each. */
function lastValues(stretch: Bars, cache?: LineCache): number[] {
  const frame = new Frame(stretch, 'H1', UTC, cache);
  const view = new BarsView(frame);
  const { close, high } = view;
  const lines = [
    ...[close.sma(5), close.sma(6), high.sma(5), close.ema(5), close.ema(5).sma(5), close.sma(5).ema(5).ema(5)],
    ...[close.rsi(5), close.highest(5), close.lowest(5), view.atr(5), view.atr(6)],
    ...[close.bollinger(5, 2).upper, close.bollinger(5, 2).lower, close.bollinger(5, 3).upper],
    ...[close.macd(3, 9, 4).main, close.macd(4, 9, 4).main, close.macd(3, 8, 4).main, close.macd(3, 9, 4).signal],
    ...['macd', 'signal'].map((output) => view.indicator('macd', {}, output)),
  ];
  frame.cursor = stretch.time.length - 1;
  return lines.map(({ value }) => value);
}

test('runs that share their lines read what they would have computed, on any stretch of the bars', () => {
  const cache = new Map<string, Float64Array>();
  for (const stretch of [bars, sliceBars(bars, 0, 60), sliceBars(bars, 60), bars])
    expect(lastValues(stretch, cache)).toEqual(lastValues(stretch));
});

test('a line that is in the cache is not computed again', () => {
  const cache = new Map<string, Float64Array>();
  const average = () => new Frame(bars, 'H1', UTC, cache).derive('mean', ({ close }) => close.slice()).values;
  expect(average()).toBe(average());
});
