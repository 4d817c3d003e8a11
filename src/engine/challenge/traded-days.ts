import type { Limits } from '#shared/limits';
import type { Money } from '#shared/units';
import { tradingDays } from '../risk/trading-day';
import { meanOf, medianOf } from '../statistics/intervals';
import type { SampledDay } from './estimate';
import { flattened, peakMinis, type SizedTrade } from './futures-terms';

/** The days on which trades closed, each on an account of which the usual risk is 1%. */
export interface TradedDays {
  days: SampledDay[];
  trades: number;
  /** The median risk, or where most trades name no stop, the average loss. Null with neither. */
  usualRisk: Money | null;
  byStops: boolean;
  /** By the time to be flat by. */
  denied: number;
  cutShort: number;
}

/** Older trades were made by a different trader. */
const MOST_TRADES = 2000;

/** One size for all the trades keeps an oversized one as large as it was. `limits` are those of the challenge. */
export function tradedDays(all: readonly SizedTrade[], limits: Limits): TradedDays {
  const recent = all.slice(-MOST_TRADES);
  const risks = recent.flatMap(({ risk }) => risk || []);
  const byStops = risks.length * 2 > recent.length;
  const usualRisk = byStops ? medianOf(risks) : meanOf(recent.flatMap(({ net }) => (net < 0 ? -net : [])));

  const { trades, denied, cutShort } = flattened(recent, limits);
  const { dayOf, startOf } = tradingDays(limits);
  const byDay = Map.groupBy(trades, ({ closedAt }) => dayOf(closedAt));
  const minis = peakMinis(trades, [...byDay.keys()].map(startOf));
  const openEquity = (usualRisk ?? 1) * 100;
  const days = [...byDay.values()].map((closed, index) => {
    const day = { openEquity, lowEquity: openEquity, highEquity: openEquity, closeEquity: openEquity };
    for (const { net } of closed) {
      day.closeEquity += net;
      day.lowEquity = Math.min(day.lowEquity, day.closeEquity);
      day.highEquity = Math.max(day.highEquity, day.closeEquity);
    }
    return { ...day, entries: closed.length, minis: minis[index] };
  });
  return { days, trades: trades.length, usualRisk, byStops, denied, cutShort };
}
