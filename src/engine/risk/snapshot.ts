import type { Limits } from '#shared/limits';
import { sum } from '#shared/money';
import type { Side } from '#shared/trading';
import { type EpochMs, HOUR_MS, type Lots, type Money } from '#shared/units';
import { rolloverAfter, swapAt } from '../fills/swap';
import { type Holding, isPosition, type Position } from '../holdings';
import type { Contract } from '../market';
import { commissionOf, profitOf, riskOf, valueOfDistance } from '../pricing';

/** A position, a pending order, or an order that is on its way to the broker. */
export interface Exposure {
  ticket: string;
  symbol: string;
  /** Of a future. */
  root?: string;
  side: Side;
  volume: Lots;
  pending: boolean;
  foreign: boolean;
  /** Sent, and not yet in the broker's lists. */
  inFlight: boolean;
  /** What equity would still lose if its stop were hit, with commission. Null without a stop, or when unpriced. */
  lossAtStop: Money | null;
  /** What the balance would lose then: a floating loss is not in it yet. */
  unbookedLoss: Money;
  /** The swap that it would pay tonight. */
  nightCost: Money;
  /** Its size in the account's currency, and the currencies that it is long and short of. */
  value: Money;
  long: string;
  short: string;
  /** Why what it is worth cannot be worked out. */
  unpriced?: string;
}

/** An account at one moment. */
export interface Standing {
  time: EpochMs;
  currency: string;
  balance: Money;
  equity: Money;
  exposures: Exposure[];
}

export interface Streak {
  losses: number;
  lastLossAt: EpochMs;
}

/** Trades that closed with a loss, whatever won between them. */
export interface Losses {
  today: number;
  lastAt: EpochMs;
}

/** What its deals say. Every balance is moved by the deposits and withdrawals made since. */
export interface History {
  dayStart: EpochMs;
  dayEnd: EpochMs;
  weekEnd: EpochMs;
  dayStartBalance: Money;
  weekStartBalance: Money;
  heldAtDayStart: boolean;
  tradesToday: { all: number; ours: number };
  streaks: { all: Streak; ours: Streak };
  losses: { all: Losses; ours: Losses };
  /** The initial capital, which overall limits are shares of. */
  capital: Money;
  /** The equity at which nothing has been won or lost since the start. */
  breakEven: Money;
  /** How far the highest opening balance stood above that. */
  peakGain: Money;
  bestDay: Money;
  tradingDays: number;
  /** The balance at the start, worked back. It moves when the broker leaves deals out. */
  origin: Money;
  /** The highest balance at the end of a day, and at a moment with nothing open. No withdrawal lowers either. */
  highestClose: Money;
  highestFlat: Money;
  /** How many fills there have been since the start. */
  fills: number;
  /** What may have been lost, and so far shows only in the broker's deals or only in its balance. */
  unshownLoss?: Money;
}

/** The highs that a drawdown trails, over all the looks at an account. */
export interface Peaks {
  /** Under other terms the same account has other peaks. */
  under: Pick<Limits, 'start_date' | 'day_start_time' | 'day_start_zone'>;
  /** The history's origin when it was first seen. */
  origin: Money;
  closing: Money;
  equity: Money;
  /** Either may have been higher while nobody watched. */
  missedClose: boolean;
  missedEquity: boolean;
  /** How often the trader has given the floor. */
  told: number;
  last: Pick<History, 'dayStart' | 'fills'> & { balance: Money; held: boolean };
}

/** What only watching can tell. */
interface Watched {
  /** Absent for several accounts as one. */
  peaks?: Peaks;
  /** Relative to the day's opening balance, as the next is. */
  dayPeak: Money;
  /** The floating result at the reset. Null when positions were open and nobody saw it. */
  openingFloat: Money | null;
}

/** All that the rules know of one ledger at one moment. */
export type RiskSnapshot = Standing & History & Watched;

/** A position's floating result is in equity already, so it counts from the present price. */
function lossAtStopOf(contract: Contract, held: Holding | Position): Money | null {
  const { side, volume, stopLoss } = held;
  if (stopLoss === null) return null;
  if (!isPosition(held)) return riskOf(contract, side, volume, held.price, stopLoss);
  return (
    Math.max(0, held.profit - profitOf(contract, side, volume, held.price, stopLoss)) + commissionOf(contract, volume)
  );
}

/** Swap is booked some time after its rollover, as late as the symbol's reopening, so for an hour both nights count. */
function nightCostOf(contract: Contract, position: Position, time: EpochMs): Money {
  const costAt = (rollover: EpochMs) => Math.max(0, -swapAt(contract, position, rollover));
  const [recent, next] = [rolloverAfter(time - HOUR_MS), rolloverAfter(time)];
  return costAt(next) + (recent < next && position.time < recent ? costAt(recent) : 0);
}

/** A holding without a floating result is taken for a pending order. */
export function exposureOf(contract: Contract, held: Holding | Position, time: EpochMs): Exposure {
  const { ticket, symbol, side, volume } = held;
  const pending = !isPosition(held);
  const position = isPosition(held) ? held : { ...held, currentPrice: held.price, profit: 0, swap: 0 };
  const lossAtStop = lossAtStopOf(contract, held);
  // An index is quoted with its own currency on both sides.
  const base = contract.baseCurrency === contract.profitCurrency ? symbol : contract.baseCurrency;
  return {
    ticket,
    symbol,
    root: contract.future?.root,
    side,
    volume,
    pending,
    foreign: false,
    inFlight: false,
    lossAtStop,
    unbookedLoss: Math.max(0, (lossAtStop ?? 0) - position.profit - position.swap),
    nightCost: nightCostOf(contract, position, time),
    value: Math.round(valueOfDistance(contract, position.currentPrice, volume, position.currentPrice)),
    long: side === 'buy' ? base : contract.profitCurrency,
    short: side === 'buy' ? contract.profitCurrency : base,
  };
}

export function openRiskOf(exposures: readonly Exposure[]): Money | null {
  if (exposures.some(({ lossAtStop }) => lossAtStop === null)) return null;
  return sum(exposures, ({ lossAtStop }) => lossAtStop ?? 0);
}
