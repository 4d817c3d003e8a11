import { type Bars, barsBetween, latestBars } from '#engine/bars';
import { barStart } from '#engine/resample';
import { affects } from '#engine/risk/blackout';
import { AppError, hasCode } from '#shared/errors';
import { DAY_MS, type EpochMs, toIso } from '#shared/units';
import type { Feed } from '../../markets/brokers/broker';
import type { Calendar } from '../../markets/calendar/calendar';

export const STUDIED_TIMEFRAMES = ['D1', 'H4', 'H1', 'M15'] as const;
export type StudiedTimeframe = (typeof STUDIED_TIMEFRAMES)[number];

const DEPTH: Record<StudiedTimeframe, number> = { D1: 400, H4: 600, H1: 1000, M15: 1000 };
const PAST_NEWS_MS = 14 * DAY_MS;
const COMING_NEWS_MS = 7 * DAY_MS;

export type Material = Awaited<ReturnType<typeof gatherMaterial>>;

/** All that a run may see, read once. Its tools are given this and no feed, so they cannot reach past `asOf`. */
export async function gatherMaterial(
  { feed, calendar }: { feed: Feed; calendar: Calendar },
  { symbol, asOf, backdated }: { symbol: string; asOf: EpochMs; backdated: boolean },
) {
  const contract = await feed.contract(symbol);
  const zone = feed.zone(symbol);
  const series = new Map<StudiedTimeframe, Bars>();
  const gaps: string[] = [];
  for (const timeframe of STUDIED_TIMEFRAMES) {
    // The bar that holds `asOf` closes after it.
    const end = barStart(asOf, timeframe, zone);
    try {
      const bars = barsBetween(await feed.bars(symbol, timeframe, latestBars(DEPTH[timeframe], end)), 0, end);
      if (bars.time.length > 0) series.set(timeframe, bars);
    } catch (error) {
      if (!hasCode(error, 'not_found')) throw error;
    }
    if (!series.has(timeframe)) gaps.push(`There are no finished ${timeframe} bars.`);
  }
  if (series.size === 0) throw new AppError('not_found', `${symbol} has no finished bars by ${toIso(asOf)}.`);

  const events = calendar
    .between(asOf - PAST_NEWS_MS, backdated ? asOf : asOf + COMING_NEWS_MS, asOf)
    .filter((event) => event.impact !== 'low' && affects(event, contract));
  if (!calendar.coversRange(asOf - PAST_NEWS_MS, asOf)) gaps.push('The calendar lacks part of the last two weeks.');
  if (feed.kind() === 'simulated') gaps.push('These prices are simulated, and say nothing about the real market.');
  if (backdated)
    gaps.push(`No price or event after ${toIso(asOf)} was shown, though a model may recall some from its training.`);
  return { symbol, digits: contract.digits, feed: feed.kind(), zone, asOf, series, events, gaps };
}
