import { CCI, CMO, DeMarker, ROC, UltimateOscillator, WilliamsR } from 'trading-signals';
import { AS_VALUE, define, HISTOGRAM, length, ONE_LINE, overBars, overPrices } from './definition';
import {
  type Column,
  change,
  combine,
  delay,
  ema,
  emaFromMean,
  highest,
  lowest,
  minus,
  percentOf,
  priceColumn,
  rsi,
  sma,
} from './kernels';

const oscillator = { category: 'momentum', pane: 'own' } as const;
const ofPrice = { ...oscillator, source: 'close' } as const;
const periodic = {
  params: { period: length(14) },
  outputs: ONE_LINE,
  warmup: ({ period }: { period: number }) => period,
};

const macdBase = {
  ...ofPrice,
  guides: [0],
  params: { fast: length(12), slow: length(26), signal: length(9) },
  outputs: { macd: 'line', signal: 'line', histogram: 'histogram' },
  recursive: true,
  warmup: ({ fast, slow, signal }: MacdParams) => Math.max(fast, slow) + signal - 2,
} as const;
type MacdParams = Record<'fast' | 'slow' | 'signal', number>;

function macdLines(price: Column, params: MacdParams, line: typeof sma, average: typeof sma) {
  const macd = minus(line(price, params.fast), line(price, params.slow));
  const signal = average(macd, params.signal);
  return { macd, signal, histogram: minus(macd, signal) };
}

export const MOMENTUM = [
  define({
    ...ofPrice,
    ...periodic,
    name: 'rsi',
    title: 'Relative strength index',
    description: 'Gains as a share of all movement. Overbought above 70, oversold below 30.',
    guides: [30, 70],
    recursive: true,
    compute: ({ price }, { period }) => ({ value: rsi(price, period) }),
  }),
  define({
    ...macdBase,
    name: 'macd',
    title: 'MACD',
    description: 'A fast EMA less a slow one. As in MT5, the signal is a simple mean; the histogram is MT5’s OsMA.',
    aliases: ['osma'],
    compute: ({ price }, params) => macdLines(price, params, ema, sma),
  }),
  define({
    ...macdBase,
    name: 'macd_ema',
    title: 'MACD with an EMA signal',
    description: 'MACD as TradingView draws it.',
    compute: ({ price }, params) => macdLines(price, params, emaFromMean, emaFromMean),
  }),
  define({
    ...oscillator,
    name: 'stochastic',
    title: 'Stochastic oscillator',
    description: 'Where the close lies in the recent range; overbought above 80. Slowed by sums, as in MT5.',
    aliases: ['stoch'],
    guides: [20, 80],
    params: { k_period: length(5), d_period: length(3), slowing: length(3) },
    outputs: { k: 'line', d: 'line' },
    warmup: ({ k_period, d_period, slowing }) => k_period + d_period + slowing - 3,
    compute({ bars }, { k_period, d_period, slowing }) {
      const floor = lowest(bars.low, k_period);
      const above = (values: Column) => sma(minus(values, floor), slowing);
      const k = percentOf(above(bars.close), above(highest(bars.high, k_period)), 100);
      return { k, d: sma(k, d_period) };
    },
  }),
  define({
    ...ofPrice,
    name: 'stoch_rsi',
    title: 'Stochastic RSI',
    description: 'Where RSI lies in its own recent range; overbought above 80, oversold below 20.',
    guides: [20, 80],
    params: { period: length(14, 2), k_period: length(3), d_period: length(3) },
    outputs: { k: 'line', d: 'line' },
    recursive: true,
    warmup: ({ period, k_period, d_period }) => 2 * period + k_period + d_period - 3,
    compute({ price }, { period, k_period, d_period }) {
      const strength = rsi(price, period);
      const floor = lowest(strength, period);
      const k = sma(percentOf(minus(strength, floor), minus(highest(strength, period), floor), 50), k_period);
      return { k, d: sma(k, d_period) };
    },
  }),
  define({
    ...oscillator,
    ...periodic,
    name: 'cci',
    title: 'Commodity channel index',
    description: 'The typical price’s distance from its mean; overbought above 100, oversold below -100.',
    guides: [-100, 100],
    params: { period: length(14, 2) },
    warmup: ({ period }) => period - 1,
    compute: ({ bars }, { period }) => overBars(bars, new CCI(period), AS_VALUE),
  }),
  define({
    ...oscillator,
    ...periodic,
    name: 'williams_r',
    title: 'Williams’ percent range',
    description: 'The close against the recent high, from -100 to 0; overbought above -20.',
    aliases: ['wpr'],
    guides: [-80, -20],
    warmup: ({ period }) => period - 1,
    compute: ({ bars }, { period }) => overBars(bars, new WilliamsR(period), AS_VALUE),
  }),
  define({
    ...ofPrice,
    ...periodic,
    name: 'momentum',
    title: 'Momentum',
    description: 'The price as a percentage of an earlier one, so 100 is no change, as in MT5.',
    guides: [100],
    compute: ({ price }, { period }) => ({ value: percentOf(price, delay(price, period), 100) }),
  }),
  define({
    ...ofPrice,
    ...periodic,
    name: 'roc',
    title: 'Rate of change',
    description: 'The change in price, in percent.',
    guides: [0],
    compute: ({ price }, { period }) => ({
      value: overPrices(price, new ROC(period)).value.map((fraction) => 100 * fraction),
    }),
  }),
  define({
    ...ofPrice,
    ...periodic,
    name: 'trix',
    title: 'TRIX',
    description: 'The one-bar change of a triple-smoothed EMA, as a fraction, as in MT5.',
    guides: [0],
    recursive: true,
    warmup: ({ period }) => 3 * period - 2,
    compute({ price }, { period }) {
      const smoothed = ema(ema(ema(price, period), period), period);
      return { value: combine(change(smoothed), delay(smoothed, 1), (move, before) => move / before) };
    },
  }),
  define({
    ...ofPrice,
    ...periodic,
    name: 'cmo',
    title: 'Chande momentum oscillator',
    description: 'Gains less losses as a share of all movement, from -100 to 100.',
    guides: [-50, 50],
    compute: ({ price }, { period }) => overPrices(price, new CMO(period)),
  }),
  define({
    ...oscillator,
    ...periodic,
    name: 'demarker',
    title: 'DeMarker',
    description: 'New highs against new lows, from 0 to 1; overbought above 0.7, oversold below 0.3.',
    guides: [0.3, 0.7],
    compute: ({ bars }, { period }) => overBars(bars, new DeMarker({ interval: period }), AS_VALUE),
  }),
  define({
    ...oscillator,
    name: 'awesome',
    title: 'Awesome oscillator',
    description: 'A fast mean of the median price less a slow one.',
    aliases: ['ao'],
    guides: [0],
    params: { fast: length(5), slow: length(34) },
    outputs: HISTOGRAM,
    warmup: ({ fast, slow }) => Math.max(fast, slow) - 1,
    compute({ bars }, { fast, slow }) {
      const median = priceColumn(bars, 'median');
      return { value: minus(sma(median, fast), sma(median, slow)) };
    },
  }),
  define({
    ...oscillator,
    name: 'ultimate',
    title: 'Ultimate oscillator',
    description: 'Buying pressure over three spans; overbought above 70, oversold below 30.',
    guides: [30, 70],
    params: { fast: length(7), middle: length(14), slow: length(28) },
    outputs: ONE_LINE,
    warmup: ({ fast, middle, slow }) => Math.max(fast, middle, slow),
    compute: ({ bars }, { fast, middle, slow }) =>
      overBars(bars, new UltimateOscillator({ shortPeriod: fast, mediumPeriod: middle, longPeriod: slow }), AS_VALUE),
  }),
  define({
    ...oscillator,
    name: 'elder_ray',
    title: 'Bulls and bears power',
    description: 'How far the high and the low lie from an EMA of the close.',
    guides: [0],
    params: { period: length(13) },
    outputs: { bulls: 'line', bears: 'line' },
    recursive: true,
    warmup: ({ period }) => period - 1,
    compute({ bars }, { period }) {
      const average = ema(bars.close, period);
      return { bulls: minus(bars.high, average), bears: minus(bars.low, average) };
    },
  }),
];
