import { Aroon, PSAR, SuperTrend, VortexIndicator } from 'trading-signals';
import type { Bars } from '../bars';
import { AS_VALUE, define, factor, length, overBars } from './definition';
import {
  type Column,
  change,
  combine,
  delay,
  ema,
  highest,
  lowest,
  percentOf,
  priceColumn,
  smma,
  trueRange,
} from './kernels';

const DIRECTIONAL = { adx: 'line', plus_di: 'line', minus_di: 'line' } as const;

/** Only the larger of a bar's two moves counts. Moves that are equal but for rounding both count as none. */
function directionalMoves({ high, low }: Bars): [Column, Column] {
  const up = change(high);
  const down = change(low).map((move) => -move);
  const larger = (move: number, other: number) => Math.max(move, 0) * Number(move - other > 1e-10);
  return [combine(up, down, larger), combine(down, up, larger)];
}

const directionalIndex = (plus: Column, minus: Column) =>
  combine(plus, minus, (a, b) => (a + b === 0 ? 0 : (100 * Math.abs(a - b)) / (a + b)));

const mean = (a: Column, b: Column) => combine(a, b, (x, y) => (x + y) / 2);

export const TREND = [
  define({
    name: 'adx',
    title: 'Average directional index',
    description: 'Trend strength. As in MT5, each bar’s move is divided by its own range, then EMA-smoothed.',
    category: 'trend',
    pane: 'own',
    guides: [25],
    params: { period: length(14) },
    outputs: DIRECTIONAL,
    recursive: true,
    warmup: ({ period }) => 2 * period - 1,
    compute({ bars }, { period }) {
      const range = trueRange(bars);
      const index = (moves: Column) => ema(percentOf(moves, range, 0).fill(0, 0, 1), period);
      const [up, down] = directionalMoves(bars);
      const lines = { plus_di: index(up), minus_di: index(down) };
      return { adx: ema(directionalIndex(lines.plus_di, lines.minus_di), period), ...lines };
    },
  }),
  define({
    name: 'adx_wilder',
    title: 'ADX Wilder',
    description: 'Trend strength by Wilder’s own formula, as in TradingView’s DMI.',
    category: 'trend',
    aliases: ['dmi'],
    pane: 'own',
    guides: [25],
    params: { period: length(14), smoothing: length(14) },
    outputs: DIRECTIONAL,
    recursive: true,
    warmup: ({ period, smoothing }) => period + smoothing - 1,
    compute({ bars }, { period, smoothing }) {
      const range = smma(trueRange(bars), period);
      const index = (moves: Column) => percentOf(smma(moves, period), range, 0);
      const [up, down] = directionalMoves(bars);
      const lines = { plus_di: index(up), minus_di: index(down) };
      return { adx: smma(directionalIndex(lines.plus_di, lines.minus_di), smoothing), ...lines };
    },
  }),
  define({
    name: 'ichimoku',
    title: 'Ichimoku Kinko Hyo',
    description: 'The cloud is the one in force at each bar. The lagging span is left out, since it looks ahead.',
    category: 'trend',
    pane: 'price',
    params: { tenkan: length(9), kijun: length(26), senkou: length(52) },
    outputs: { tenkan: 'line', kijun: 'line', span_a: 'line', span_b: 'line' },
    warmup: ({ tenkan, kijun, senkou }) => Math.max(tenkan, kijun, senkou) + kijun - 1,
    compute({ bars }, params) {
      const middle = (period: number) => mean(highest(bars.high, period), lowest(bars.low, period));
      const tenkan = middle(params.tenkan);
      const kijun = middle(params.kijun);
      const ahead = (line: Column) => delay(line, params.kijun);
      return { tenkan, kijun, span_a: ahead(mean(tenkan, kijun)), span_b: ahead(middle(params.senkou)) };
    },
  }),
  define({
    name: 'alligator',
    title: 'Alligator',
    description: 'Bill Williams’ three smoothed averages of the median price, shifted by 8, 5 and 3 bars.',
    category: 'trend',
    pane: 'price',
    params: { jaw: length(13), teeth: length(8), lips: length(5) },
    outputs: { jaw: 'line', teeth: 'line', lips: 'line' },
    recursive: true,
    warmup: ({ jaw, teeth, lips }) => Math.max(jaw + 8, teeth + 5, lips + 3) - 1,
    compute({ bars }, { jaw, teeth, lips }) {
      const median = priceColumn(bars, 'median');
      const line = (period: number, shift: number) => delay(smma(median, period), shift);
      return { jaw: line(jaw, 8), teeth: line(teeth, 5), lips: line(lips, 3) };
    },
  }),
  define({
    name: 'sar',
    title: 'Parabolic SAR',
    description: 'A trailing stop that speeds up, and changes side when it is hit.',
    category: 'trend',
    aliases: ['psar'],
    pane: 'price',
    params: { step: factor(0.02, 0.1), maximum: { default: 0.2, min: 0.11, max: 1, integer: false } },
    outputs: { value: 'dots' },
    recursive: true,
    warmup: () => 1,
    compute: ({ bars }, { step, maximum }) =>
      overBars(bars, new PSAR({ accelerationStep: step, accelerationMax: maximum }), AS_VALUE),
  }),
  define({
    name: 'supertrend',
    title: 'Supertrend',
    description: 'An ATR trailing stop: below the price in an uptrend, above it in a downtrend.',
    category: 'trend',
    pane: 'price',
    params: { period: length(10), multiplier: factor(3) },
    outputs: { value: 'dots' },
    recursive: true,
    warmup: ({ period }) => period - 1,
    compute: ({ bars }, { period, multiplier }) =>
      overBars(bars, new SuperTrend({ interval: period, multiplier }), { value: (result) => result.supertrend }),
  }),
  define({
    name: 'aroon',
    title: 'Aroon',
    description: 'How recent the highest high and the lowest low are, from 0 to 100.',
    category: 'trend',
    pane: 'own',
    params: { period: length(14) },
    outputs: { up: 'line', down: 'line' },
    warmup: ({ period }) => period,
    compute: ({ bars }, { period }) =>
      overBars(bars, new Aroon(period), { up: (result) => result.aroonUp, down: (result) => result.aroonDown }),
  }),
  define({
    name: 'vortex',
    title: 'Vortex',
    description: 'Upward and downward movement against the true range. A cross marks a change of trend.',
    category: 'trend',
    pane: 'own',
    guides: [1],
    params: { period: length(14) },
    outputs: { plus: 'line', minus: 'line' },
    warmup: ({ period }) => period,
    compute: ({ bars }, { period }) =>
      overBars(bars, new VortexIndicator(period), { plus: (result) => result.plus, minus: (result) => result.minus }),
  }),
];
