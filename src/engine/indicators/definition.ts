import type { IndicatorCategory, PlotStyle, PriceSource } from '#shared/indicator-spec';
import { at, type Bars } from '../bars';
import type { Zone } from '../zones';
import { blank, type Column } from './kernels';

const MAX_PERIOD = 1000;

export interface Parameter {
  default: number;
  min: number;
  max: number;
  integer: boolean;
}

export interface IndicatorInput {
  bars: Bars;
  /** The column that the spec's `source` chose. */
  price: Column;
  /** The broker's clock, for indicators that start again each day. */
  zone: Zone;
}

export interface IndicatorDefinition<Param extends string = string, Output extends string = string> {
  name: string;
  title: string;
  description: string;
  category: IndicatorCategory;
  aliases?: readonly string[];
  /** Drawn over the candles, or in a pane of its own. */
  pane: 'price' | 'own';
  /** Values worth a line across its pane. */
  guides?: readonly number[];
  /** The default price column. One that reads whole bars has none. */
  source?: PriceSource;
  params: Record<Param, Parameter>;
  outputs: Record<Output, PlotStyle>;
  /** How many bars at the start have no value. */
  warmup(params: Record<Param, number>): number;
  /** Each value feeds the next, so where the series starts matters for several warm-ups more. */
  recursive?: boolean;
  /** A running total, whose level depends on its first bar for ever. */
  cumulative?: boolean;
  /** It needs this many trading days, whatever the timeframe. */
  days?: number;
  compute(input: IndicatorInput, params: Record<Param, number>): Record<NoInfer<Output>, Column>;
}

export const define = <Param extends string, Output extends string>(
  definition: IndicatorDefinition<Param, Output>,
): IndicatorDefinition => definition;

export const length = (bars: number, min = 1): Parameter => ({ default: bars, min, max: MAX_PERIOD, integer: true });

export const factor = (value: number, max = 100): Parameter => ({ default: value, min: 0.001, max, integer: false });

export const ONE_LINE = { value: 'line' } as const;
export const HISTOGRAM = { value: 'histogram' } as const;
export const BANDS = { upper: 'line', middle: 'line', lower: 'line' } as const;

interface Streaming<Input, Result> {
  add(input: Input): Result | null;
}

type Candle = Record<'open' | 'high' | 'low' | 'close' | 'volume', number>;

/** Feeds a trading-signals indicator one price at a time. */
export const overPrices = (price: Column, indicator: Streaming<number, number>): { value: Column } => ({
  value: price.map((value) => indicator.add(value) ?? Number.NaN),
});

/** Feeds a trading-signals indicator one bar at a time, and reads each output from its results. */
export function overBars<Result, Output extends string>(
  { open, high, low, close, volume }: Bars,
  indicator: Streaming<Candle, Result>,
  readers: Record<Output, (result: Result) => number>,
): Record<Output, Column> {
  const outputs = (Object.keys(readers) as Output[]).map((name) => [name, blank(close.length)] as const);
  for (let i = 0; i < close.length; i++) {
    const candle = {
      open: at(open, i),
      high: at(high, i),
      low: at(low, i),
      close: at(close, i),
      volume: at(volume, i),
    };
    const result = indicator.add(candle);
    if (result !== null) for (const [name, column] of outputs) column[i] = readers[name](result);
  }
  return Object.fromEntries(outputs) as Record<Output, Column>;
}

export const AS_VALUE = { value: (result: number) => result };
