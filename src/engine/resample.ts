import { TIMEFRAME_MS, type Timeframe } from '#shared/timeframes';
import { DAY_MS, type EpochMs } from '#shared/units';
import { allocateBars, at, type Bars, mapColumns } from './bars';
import type { Zone } from './zones';

/** Weeks open on Sunday, as in MetaTrader, and 1970 began on a Thursday. */
const FIRST_SUNDAY_MS = 3 * DAY_MS;

/** The wall time at which the bar that holds `wall` opens, or with `ahead` of 1 the bar after it. */
function wallBoundary(wall: number, timeframe: Timeframe, ahead: 0 | 1): number {
  if (timeframe === 'MN1') {
    const date = new Date(wall);
    return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + ahead);
  }
  const length = TIMEFRAME_MS[timeframe];
  const origin = timeframe === 'W1' ? FIRST_SUNDAY_MS : 0;
  return origin + (Math.floor((wall - origin) / length) + ahead) * length;
}

function boundary(time: EpochMs, timeframe: Timeframe, zone: Zone, ahead: 0 | 1): EpochMs {
  const wall = zone.toWall(time);
  const edge = wallBoundary(wall, timeframe, ahead);
  // An hour that the clocks repeat has two meanings, so short bars keep the offset of their own instant.
  return TIMEFRAME_MS[timeframe] <= TIMEFRAME_MS.H1 ? time + edge - wall : zone.toUtc(edge);
}

/** Bars are cut on the broker's clock, so that H4 and D1 match the trader's terminal. */
export const barStart = (time: EpochMs, timeframe: Timeframe, zone: Zone) => boundary(time, timeframe, zone, 0);

export const barEnd = (time: EpochMs, timeframe: Timeframe, zone: Zone) => boundary(time, timeframe, zone, 1);

/** Weeks straddle months, and otherwise every timeframe divides the next. */
export const canResample = (from: Timeframe, to: Timeframe): boolean =>
  from === to || (from !== 'W1' && TIMEFRAME_MS[from] < TIMEFRAME_MS[to]);

/** Builds a higher timeframe as MetaTrader does: volumes add up, and the spread is the smallest. */
export function resample(bars: Bars, timeframe: Timeframe, zone: Zone): Bars {
  const out = allocateBars(bars.time.length);
  let last = -1;
  let end = Number.NEGATIVE_INFINITY;
  for (let index = 0; index < bars.time.length; index++) {
    const time = at(bars.time, index);
    if (time >= end) {
      last++;
      end = barEnd(time, timeframe, zone);
      out.time[last] = barStart(time, timeframe, zone);
      out.open[last] = at(bars.open, index);
      out.low[last] = Number.POSITIVE_INFINITY;
      out.spread[last] = Number.POSITIVE_INFINITY;
    }
    out.high[last] = Math.max(at(out.high, last), at(bars.high, index));
    out.low[last] = Math.min(at(out.low, last), at(bars.low, index));
    out.close[last] = at(bars.close, index);
    out.volume[last] = at(out.volume, last) + at(bars.volume, index);
    out.spread[last] = Math.min(at(out.spread, last), at(bars.spread, index));
  }
  return mapColumns((column) => out[column].slice(0, last + 1));
}
