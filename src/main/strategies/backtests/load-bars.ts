import { setImmediate as nextTurn } from 'node:timers/promises';
import { costsPaidPercent } from '#engine/backtest/costs-paid';
import { type Bars, latestBars } from '#engine/bars';
import { barStart } from '#engine/resample';
import { WARM_UP_BARS } from '#engine/strategy/runtime';
import { AppError } from '#shared/errors';
import { sum } from '#shared/money';
import { TIMEFRAME_MS, type Timeframe } from '#shared/timeframes';
import { DAY_MS, type EpochMs, toIso } from '#shared/units';
import { inPoints, type Setup } from './setup';

const MAX_BARS = 10_000_000;
/** Read at a time, between which the app does its other work. */
const STRETCH_MS = 45 * DAY_MS;
const ASSUMED_SPREAD_POINTS = 10;

export interface LoadedBars {
  /** Each timeframe's bars, in consecutive parts. */
  series: Map<Timeframe, Bars[]>;
  others: Timeframe[];
  fine: Timeframe | null;
  count: number;
  costsPaid: number;
  notes: string[];
}

const countOf = (parts: readonly Bars[]) => sum(parts, ({ time }) => time.length);

/**
 * Reads the bars of the backtest's symbol that comes after the `earlier` ones, with their warm-up, other timeframes and
 * finer bars, and settles the spread.
 */
export async function loadBars(
  setup: Setup,
  timeframes: readonly Timeframe[],
  signal: AbortSignal,
  earlier: readonly LoadedBars[] = [],
): Promise<LoadedBars> {
  const { timeframe, from, to, basket } = setup;
  const source = basket[earlier.length - 1] ?? setup.source;
  const settings = setup.settings.basket?.[earlier.length - 1] ?? setup.settings;
  const room = MAX_BARS - sum(earlier, (loaded) => loaded.count);
  const { name } = source.contract;
  let count = 0;

  async function read(frame: Timeframe, start: EpochMs): Promise<Bars[]> {
    const parts: Bars[] = [];
    for (let time = start; time < to; time += STRETCH_MS) {
      const query = { from: time, to: Math.min(to, time + STRETCH_MS), limit: MAX_BARS, keep: 'first' } as const;
      const stretch = source.readStored?.(frame, query) ?? [await source.read(frame, query)];
      count += countOf(stretch);
      if (count > room)
        throw new AppError('too_large', `A backtest reads at most ${MAX_BARS} bars. Choose a shorter period.`);
      parts.push(...stretch);
      await nextTurn();
      signal.throwIfAborted();
    }
    return parts;
  }

  const tested = await read(timeframe, from);
  if (count === 0)
    throw new AppError('not_found', `${name} has no ${timeframe} bars from ${toIso(from)} to ${toIso(to)}.`);
  const series = new Map([[timeframe, [await source.read(timeframe, latestBars(WARM_UP_BARS, from)), ...tested]]]);
  const others = [...new Set(timeframes)].filter((other) => other !== timeframe);
  for (const other of others) {
    const start = barStart(from, other, source.zone);
    series.set(other, [await source.read(other, latestBars(WARM_UP_BARS, start)), ...(await read(other, start))]);
  }

  const fits = (frame: Timeframe) =>
    TIMEFRAME_MS[frame] < TIMEFRAME_MS[timeframe] &&
    (to - from) / TIMEFRAME_MS[frame] <= source.finer.most / (1 + basket.length);
  const finer = source.finer.timeframes.find(fits);
  if (finer && !series.has(finer)) series.set(finer, await read(finer, from));
  const fine = finer && countOf(series.get(finer) ?? []) > 0 ? finer : null;

  const lacksSpreads = settings.spread_points === null && !tested.some(({ spread }) => spread.some(Boolean));
  const { contract } = source;
  const assumed = inPoints(contract, contract.future && 1, ASSUMED_SPREAD_POINTS) ?? 0;
  const fixed = lacksSpreads ? assumed : settings.spread_points;
  const withSpread = (part: Bars) =>
    fixed === null ? part : { ...part, spread: new Float64Array(part.time.length).fill(fixed) };
  for (const [frame, parts] of series) series.set(frame, parts.map(withSpread));
  const assumption = contract.future
    ? '1 tick was assumed.'
    : `${fixed} points were assumed. Set spread_points to your broker’s.`;
  const notes = lacksSpreads
    ? [`${basket.length > 0 ? `${name}’s` : 'The'} bars hold no spreads, so ${assumption}`]
    : [];
  return { series, others, fine, count, notes, costsPaid: costsPaidPercent(contract, settings, tested, assumed) };
}
