import { type BarQuery, type Bars, latestBars } from '#engine/bars';
import type { Contract } from '#engine/market';
import { barEnd, barStart } from '#engine/resample';
import { type Zone, zoneNamed } from '#engine/zones';
import type { Coverage } from '#shared/catalogue/backtests';
import { AppError } from '#shared/errors';
import type { Timeframe } from '#shared/timeframes';
import { DAY_MS, type EpochMs } from '#shared/units';
import type { Venue } from '../../markets/accounts/venues';
import { directRate, PRACTICE_CURRENCY, practiceContract, specForImported } from '../../markets/brokers/practice/specs';
import { resolveSymbol } from '../../markets/brokers/symbols';
import type { ImportedHistory } from '../../markets/prices/history';

/** Where a backtest's bars come from. Nothing later than the account's market clock is read. */
export interface BarSource {
  kind: Coverage['source'];
  contract: Contract;
  zone: Zone;
  /** The period when the caller names none. */
  usual: { from: EpochMs; to: EpochMs };
  /** The period outside of which there is nothing to read. */
  bounds: { from: EpochMs; to: EpochMs };
  /** The timeframes that may serve as finer bars, finest first, and how many of those are worth reading. */
  finer: { timeframes: Timeframe[]; most: number };
  read(timeframe: Timeframe, query: BarQuery): Promise<Bars>;
  /** The same as read-only parts where the bars are stored just as asked, which spares copying millions; else null. */
  readStored?(timeframe: Timeframe, query: BarQuery): Bars[] | null;
}

function practiceContractFor(history: ImportedHistory, symbol: string, digits: number, asOf: EpochMs): Contract {
  const spec = specForImported(symbol, digits);
  const { profitCurrency } = spec;
  const lastPrice = (pair: string) => {
    const series = history.series().find((stored) => stored.symbol.startsWith(pair));
    return series && history.read(series, latestBars(1, asOf)).close[0];
  };
  const inverse = lastPrice(PRACTICE_CURRENCY + profitCurrency);
  const rate = directRate(spec) ?? lastPrice(profitCurrency + PRACTICE_CURRENCY) ?? (inverse && 1 / inverse);
  if (rate) return practiceContract(spec, rate);
  throw new AppError(
    'not_found',
    `${symbol} pays in ${profitCurrency}. Import a pair of ${profitCurrency} and ${PRACTICE_CURRENCY} to convert it.`,
  );
}

async function importedSource(
  history: ImportedHistory,
  { account, feed }: Venue,
  wanted: string,
  timeframe: Timeframe,
): Promise<BarSource> {
  const sources = history.sourcesOf(wanted.toUpperCase(), timeframe);
  const [{ symbol, timezone }] = sources;
  const zone = zoneNamed(timezone);
  const now = feed.now();
  const digits = Math.max(...sources.map((series) => series.digits));
  const from = barStart(Math.min(...sources.map(({ first }) => first)), timeframe, zone);
  const bounds = { from, to: Math.min(now, barEnd(Math.max(...sources.map(({ last }) => last)), timeframe, zone)) };
  return {
    kind: 'history',
    contract:
      account.broker === 'practice'
        ? practiceContractFor(history, symbol, digits, bounds.to)
        : await feed.contract(await resolveSymbol(feed, wanted)),
    zone,
    usual: bounds,
    bounds,
    finer: { timeframes: sources.map((series) => series.timeframe), most: 8_000_000 },
    read: async (frame, query) => history.view(symbol, frame, query, now),
    readStored(frame, query) {
      const [series, ...coarser] = history.sourcesOf(symbol, frame);
      if (series.timeframe !== frame || coarser.length > 0) return null;
      return history.readParts(series, { ...query, to: Math.min(query.to, barStart(now, frame, zone)) });
    },
  };
}

async function feedSource({ feed }: Venue, wanted: string): Promise<BarSource> {
  const symbol = await resolveSymbol(feed, wanted);
  const zone = feed.zone(symbol);
  const now = feed.now();
  // Whole days, so that a run repeats exactly until tomorrow.
  const today = barStart(now, 'D1', zone);
  return {
    kind: feed.kind() === 'simulated' ? 'simulated' : 'broker',
    contract: await feed.contract(symbol),
    zone,
    usual: { from: today - 365 * DAY_MS, to: today },
    bounds: { from: 0, to: now },
    finer: { timeframes: ['M1', 'M5', 'M15', 'H1'], most: 600_000 },
    read: (frame, query) => feed.bars(symbol, frame, query),
  };
}

export function openBarSource(
  history: ImportedHistory,
  venue: Venue,
  { symbol, timeframe, source }: { symbol: string; timeframe: Timeframe; source?: 'history' | 'broker' | undefined },
): Promise<BarSource> {
  const isImported = history.series().some((series) => series.symbol === symbol.toUpperCase());
  // A replay's feed is the imported history.
  const imported = venue.feed.kind() === 'replay' || (source ? source === 'history' : isImported);
  return imported ? importedSource(history, venue, symbol, timeframe) : feedSource(venue, symbol);
}
