import { sum } from '../../shared/money';
import type { Side } from '../../shared/trading';
import type { EpochMs, Lots, Money, Price } from '../../shared/units';
import type { Holding, Position } from '../holdings';
import type { Contract } from '../market';
import { commissionOf, profitOf, riskOf } from '../pricing';

/** A position, a pending order, or an order that is on its way to the broker. */
export interface Exposure {
  ticket: string;
  symbol: string;
  side: Side;
  volume: Lots;
  pending: boolean;
  foreign: boolean;
  /** What equity would still lose if its stop were hit, with costs. Null without a stop. */
  lossAtStop: Money | null;
}

/** All that the rules know of one ledger at one moment. */
export interface RiskSnapshot {
  time: EpochMs;
  currency: string;
  balance: Money;
  equity: Money;
  dayStart: EpochMs;
  /** The balance at `dayStart`, moved by the day's deposits and withdrawals. */
  dayStartBalance: Money;
  exposures: Exposure[];
}

/** New exposure, or a change that raises the risk of the exposure with the ticket `replaces`. */
export interface Entry {
  contract: Contract;
  side: Side;
  volume: Lots;
  price: Price;
  stopLoss: Price | null;
  takeProfit: Price | null;
  /** From the entry price to the stop. */
  risk: Money | null;
  /** From present equity to the stop, which differs from `risk` once a position has moved. */
  lossAtStop: Money | null;
  replaces: string | null;
}

/** A position's floating result is in equity already, so it counts from the present price. */
export function lossAtStopOf(contract: Contract, held: Holding | Position): Money | null {
  const { side, volume, stopLoss } = held;
  if (stopLoss === null) return null;
  if (!('profit' in held)) return riskOf(contract, side, volume, held.price, stopLoss);
  return (
    Math.max(0, held.profit - profitOf(contract, side, volume, held.price, stopLoss)) + commissionOf(contract, volume)
  );
}

export function openRiskOf(exposures: readonly Exposure[]): Money | null {
  if (exposures.some(({ lossAtStop }) => lossAtStop === null)) return null;
  return sum(exposures, ({ lossAtStop }) => lossAtStop ?? 0);
}
