import type { Coverage } from '#shared/catalogue/backtests';
import { TIMEFRAME_MS } from '#shared/timeframes';
import { DAY_MS, type EpochMs, HOUR_MS, toIso } from '#shared/units';
import { at, indexAtOrAfter } from '../bars';
import { Frame } from '../strategy/frame';
import type { MarketData } from './tape';

const LISTED_GAPS = 5;
/** Shorter silences are daily breaks, or minutes without a tick. */
const SHORTEST_GAP_MS = 3 * HOUR_MS;

/** The time in [from, to) that falls from Monday to Friday on a wall clock. */
function weekdayMs(from: number, to: number): number {
  const elapsed = (wall: number) => {
    const sinceMonday = wall + 3 * DAY_MS;
    const weeks = Math.floor(sinceMonday / (7 * DAY_MS));
    return weeks * 5 * DAY_MS + Math.min(sinceMonday - weeks * 7 * DAY_MS, 5 * DAY_MS);
  };
  return elapsed(to) - elapsed(from);
}

/** What the data holds from `from` on, and where it is silent on weekdays. */
export function coverageOf({ bars, timeframe, zone, fine }: MarketData, from: EpochMs): Omit<Coverage, 'source'> {
  const frame = new Frame(bars, timeframe, zone);
  const first = indexAtOrAfter(bars, from);
  const last = bars.time.length - 1;
  const suspicious = TIMEFRAME_MS[timeframe] + SHORTEST_GAP_MS;
  const gaps: { from: EpochMs; to: EpochMs; missing: number }[] = [];
  for (let index = first; index < last; index++) {
    const to = at(bars.time, index + 1);
    if (to - at(bars.time, index) <= suspicious) continue;
    const closed = frame.closeOf(index);
    const missing = weekdayMs(zone.toWall(closed), zone.toWall(to));
    if (missing > SHORTEST_GAP_MS) gaps.push({ from: closed, to, missing });
  }
  const inner = fine?.bars.time;
  return {
    from: toIso(at(bars.time, first)),
    to: toIso(frame.closeOf(last)),
    bars: last + 1 - first,
    warm_up_bars: first,
    finer:
      fine && inner
        ? { timeframe: fine.timeframe, from: toIso(at(inner, 0)), to: toIso(at(inner, inner.length - 1)) }
        : null,
    gap_count: gaps.length,
    longest_gaps: gaps
      .sort((a, b) => b.missing - a.missing)
      .slice(0, LISTED_GAPS)
      .map((gap) => ({ from: toIso(gap.from), to: toIso(gap.to), weekday_hours: Math.round(gap.missing / HOUR_MS) })),
  };
}
