import { at, type Bars, indexAtOrAfter } from '#engine/bars';
import { formatDate } from '#shared/format';
import { type EpochMs, YEAR_MS } from '#shared/units';
import type { History, Series } from '../../brokers/practice/price-source';
import type { FileReading } from './read-file';
import { notesOnLevel } from './usual-prices';

const PROBES = 21;
/** As logarithms: how far two feeds of one instrument may differ, and how far a price may move in a year and at all. */
const BETWEEN_FEEDS = Math.log(1.1);
const IN_A_YEAR = Math.log(4);
const AT_MOST = Math.log(100);

interface Price {
  time: EpochMs;
  price: number;
}

const priceAt = (bars: Bars, index: number): Price => ({ time: at(bars.time, index), price: at(bars.open, index) });

/** A price of the file and a stored one close to it in time, and by how much they differ more than they may. */
function probe(history: History, series: Series, bars: Bars, near: EpochMs) {
  const own = priceAt(bars, Math.min(indexAtOrAfter(bars, near), bars.time.length - 1));
  const from = Math.min(own.time, series.last);
  const stored = priceAt(history.read(series, { from, to: series.last + 1, limit: 1, keep: 'first' }), 0);
  const apartMs = Math.abs(own.time - stored.time);
  const allowed = Math.min(AT_MOST, BETWEEN_FEEDS + IN_A_YEAR * Math.sqrt(apartMs / YEAR_MS));
  return { own, stored, excess: Math.abs(Math.log(own.price / stored.price)) - allowed };
}

/** The median of probes across the time that a file and a series share, or at the ends where they come closest. */
function compare(history: History, series: Series, { bars }: FileReading) {
  const from = Math.max(at(bars.time, 0), series.first);
  const shared = Math.max(0, Math.min(at(bars.time, bars.time.length - 1), series.last) - from);
  const times = Array.from({ length: PROBES }, (_, index) => from + (shared * index) / (PROBES - 1));
  const probes = times.map((time) => probe(history, series, bars, time));
  return probes.sort((a, b) => a.excess - b.excess)[(PROBES - 1) / 2] as ReturnType<typeof probe>;
}

/** How a file stands to what its symbol has already. A mismatch says why it seems to be of another instrument. */
export function againstStored(history: History, symbol: string, file: FileReading) {
  const stored = history.series().filter((series) => series.symbol === symbol);
  if (stored.length === 0) return { mismatch: null, notes: notesOnLevel(symbol, file.bars) };
  const [worst] = stored.map((series) => compare(history, series, file)).sort((a, b) => b.excess - a.excess);
  const spell = ({ price, time }: Price) => `${price} on ${formatDate(time)}`;
  const mismatch =
    worst && worst.excess > 0
      ? `This file seems to be of another instrument: it has ${spell(worst.own)}, and ${symbol} has ${spell(worst.stored)}.`
      : null;
  const merges = stored.some(({ timeframe }) => timeframe === file.timeframe);
  const note = `${symbol} has earlier ${file.timeframe} bars. Where the two overlap, the file’s bars replace them.`;
  return { mismatch, notes: merges ? [note] : [] };
}
