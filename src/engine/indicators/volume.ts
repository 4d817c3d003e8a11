import { AD, CMF } from 'trading-signals';
import { AS_VALUE, define, HISTOGRAM, length, ONE_LINE, overBars } from './definition';
import { change, combine, percentOf, runningTotal, sma } from './kernels';

const flow = { category: 'volume', pane: 'own', outputs: ONE_LINE } as const;
const times = (a: number, b: number) => a * b;

export const VOLUME = [
  define({
    ...flow,
    name: 'volume',
    title: 'Volume',
    description: 'Each bar’s volume, which on most MT5 symbols counts ticks.',
    params: {},
    outputs: HISTOGRAM,
    warmup: () => 0,
    compute: ({ bars }) => ({ value: bars.volume.slice() }),
  }),
  define({
    ...flow,
    name: 'mfi',
    title: 'Money flow index',
    description: 'An RSI weighted by volume; overbought above 80, oversold below 20.',
    source: 'typical',
    guides: [20, 80],
    params: { period: length(14) },
    warmup: ({ period }) => period,
    compute({ bars, price }, { period }) {
      const signed = combine(change(price).map(Math.sign), combine(price, bars.volume, times), times);
      const inflow = signed.map((money) => Math.max(money, 0));
      return { value: percentOf(sma(inflow, period), sma(signed.map(Math.abs), period), 100) };
    },
  }),
  define({
    ...flow,
    name: 'obv',
    cumulative: true,
    title: 'On-balance volume',
    description: 'Volume added on up bars and taken on down bars. Read its slope: its level depends on the first bar.',
    params: {},
    warmup: () => 0,
    compute: ({ bars }) => ({
      value: runningTotal(combine(change(bars.close).map(Math.sign).fill(1, 0, 1), bars.volume, times)),
    }),
  }),
  define({
    ...flow,
    name: 'ad',
    cumulative: true,
    title: 'Accumulation/distribution',
    description: 'Volume weighted by where each bar closed. Read its slope: its level depends on the first bar.',
    params: {},
    warmup: () => 0,
    compute: ({ bars }) => overBars(bars, new AD(), AS_VALUE),
  }),
  define({
    ...flow,
    name: 'cmf',
    title: 'Chaikin money flow',
    description: 'Buying or selling pressure, from -1 to 1.',
    guides: [0],
    params: { period: length(20) },
    warmup: ({ period }) => period - 1,
    compute: ({ bars }, { period }) => overBars(bars, new CMF(period), AS_VALUE),
  }),
  define({
    ...flow,
    name: 'force',
    title: 'Force index',
    description: 'Volume times the change in a simple mean of the price, as in MT5.',
    source: 'close',
    guides: [0],
    params: { period: length(13) },
    warmup: ({ period }) => period,
    compute: ({ bars, price }, { period }) => ({ value: combine(change(sma(price, period)), bars.volume, times) }),
  }),
];
