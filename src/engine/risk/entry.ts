import type { EpochMs, Lots, Money } from '#shared/units';
import type { Holding, Order, Position } from '../holdings';
import { type Contract, entryPrice, type Quote } from '../market';
import { resultOf, riskOf } from '../pricing';
import { type Exposure, exposureOf } from './snapshot';

/** New exposure, or a change that raises the risk of the exposure with the ticket `replaces`. */
export interface Entry {
  contract: Contract;
  quote: Quote;
  /** The trade as it would be held. */
  held: Holding | Position;
  replaces: string | null;
}

export function newEntry(contract: Contract, order: Order, quote: Quote): Entry {
  const { symbol, side, volume, stopLoss, takeProfit } = order;
  const price = order.price ?? entryPrice(side, quote);
  const held = { ticket: '', tag: null, symbol, side, volume, price, stopLoss, takeProfit, time: quote.time };
  return { contract, quote, held, replaces: null };
}

/** From the entry price to the stop. */
export const riskOfEntry = ({ contract, held }: Entry, volume: Lots = held.volume): Money | null =>
  held.stopLoss === null ? null : riskOf(contract, held.side, volume, held.price, held.stopLoss);

export const rewardOfEntry = ({ contract, held }: Entry): Money | null =>
  held.takeProfit === null ? null : resultOf(contract, held.side, held.volume, held.price, held.takeProfit);

export const exposureOfEntry = ({ contract, held }: Entry, time: EpochMs, volume: Lots = held.volume): Exposure =>
  exposureOf(contract, { ...held, volume }, time);
