import { at, BAR_COLUMNS, type Bars, mapColumns } from '../../../engine/bars';
import { barStart } from '../../../engine/resample';
import { UTC, zoneNamed } from '../../../engine/zones';
import type { Input, Output } from '../../../shared/catalogue';
import { AppError } from '../../../shared/errors';
import { TIMEFRAME_MS, TIMEFRAMES, type Timeframe } from '../../../shared/timeframes';
import { DAY_MS, MINUTE_MS, toIso } from '../../../shared/units';
import type { BarShelf } from '../bar-store';
import { type FileBars, readBars } from './read-bars';
import { badLine } from './table';

/** Sorts by time and drops rows that are exact repeats. Two different bars for one time are an error. */
function inOrder({ bars, lines }: FileBars): Bars {
  const { time } = bars;
  if (time.every((stamp, index) => index === 0 || stamp > at(time, index - 1))) return bars;
  const sorted = [...time.keys()].sort((a, b) => at(time, a) - at(time, b));
  const kept = sorted.filter((index, rank) => {
    const earlier = sorted[rank - 1];
    if (earlier === undefined || time[earlier] !== time[index]) return true;
    if (BAR_COLUMNS.every((column) => bars[column][earlier] === bars[column][index])) return false;
    throw badLine(lines[index] ?? 0, `line ${lines[earlier]} has another bar for the same time.`);
  });
  return mapColumns((column) => Float64Array.from(kept, (index) => at(bars[column], index)));
}

/** The coarsest timeframe on whose boundaries every bar opens, confirmed by two bars being neighbours. */
function timeframeOf({ time }: Bars): Timeframe {
  if (time.length < 2) throw new AppError('bad_file', 'One bar does not show its timeframe. Export a longer period.');
  let shortest = Number.POSITIVE_INFINITY;
  for (let index = 1; index < time.length; index++)
    shortest = Math.min(shortest, at(time, index) - at(time, index - 1));
  const found = TIMEFRAMES.findLast((timeframe) => time.every((stamp) => barStart(stamp, timeframe, UTC) === stamp));
  // A short daily file can span a weekend and nothing else.
  if (found && (shortest <= TIMEFRAME_MS[found] || shortest >= DAY_MS)) return found;
  throw new AppError(
    'bad_file',
    `The closest bars are ${shortest / MINUTE_MS} minutes apart, and their times fit none of ${TIMEFRAMES.join(', ')}. ` +
      'Nothing was imported.',
  );
}

export async function importFile(shelf: BarShelf, input: Input<'import_history'>): Promise<Output<'import_history'>> {
  const symbol = input.symbol.toUpperCase();
  const earlier = shelf.series().find((series) => series.symbol === symbol);
  const zone = zoneNamed(input.timezone ?? earlier?.timezone ?? 'UTC');
  if (earlier && earlier.timezone !== zone.name) {
    throw new AppError(
      'conflict',
      `${symbol}'s history was imported with the zone ${earlier.timezone}, and bars in ${zone.name} would not line ` +
        'up with it. Use that zone, or another symbol name.',
    );
  }

  const file = await readBars(input.path);
  const timeframe = timeframeOf(inOrder(file));
  // Sorted again in UTC, where an hour that the clocks skipped would collide with its neighbour.
  const bars = inOrder({ ...file, bars: { ...file.bars, time: file.bars.time.map(zone.toUtc) } });
  shelf.write({ symbol, timeframe, timezone: zone.name, digits: file.digits }, bars);

  const assumed = `The file's times were read as ${zone.name}. MetaTrader writes the broker's time, often NY+7.`;
  return {
    symbol,
    timeframe,
    timezone: zone.name,
    bars: bars.time.length,
    from: toIso(at(bars.time, 0)),
    to: toIso(at(bars.time, bars.time.length - 1)),
    notes: input.timezone === undefined ? [assumed] : [],
  };
}
