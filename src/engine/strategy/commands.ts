import type { OrderType, Side } from '#shared/trading';
import type { EpochMs, Lots, Price } from '#shared/units';

/** Sized by exactly one of `lots` and `riskPercent`. */
export interface OpenCommand {
  kind: 'open';
  side: Side;
  type: OrderType;
  price: Price | null;
  stopLoss: Price;
  takeProfit: Price | null;
  lots: Lots | null;
  riskPercent: number | null;
  expiresAt: EpochMs | null;
  note: string;
}

/** What a strategy asks for: plain data, which a backtest simulates and a deployment sends down the order path. */
export type Command =
  | OpenCommand
  /** Null closes all of it. */
  | { kind: 'close'; ticket: string; lots: Lots | null }
  /** Null leaves a level as it is. */
  | { kind: 'modify'; ticket: string; stopLoss: Price | null; takeProfit: Price | null; price: Price | null }
  | { kind: 'cancel'; ticket: string };
