import { type BarQuery, type Bars, latestBars } from '#engine/bars';
import type { Contract, SymbolSpec } from '#engine/market';
import { barEnd, barStart } from '#engine/resample';
import { type Zone, zoneNamed } from '#engine/zones';
import type { Coverage } from '#shared/catalogue/backtests';
import { AppError, hasCode } from '#shared/errors';
import type { Timeframe } from '#shared/timeframes';
import { type EpochMs, toIso, YEAR_MS } from '#shared/units';
import type { Venue } from '../../markets/accounts/venues';
import type { ImportedTerms } from '../../markets/brokers/practice/imported-terms';
import { directRate, PRACTICE_CURRENCY, practiceContract } from '../../markets/brokers/practice/specs';
import { namesakeAt, resolveSymbol } from '../../markets/brokers/symbols';
import type { ImportedHistory } from '../../markets/prices/history';
import { importedName } from '../../markets/prices/imported-names';
import { notesOnTerms } from '../../markets/prices/terms-handlers';

export interface Imports {
  history: ImportedHistory;
  importedTerms: ImportedTerms;
}

/** Where a backtest's bars come from. They are the same whether or not a replay is running. */
export interface BarSource {
  kind: Coverage['source'];
  contract: Contract;
  /** On where the contract's terms come from. */
  notes: string[];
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

function practiceContractFor(history: ImportedHistory, spec: SymbolSpec, asOf: EpochMs): Contract {
  const { name: symbol, profitCurrency } = spec;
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

/** A broker's own terms come before those that a name suggests, and the trader's before both. */
async function termsFor(imports: Imports, { account, feed }: Venue, symbol: string, asOf: EpochMs) {
  const { spec, origin } = imports.importedTerms.all().get(symbol) ?? {};
  if (!spec) throw new Error(`${symbol} is imported, and has no terms`);
  const own = () => ({
    contract: practiceContractFor(imports.history, spec, asOf),
    notes: notesOnTerms(imports, symbol),
  });
  if (account.broker === 'practice' || origin === 'edited') return own();
  try {
    const contract = await feed.contract(await resolveSymbol(feed, symbol));
    const namesake =
      `${symbol} is also a future’s name, but this test has the terms of ${account.name}’s ${contract.name}: ` +
      `${contract.contractSize} ${contract.profitCurrency} a lot on a move of 1.00. For the future’s, test on a practice account.`;
    return { contract, notes: spec.future && !contract.future ? [namesake] : [] };
  } catch (error) {
    if (spec.future && hasCode(error, 'unknown_symbol')) return own();
    throw error;
  }
}

async function importedSource(
  imports: Imports,
  venue: Venue,
  wanted: string,
  timeframe: Timeframe,
): Promise<BarSource> {
  const { history } = imports;
  const sources = history.sourcesOf(wanted, timeframe);
  const [{ symbol, timezone }] = sources;
  const zone = zoneNamed(timezone);
  const now = venue.feed.now();
  const from = barStart(Math.min(...sources.map(({ first }) => first)), timeframe, zone);
  const bounds = { from, to: Math.min(now, barEnd(Math.max(...sources.map(({ last }) => last)), timeframe, zone)) };
  return {
    kind: 'history',
    ...(await termsFor(imports, venue, symbol, bounds.to)),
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
    notes: [],
    zone,
    usual: { from: today - YEAR_MS, to: today },
    bounds: { from: 0, to: now },
    finer: { timeframes: ['M1', 'M5', 'M15', 'H1'], most: 600_000 },
    read: (frame, query) => feed.bars(symbol, frame, query),
  };
}

/** A broker's share `CL` is not tested on the bars of `CL 03-27`. */
async function isBrokersOwn({ feed }: Venue, wanted: string, imported: string): Promise<boolean> {
  if (imported === wanted.toUpperCase()) return false;
  // Imported bars can be tested with the broker out of reach.
  return (await namesakeAt(feed, wanted).catch(() => undefined)) !== undefined;
}

export async function openBarSource(
  imports: Imports,
  asked: Venue,
  { symbol, timeframe, source }: { symbol: string; timeframe: Timeframe; source?: 'history' | 'broker' | undefined },
): Promise<BarSource> {
  const venue = { ...asked, feed: asked.feed.outsideReplay ?? asked.feed };
  const name = source === 'broker' ? undefined : importedName(imports.history, symbol, venue.feed.now());
  const imported = source === 'history' || (name !== undefined && !(await isBrokersOwn(venue, symbol, name)));
  if (!imported) return feedSource(venue, symbol);
  const found = await importedSource(imports, venue, name ?? symbol.toUpperCase(), timeframe);
  if (asked.feed.kind() === 'replay' && asked.feed.now() < found.bounds.to)
    found.notes.push(
      `It was free to read the prices after ${toIso(asked.feed.now())}, which the running replay has yet to show.`,
    );
  return found;
}
