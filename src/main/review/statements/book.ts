import type { Deal } from '#engine/holdings';
import { direction } from '#engine/market';
import { medianOf } from '#engine/statistics/intervals';
import { exactLots } from '#engine/steps';
import { toDecimals } from '#shared/format';
import { contractNamed } from '#shared/futures/names';
import { sum, toMinor } from '#shared/money';
import type { DealReason } from '#shared/trading';
import { MINUTE_MS } from '#shared/units';
import { digitsOf } from '../../platform/tabular/numbers';
import type { NewTrade } from '../../trading/orders/ledger/trade-store';
import type { Excursion } from '../journal/tables';
import type { Merged, Named } from './merge';
import type { Exit, Listed } from './records';
import { type Round, roundsOf } from './rounds';

const MAX_DIGITS = 6;
/** Below this many minor units, rounding spoils what a trade's own profit says of the value of a price move. */
const TELLING_PROFIT = 100;

type Whole = Named<Listed> & { entries?: Exit[] };

type BookedTrade = NewTrade & Record<'profit' | 'commission' | 'swap' | 'closedAt', number>;

export interface Booking {
  trade: BookedTrade;
  deals: Deal[];
  excursion: Omit<Excursion, 'tradeId'> | null;
  /** Its R rests on the stop that it ended with. */
  usesLastStop: boolean;
}

function wholeOf({ first, last, entries, exits }: Round): Whole {
  const volume = exactLots(sum(entries, (part) => part.volume));
  const average = (parts: Exit[]) => toDecimals(sum(parts, (part) => part.price * part.volume) / volume, 8);
  return {
    ...{ name: first.name, id: first.id, unit: first.unit, symbol: first.symbol, reason: last.reason },
    ...{ side: first.volume > 0 ? 'buy' : 'sell', volume, openedAt: first.time, time: last.time, entries, exits },
    ...{ entryPrice: average(entries), exitPrice: average(exits), stopLoss: null, takeProfit: null, swap: 0 },
    profit: sum(exits, ({ profit }) => profit),
    commission: sum([...entries, ...exits], ({ commission }) => commission),
  };
}

/** NinjaTrader exports the same trading as trades and as executions. Where both came, the kind that came first counts. */
function withoutTwins(preferred: Whole[], others: Whole[]): Whole[] {
  const bySymbol = Map.groupBy(preferred, ({ symbol }) => symbol);
  const within = (part: Whole, whole: Whole) =>
    part.side === whole.side && part.openedAt > whole.openedAt - MINUTE_MS && part.time < whole.time + MINUTE_MS;
  const isTwin = (trade: Whole) =>
    bySymbol.get(trade.symbol)?.some((other) => (trade.entries ? within(other, trade) : within(trade, other)));
  return [...preferred, ...others.filter((trade) => !isTwin(trade))];
}

/** What one lot makes on a price move of 1, in major units, by a trade's own result. */
function lotValueIn({ profit, entryPrice, exitPrice, side, volume }: Listed): number | undefined {
  const value = profit / (((exitPrice ?? Number.NaN) - (entryPrice ?? Number.NaN)) * direction(side) * volume);
  return value > 0 && Number.isFinite(value) ? value : undefined;
}

/** No statement gives a symbol's terms, so they are taken from its trades. */
function termsOf(trades: Whole[]) {
  const values = trades.flatMap((trade) => lotValueIn(trade) ?? []);
  const prices = trades.flatMap(({ entries, entryPrice, exitPrice }) =>
    entries ? entries.map(({ price }) => price) : [entryPrice ?? 0, exitPrice ?? 0],
  );
  const digits = prices.reduce((known, price) => digitsOf(price, known), 0);
  return { lotValue: medianOf(values), digits: Math.min(digits, MAX_DIGITS) };
}

function reasonOf({ reason, side, exitPrice, stopLoss, takeProfit }: Listed): DealReason {
  const past = (level: number | null) => ((exitPrice ?? Number.NaN) - (level ?? Number.NaN)) * direction(side);
  return reason ?? (past(stopLoss) <= 0 ? 'stop_loss' : past(takeProfit) >= 0 ? 'take_profit' : 'other');
}

/** The last exit takes what the others leave, so that the deals add up to the trade whatever was rounded. */
function dealsOf(whole: Whole, trade: BookedTrade, currency: string): Deal[] {
  const { ticket, symbol, side, volume, closeReason } = trade;
  const free = { volume, profit: 0, commission: 0, swap: 0 };
  const entry = { ...free, time: trade.openedAt, price: trade.entryPrice, commission: whole.entryCost ?? 0 };
  const entries = whole.entries ?? [entry];
  const exits = whole.exits ?? [{ ...free, time: trade.closedAt, price: trade.exitPrice ?? 0 }];
  const deals = [...entries, ...exits].map(
    (part, index): Deal => ({
      ...{ id: `${ticket}-${index + 1}`, kind: index < entries.length ? 'in' : 'out', ticket, tag: null, symbol, side },
      ...{ time: part.time, volume: part.volume, price: part.price, reason: 'other' },
      profit: toMinor(part.profit, currency),
      commission: toMinor(part.commission, currency),
      swap: toMinor(part.swap, currency),
    }),
  );
  const last = deals.at(-1) as Deal;
  for (const field of ['profit', 'commission', 'swap'] as const)
    last[field] += trade[field] - sum(deals, (deal) => deal[field]);
  last.reason = closeReason ?? 'other';
  return deals;
}

function bookingOf(whole: Whole, terms: ReturnType<typeof termsOf>, currency: string): Booking {
  const { symbol, side, volume, stopLoss, takeProfit, exitPrice, openedAt, firstStop, excursion } = whole;
  const minor = (amount: number) => toMinor(amount, currency);
  const [profit, commission, entryPrice] = [minor(whole.profit), minor(whole.commission), whole.entryPrice ?? 0];
  const lotValue = (Math.abs(profit) >= TELLING_PROFIT ? lotValueIn(whole) : undefined) ?? terms.lotValue;
  const stop = firstStop ?? stopLoss;
  // A stop at the entry or past it was moved there, and says nothing of what was risked.
  const distance = stop === null || !entryPrice ? 0 : toDecimals((entryPrice - stop) * direction(side), 8);
  const risk = distance > 0 && lotValue ? minor(distance * lotValue * volume) - Math.min(0, commission) : 0;

  const trade: BookedTrade = {
    ...{ ticket: whole.name, status: 'closed', confirmed: true, orderType: 'market', symbol, side, volume },
    ...{ digits: terms.digits, unit: contractNamed(symbol) ? 'contracts' : whole.unit },
    ...{ entryPrice, exitPrice, stopLoss, takeProfit, risk: risk || null, oneR: distance > 0 ? distance : null },
    ...{ profit, commission, swap: minor(whole.swap), closeReason: reasonOf(whole), openedAt, closedAt: whole.time },
  };
  const priceAt = (amount: number) =>
    toDecimals(entryPrice + (amount * direction(side)) / ((lotValue ?? 0) * volume), terms.digits);
  return {
    trade,
    deals: dealsOf(whole, trade, currency),
    excursion:
      excursion && lotValue
        ? {
            ...{ best: minor(excursion.best), bestPrice: priceAt(excursion.best) },
            ...{ worst: minor(-excursion.worst), worstPrice: priceAt(-excursion.worst) },
          }
        : null,
    usesLastStop: risk > 0 && !firstStop,
  };
}

export type Book = ReturnType<typeof bookOf>;

/** An account's statements as the rows of its ledger, oldest first. */
export function bookOf(merged: Merged, currency: string) {
  const { rounds, open, unseen } = roundsOf(merged.fills);
  const paired = rounds.map(wholeOf);
  const wholes = merged.beganWithFills ? withoutTwins(paired, merged.trades) : withoutTwins(merged.trades, paired);
  const bookings = [...Map.groupBy(wholes, ({ symbol }) => symbol).values()]
    .flatMap((own) => {
      const terms = termsOf(own);
      return own.map((whole) => bookingOf(whole, terms, currency));
    })
    .sort((a, b) => a.trade.openedAt - b.trade.openedAt);
  const cash = merged.cash.map(
    ({ name, kind, amount, time }): Deal => ({
      ...{ id: name, kind, time, profit: toMinor(amount, currency), commission: 0, swap: 0 },
      ...{ ticket: null, tag: null, symbol: '', side: null, volume: 0, price: 0, reason: 'other' },
    }),
  );
  const balance = merged.balance === null ? null : toMinor(merged.balance, currency);
  return { bookings, cash, balance, paired, open, unseen };
}
