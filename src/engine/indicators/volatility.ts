import { CHOP, KeltnerChannels } from 'trading-signals';
import { AS_VALUE, BANDS, define, factor, length, ONE_LINE, overBars } from './definition';
import { type Column, combine, deviation, highest, lowest, sma, smma, trueRange } from './kernels';

const around = (middle: Column, width: Column, times: number) => ({
  upper: combine(middle, width, (centre, distance) => centre + times * distance),
  middle,
  lower: combine(middle, width, (centre, distance) => centre - times * distance),
});

const gauge = {
  category: 'volatility',
  pane: 'own',
  params: { period: length(14) },
  outputs: ONE_LINE,
  warmup: ({ period }: { period: number }) => period,
} as const;

const channel = {
  category: 'volatility',
  pane: 'price',
  outputs: BANDS,
  warmup: ({ period }: { period: number }) => period - 1,
} as const;

export const VOLATILITY = [
  define({
    ...gauge,
    name: 'atr',
    title: 'Average true range',
    description: 'A bar’s usual range, for sizing stops. A simple mean, as in MT5.',
    compute: ({ bars }, { period }) => ({ value: sma(trueRange(bars), period) }),
  }),
  define({
    ...gauge,
    name: 'atr_wilder',
    title: 'ATR Wilder',
    description: 'The average true range with Wilder’s smoothing.',
    recursive: true,
    compute: ({ bars }, { period }) => ({ value: smma(trueRange(bars), period) }),
  }),
  define({
    ...gauge,
    name: 'stddev',
    title: 'Standard deviation',
    description: 'How widely prices spread around their mean.',
    source: 'close',
    params: { period: length(20) },
    warmup: ({ period }) => period - 1,
    compute: ({ price }, { period }) => ({ value: deviation(price, period) }),
  }),
  define({
    ...gauge,
    name: 'choppiness',
    title: 'Choppiness index',
    description: 'High in a ranging market and low in a trend, from 0 to 100.',
    guides: [38.2, 61.8],
    params: { period: length(14, 2) },
    compute: ({ bars }, { period }) => overBars(bars, new CHOP(period), AS_VALUE),
  }),
  define({
    ...channel,
    name: 'bollinger',
    title: 'Bollinger Bands',
    description: 'A simple mean with bands some standard deviations away.',
    aliases: ['bb', 'bands', 'bbands'],
    source: 'close',
    params: { period: length(20), deviations: factor(2) },
    compute: ({ price }, { period, deviations }) => around(sma(price, period), deviation(price, period), deviations),
  }),
  define({
    ...channel,
    name: 'envelopes',
    title: 'Envelopes',
    description: 'A simple mean with bands a fixed percentage away.',
    source: 'close',
    params: { period: length(14), percent: factor(0.1) },
    compute({ price }, { period, percent }) {
      const middle = sma(price, period);
      return around(middle, middle, percent / 100);
    },
  }),
  define({
    ...channel,
    name: 'keltner',
    title: 'Keltner channel',
    description: 'An EMA with bands some Wilder ATRs away.',
    params: { period: length(20), atr_period: length(10), multiplier: factor(2) },
    recursive: true,
    warmup: ({ period, atr_period }) => Math.max(period, atr_period) - 1,
    compute: ({ bars }, { period, atr_period, multiplier }) =>
      overBars(bars, new KeltnerChannels({ emaInterval: period, atrInterval: atr_period, multiplier }), {
        upper: (result) => result.upper,
        middle: (result) => result.middle,
        lower: (result) => result.lower,
      }),
  }),
  define({
    ...channel,
    name: 'donchian',
    title: 'Donchian channel',
    description: 'The highest high and lowest low, this bar included, for breakouts.',
    params: { period: length(20) },
    compute({ bars }, { period }) {
      const upper = highest(bars.high, period);
      const lower = lowest(bars.low, period);
      return { upper, middle: combine(upper, lower, (top, bottom) => (top + bottom) / 2), lower };
    },
  }),
];
