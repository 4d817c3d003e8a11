import { AppError } from '#shared/errors';
import { toDecimals, toFigures } from '#shared/format';
import type { IndicatorSpec } from '#shared/indicator-spec';
import { bare, didYouMean } from '#shared/near-names';
import { TIMEFRAME_MS, type Timeframe } from '#shared/timeframes';
import { DAY_MS } from '#shared/units';
import type { Bars } from '../bars';
import { UTC, type Zone } from '../zones';
import { AVERAGES } from './averages';
import type { IndicatorDefinition } from './definition';
import { type Column, priceColumn } from './kernels';
import { LEVELS } from './levels';
import { MOMENTUM } from './momentum';
import { TREND } from './trend';
import { VOLATILITY } from './volatility';
import { VOLUME } from './volume';

export const INDICATORS: readonly IndicatorDefinition[] = [
  AVERAGES,
  TREND,
  MOMENTUM,
  VOLATILITY,
  VOLUME,
  LEVELS,
].flat();

/** After ten periods, Wilder's smoothing, the slowest here, remembers 0.005% of where it began. */
const SETTLING_WARMUPS = 10;
const MIN_SETTLING_BARS = 100;
const MAX_LOOKBACK_BARS = 5000;

/** An indicator with its parameters checked and filled in. */
export interface Indicator {
  definition: IndicatorDefinition;
  /** The spec under its proper name, with every default written out. */
  spec: IndicatorSpec & { params: Record<string, number> };
  /** Such as `ema(50)` or `sma(20,high)`. Equal labels mean equal values. */
  label: string;
  outputs: string[];
  /** This many bars at the start are NaN in every output. */
  warmup: number;
  /** How many earlier bars to supply so that the values shown no longer depend on where the series starts. */
  lookback(timeframe: Timeframe): number;
  /** A column for each output, as long as the bars. A value depends on its own bar and earlier ones only. */
  compute(bars: Bars, zone?: Zone): Record<string, Column>;
}

const BY_NAME = new Map(
  INDICATORS.flatMap((each) => [each.name, each.title, ...(each.aliases ?? [])].map((name) => [bare(name), each])),
);

const refuse = (message: string) => new AppError('invalid_input', message);

function definitionNamed(name: string): IndicatorDefinition {
  const definition = BY_NAME.get(bare(name));
  if (definition) return definition;
  const names = INDICATORS.map((each) => each.name);
  throw refuse(`There is no indicator "${name}".${didYouMean(name, names) || ` There are ${names.join(', ')}.`}`);
}

function checkedParams({ name, params }: IndicatorDefinition, given: Record<string, number>): Record<string, number> {
  const known = Object.keys(params);
  const stray = Object.keys(given).find((key) => !known.includes(key));
  if (stray !== undefined) throw refuse(`${name} has no parameter "${stray}". It takes ${known.join(', ') || 'none'}.`);
  return Object.fromEntries(
    Object.entries(params).map(([key, { default: usual, min, max, integer }]) => {
      const value = given[key] ?? usual;
      if (value >= min && value <= max && (!integer || Number.isInteger(value))) return [key, value];
      throw refuse(`${name}’s ${key} must be a ${integer ? 'whole ' : ''}number from ${min} to ${max}, not ${value}.`);
    }),
  );
}

/** Checks a spec, and throws `invalid_input` naming what is wrong with it. */
export function resolveIndicator(given: IndicatorSpec): Indicator {
  const definition = definitionNamed(given.name);
  const { name, recursive, days = 0 } = definition;
  const params = checkedParams(definition, given.params ?? {});
  if (given.source && !definition.source) throw refuse(`${name} reads whole bars, so it takes no source.`);
  const source = given.source ?? definition.source;
  const shown = [...Object.values(params), ...(source === definition.source ? [] : [source])];
  const warmup = definition.warmup(params);
  const settled = recursive ? Math.max(SETTLING_WARMUPS * warmup, MIN_SETTLING_BARS) : warmup;

  return {
    definition,
    spec: { name, params, ...(source && { source }) },
    label: shown.length > 0 ? `${name}(${shown.join(',')})` : name,
    outputs: Object.keys(definition.outputs),
    warmup,
    lookback: (timeframe) =>
      Math.min(settled + Math.ceil((days * DAY_MS) / TIMEFRAME_MS[timeframe]), MAX_LOOKBACK_BARS),
    compute(bars, zone = UTC) {
      const columns = definition.compute({ bars, price: priceColumn(bars, source ?? 'close'), zone }, params);
      for (const column of Object.values(columns)) column.fill(Number.NaN, 0, warmup);
      return columns;
    },
  };
}

/** Rounds for display: one digit finer than prices on the price scale, five significant digits elsewhere. */
export function roundValue(indicator: Indicator, value: number, digits: number): number | null {
  if (!Number.isFinite(value)) return null;
  if (indicator.definition.pane === 'price') return toDecimals(value, digits + 1);
  return Math.abs(value) >= 1e5 ? Math.round(value) : toFigures(value, 5);
}
