import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import { at, type Bar, type BarQuery, type Bars, barsOf, concatBars, selectBars } from '#engine/bars';
import { AppError } from '#shared/errors';
import { TIMEFRAME_MS, type Timeframe } from '#shared/timeframes';
import { DAY_MS, type EpochMs, MINUTE_MS, SECOND_MS } from '#shared/units';
import type { Series } from '../practice/price-source';
import { TerminalError } from './failures';
import type { Desk } from './reader';

export const TIMEFRAME_CODES: Record<Timeframe, number> = {
  M1: 1,
  M5: 5,
  M15: 15,
  M30: 30,
  H1: 16385,
  H4: 16388,
  D1: 16408,
  W1: 32769,
  MN1: 49153,
};
const PAGE_BARS = 5000;
const MAX_PAGES_PER_CALL = 40;
/** A terminal that is still downloading answers short, so a short answer is asked for again. */
const SHORT_TRIES = 3;
const SHORT_PAUSE_MS = 150;
/** How long it is believed that the terminal has nothing earlier. */
const START_TRUSTED_MS = MINUTE_MS;

type Header = Pick<Series, 'symbol' | 'timeframe' | 'timezone' | 'digits'>;

/** A general failure, and "not found": the two ways in which a terminal says that it has no such bars. */
const NO_BARS = [-1, -4];

function ifNoBars(error: unknown): never[] {
  if (error instanceof TerminalError && !error.outage && NO_BARS.includes(error.failure.code)) return [];
  throw error;
}

/** Where one server's closed bars are kept. */
export interface Shelf {
  series(): Series[];
  read(series: Header, query: BarQuery): Bars;
  write(header: Header, bars: Bars): void;
}

const loading = ({ symbol, timeframe }: Header) =>
  new AppError('unavailable', `The terminal is still loading ${symbol} ${timeframe} history. Try again in a moment.`);

/**
 * The broker's bars. Each series is kept as one unbroken run, which grows at either end by pages that touch it,
 * so a download that was cut short leaves no hole. The unfinished bar is never stored.
 */
export function createBarCache({ call, clock, zone }: Desk, shelf: () => Shelf) {
  const turns = new PQueue({ concurrency: 1 });
  const startSeenAt = new Map<string, EpochMs>();

  const stored = ({ symbol, timeframe }: Header) =>
    shelf()
      .series()
      .find((series) => series.symbol === symbol && series.timeframe === timeframe);

  /**
   * Up to `count` bars that open before `end`, oldest first. The bar at `end` is asked for too, so that a terminal
   * with nothing earlier still has something to answer, and no answer means that it is not ready.
   */
  async function page(header: Header, end: EpochMs, count: number): Promise<Bar[]> {
    // The package refuses a count that reaches the terminal's "Max bars in chart".
    const most = (await call('status', {})).terminal.maxbars - 1;
    const params = {
      name: header.symbol,
      timeframe: TIMEFRAME_CODES[header.timeframe],
      end: Math.floor(zone().toWall(end) / SECOND_MS),
      count: Math.min(most, Math.min(PAGE_BARS, Math.ceil(count)) + 1),
    };
    for (let tries = 1; ; tries++) {
      const rows = await call('bars', params).catch(ifNoBars);
      const bars = rows.flatMap(([wall, open, high, low, close, volume, spread]) => {
        const time = zone().toUtc(wall * SECOND_MS);
        return time < end ? { time, open, high, low, close, volume, spread } : [];
      });
      if (bars.length > 0 || tries === SHORT_TRIES) {
        // We may hold bars that the terminal has since let go, and it will never answer for those.
        const isPastCap = (clock.now() - end) / TIMEFRAME_MS[header.timeframe] >= most;
        if (rows.length === 0 && !isPastCap) throw loading(header);
        // The hour that the clocks skip lands on its neighbour.
        return [...new Map(bars.map((bar) => [bar.time, bar])).values()].sort((a, b) => a.time - b.time);
      }
      await sleep(SHORT_PAUSE_MS);
    }
  }

  /** Stores what has closed since the last call, and gives the newest bar. */
  async function catchUp(header: Header): Promise<Bar> {
    const last = stored(header)?.last;
    const missing = last === undefined ? 0 : (clock.now() - last) / TIMEFRAME_MS[header.timeframe];
    let bars = await page(header, clock.now() + DAY_MS, Math.max(0, missing) + 1);
    for (let first = bars[0]; first && last !== undefined && first.time > last; ) {
      const earlier = await page(header, first.time, PAGE_BARS);
      bars = earlier.concat(bars);
      first = earlier[0];
    }
    const newest = bars.pop();
    if (!newest) throw loading(header);
    const closed = bars.filter(({ time }) => last === undefined || time > last);
    if (closed.length > 0) shelf().write(header, barsOf(closed));
    return newest;
  }

  async function read(header: Header, query: BarQuery): Promise<Bars> {
    const newest = await catchUp(header);
    const name = `${header.timezone}:${header.symbol}:${header.timeframe}`;
    for (let pages = 0; pages < MAX_PAGES_PER_CALL; pages++) {
      const closed = shelf().read(header, { ...query, to: Math.min(query.to, newest.time) });
      const found = selectBars(concatBars([closed, barsOf([newest])]), query);
      const first = stored(header)?.first ?? newest.time;
      const isWhole = first <= query.from || (query.keep === 'last' && found.time.length >= query.limit);
      if (isWhole || clock.now() - (startSeenAt.get(name) ?? 0) < START_TRUSTED_MS) return found;

      const adjoins = query.keep === 'last' && found.time.length > 0 && at(found.time, 0) === first;
      const spanned = (first - query.from) / TIMEFRAME_MS[header.timeframe] + 1;
      const earlier = await page(
        header,
        first,
        Math.min(spanned, adjoins ? query.limit - found.time.length : PAGE_BARS),
      );
      if (earlier.length > 0) shelf().write(header, barsOf(earlier));
      else startSeenAt.set(name, clock.now());
    }
    throw loading(header);
  }

  return (symbol: string, digits: number, timeframe: Timeframe, query: BarQuery): Promise<Bars> =>
    turns.add(() => read({ symbol, timeframe, digits, timezone: zone().name }, query));
}
