import { type BarQuery, type Bars, barsOf, selectBars } from '#engine/bars';
import { EXCHANGE_DAY } from '#engine/futures/hours';
import { barEnd, barStart, resample } from '#engine/resample';
import { TIMEFRAME_MS, type Timeframe } from '#shared/timeframes';
import { DAY_MS, type EpochMs, MINUTE_MS, YEAR_MS } from '#shared/units';
import type { Call } from './protocol';

const LOAD_MS = MINUTE_MS;
/** The most bars that NinjaTrader is asked for at once. */
const MOST_BARS = 400_000;
const OLDEST_MS = 30 * YEAR_MS;
/** A weekend with a holiday on each side. */
const LONGEST_PAUSE_MS = 4 * DAY_MS;

/** NinjaTrader counts long bars from the session's opening, and the app from the exchange's midnight. */
const BUILT_FROM: Partial<Record<Timeframe, Timeframe>> = { H4: 'H1', W1: 'D1', MN1: 'D1' };

interface Source {
  call: Call<'bars'>;
  now: EpochMs;
  instrument: string;
  /** One tick, in points. NinjaTrader's bars are of trades, and have no spread. */
  spread: number;
}

/** NinjaTrader stamps a bar with its close, which for a session's last bar may come early. */
export async function readBars({ call, now, instrument, spread }: Source, timeframe: Timeframe, query: BarQuery) {
  const unit = BUILT_FROM[timeframe] ?? timeframe;
  const [unitMs, lengthMs] = [TIMEFRAME_MS[unit], TIMEFRAME_MS[timeframe]];
  const [from, to] = [Math.max(query.from, now - OLDEST_MS), Math.min(query.to, now + 1)];

  async function load(range: { count: number } | { from: EpochMs; to: EpochMs }): Promise<Bars> {
    const minutes = unit === 'D1' ? null : unitMs / MINUTE_MS;
    const rows = await call('bars', { instrument, minutes, ...range }, { timeoutMs: LOAD_MS });
    const bars = barsOf(
      rows.map(([closesAt, open, high, low, close, volume]) => {
        return { time: barStart(closesAt - 1, unit, EXCHANGE_DAY), open, high, low, close, volume, spread };
      }),
    );
    return resample(bars, timeframe, EXCHANGE_DAY);
  }

  if (from >= to) return barsOf([]);
  const wanted = Math.min(query.limit, Math.ceil((to - from) / lengthMs));
  if (query.keep === 'last' && now - to < lengthMs) {
    // Two more than is wanted: one may be too new, and the oldest may be built from too few.
    const count = Math.min(MOST_BARS, Math.ceil(((wanted + 2) * lengthMs) / unitMs));
    return selectBars(await load({ count }), { ...query, to });
  }

  // How long a stretch holds enough bars is not known beforehand, since markets pause and histories end.
  const longestMs = Math.min(to - from, MOST_BARS * unitMs);
  for (let spanMs = 1.5 * wanted * lengthMs + LONGEST_PAUSE_MS; ; spanMs *= 8) {
    const span = Math.ceil(Math.min(spanMs, longestMs));
    const part = query.keep === 'first' ? { from, to: from + span } : { from: to - span, to };
    // A request is for whole days in NinjaTrader's own zone, so it reaches a day further each way.
    const edges = {
      from: barStart(part.from, timeframe, EXCHANGE_DAY) - DAY_MS,
      to: Math.min(barEnd(part.to, timeframe, EXCHANGE_DAY), now) + DAY_MS,
    };
    const bars = selectBars(await load(edges), { ...query, ...part });
    if (bars.time.length >= query.limit || spanMs >= longestMs) return bars;
  }
}
