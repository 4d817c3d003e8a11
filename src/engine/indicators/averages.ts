import { HMA, WMA } from 'trading-signals';
import { at } from '../bars';
import { define, length, ONE_LINE, overPrices } from './definition';
import { combine, ema, sma, smma, tabulate } from './kernels';

const average = {
  category: 'trend',
  pane: 'price',
  source: 'close',
  params: { period: length(20) },
  outputs: ONE_LINE,
  warmup: ({ period }: { period: number }) => period - 1,
} as const;

export const AVERAGES = [
  define({
    ...average,
    name: 'sma',
    title: 'Simple moving average',
    description: 'The mean price of the last bars.',
    aliases: ['ma'],
    compute: ({ price }, { period }) => ({ value: sma(price, period) }),
  }),
  define({
    ...average,
    name: 'ema',
    title: 'Exponential moving average',
    description: 'Weights recent prices more. Starts from the first price, as in MT5.',
    recursive: true,
    compute: ({ price }, { period }) => ({ value: ema(price, period) }),
  }),
  define({
    ...average,
    name: 'smma',
    title: 'Smoothed moving average',
    description: 'Wilder’s slow average.',
    aliases: ['rma'],
    recursive: true,
    compute: ({ price }, { period }) => ({ value: smma(price, period) }),
  }),
  define({
    ...average,
    name: 'wma',
    title: 'Linear weighted moving average',
    description: 'Weights fall in a straight line with age.',
    aliases: ['lwma'],
    compute: ({ price }, { period }) => overPrices(price, new WMA(period)),
  }),
  define({
    ...average,
    name: 'hma',
    title: 'Hull moving average',
    description: 'A smooth average with little lag.',
    params: { period: length(20, 2) },
    warmup: ({ period }) => new HMA(period).getRequiredInputs() - 1,
    compute: ({ price }, { period }) => overPrices(price, new HMA(period)),
  }),
  define({
    ...average,
    name: 'dema',
    title: 'Double exponential moving average',
    description: 'An EMA with its lag taken out.',
    recursive: true,
    warmup: ({ period }) => 2 * (period - 1),
    compute({ price }, { period }) {
      const once = ema(price, period);
      return { value: combine(once, ema(once, period), (single, double) => 2 * single - double) };
    },
  }),
  define({
    ...average,
    name: 'tema',
    title: 'Triple exponential moving average',
    description: 'Lags less than DEMA, and overshoots more.',
    recursive: true,
    warmup: ({ period }) => 3 * (period - 1),
    compute({ price }, { period }) {
      const once = ema(price, period);
      const twice = ema(once, period);
      const thrice = ema(twice, period);
      return { value: tabulate(price.length, (i) => 3 * (at(once, i) - at(twice, i)) + at(thrice, i)) };
    },
  }),
];
