import { setImmediate as nextTurn } from 'node:timers/promises';
import { barsBetween } from '#engine/bars';
import { barEnd, barStart } from '#engine/resample';
import { isWeekday } from '#engine/wall-time';
import { dateIn, zoneNamed } from '#engine/zones';
import type { Output } from '#shared/catalogue';
import { TIMEFRAME_MS } from '#shared/timeframes';
import { DAY_MS } from '#shared/units';
import type { Series } from '../brokers/practice/price-source';
import type { BarShelf } from './bar-store';

type Coverage = Output<'get_history_coverage'>;

const MOST_GAPS = 50;

/** Bars by month, and the runs of weekdays that have none, on the series' own clock. */
export async function coverageOf(shelf: Pick<BarShelf, 'read'>, series: Series): Promise<Coverage> {
  const zone = zoneNamed(series.timezone);
  const dateOf = (time: number) => dateIn(zone, time);
  const showsDays = TIMEFRAME_MS[series.timeframe] <= DAY_MS;
  const months: Coverage['months'] = [];
  const gaps: Coverage['gaps'] = [];
  let inGap = false;

  for (let from = barStart(series.first, 'D1', zone); from <= series.last; from = barEnd(from, 'MN1', zone)) {
    const to = Math.min(barEnd(from, 'MN1', zone), series.last + 1);
    const bars = shelf.read(series, { from, to, limit: Number.MAX_SAFE_INTEGER, keep: 'first' });
    const month = { month: dateOf(from).slice(0, 7), bars: bars.time.length, missing_weekdays: 0 };
    for (let day = from; showsDays && day < to; day = barEnd(day, 'D1', zone)) {
      if (barsBetween(bars, day, barEnd(day, 'D1', zone)).time.length > 0) inGap = false;
      else if (isWeekday(day, zone)) {
        const before = (inGap ? gaps.pop() : undefined) ?? { from: dateOf(day), weekdays: 0 };
        gaps.push({ from: before.from, to: dateOf(day), weekdays: before.weekdays + 1 });
        month.missing_weekdays++;
        inGap = true;
      }
    }
    months.push(month);
    await nextTurn();
  }
  const longest = gaps.sort((a, b) => b.weekdays - a.weekdays).slice(0, MOST_GAPS);
  const notes = gaps.length > MOST_GAPS ? [`These are the longest ${MOST_GAPS} of ${gaps.length} gaps.`] : [];
  return { months, gaps: longest, notes };
}
