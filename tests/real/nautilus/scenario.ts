import type { OrderWish } from '#engine/drafting/wish';
import type { SymbolSpec } from '#engine/market';
import type { Side } from '#shared/trading';
import type { EpochMs, Lots, Price } from '#shared/units';

export type Tick = [time: EpochMs, bid: Price, ask: Price];

export type Entry = Omit<OrderWish, 'symbol'>;

/** What the trader does once a tick has been matched. `reverse` and `reduce` act on the position, if it is still open. */
export type Step = { tick: number } & (
  | { action: 'enter'; entry: Entry }
  | { action: 'reverse'; stop_loss: Price; take_profit: Price }
  | { action: 'reduce'; percent: number }
  | { action: 'flatten' }
);

/** All that either engine is told. Every scenario ends flat, so that its whole result is in the balance. */
export interface Scenario {
  name: string;
  spec: SymbolSpec;
  netting: boolean;
  ticks: Tick[];
  steps: Step[];
}

export interface Fill {
  tick: number;
  /** `stop`, `target`, or the trader's order: its step's index, a dot, and its place among its alternatives. */
  by: string;
  side: Side;
  volume: Lots;
  price: Price;
  /** In cents. NautilusTrader's are not rounded. */
  commission: number;
  profit: number;
}

export interface Outcome {
  fills: Fill[];
  /** The change in the account's balance, by the engine's own accounting. */
  result: number;
}

/** An order that rested in NautilusTrader, from the end of tick `placed` until tick `ended`. */
export interface Rested extends Pick<Fill, 'by' | 'side'> {
  placed: number;
  ended: number;
  limit: Price | null;
  trigger: Price | null;
  /** The tick on which a stop-limit became a limit order. */
  triggered: number | null;
}

export interface TheirOutcome extends Outcome {
  orders: Rested[];
}
