import { roundMoney, sum } from '#shared/money';
import type { DealReason } from '#shared/trading';
import type { EpochMs, Lots, Money, Price } from '#shared/units';
import type { Deal, Holding, PendingOrder, Position } from '../holdings';
import type { Contract } from '../market';
import { commissionOf, marginOf, profitOf } from '../pricing';
import { exactLots } from '../steps';
import { rolloverAfter } from './swap';

export interface BookPosition extends Position {
  margin: Money;
  nextRollover: EpochMs;
}

/** A simulated hedging account. Plain data, so it can be stored; the functions here change it in place. */
export interface Book {
  balance: Money;
  positions: BookPosition[];
  orders: PendingOrder[];
  /** Deals that the driver has not taken yet. */
  deals: Deal[];
  lastNumber: number;
  /** How often one bar touched both a stop and a target, so that the stop was assumed. */
  ambiguousExits: number;
}

export const newBook = (balance: Money): Book => ({
  balance,
  positions: [],
  orders: [],
  deals: [],
  lastNumber: 0,
  ambiguousExits: 0,
});

export const nextNumber = (book: Book): string => String(++book.lastNumber);

export const equityOf = (book: Book): Money => book.balance + sum(book.positions, (open) => open.profit + open.swap);

export const marginUsed = (book: Book): Money => sum(book.positions, (open) => open.margin);

export const canAfford = (book: Book, contract: Contract, volume: Lots, price: Price): boolean =>
  marginOf(contract, volume, price) <= equityOf(book) - marginUsed(book);

export function mark(position: Position, contract: Contract, price: Price): void {
  position.currentPrice = price;
  position.profit = profitOf(contract, position.side, position.volume, position.price, price);
}

function record(book: Book, deal: Omit<Deal, 'id'>): void {
  book.balance += deal.profit + deal.commission + deal.swap;
  if (!Number.isSafeInteger(book.balance)) throw new Error(`The balance is not whole minor units: ${book.balance}`);
  book.deals.push({ id: nextNumber(book), ...deal });
}

/** Fills `entry` at its own price and time. */
export function openPosition(book: Book, contract: Contract, entry: Holding): BookPosition {
  const { ticket, tag, symbol, side, volume, price, time, stopLoss, takeProfit } = entry;
  const fill = { ticket, tag, symbol, side, volume, price, time };
  const position: BookPosition = {
    ...fill,
    stopLoss,
    takeProfit,
    currentPrice: price,
    profit: 0,
    swap: 0,
    margin: marginOf(contract, volume, price),
    nextRollover: rolloverAfter(time),
  };
  book.positions.push(position);
  record(book, {
    ...fill,
    kind: 'in',
    profit: 0,
    commission: 0 - commissionOf(contract, volume),
    swap: 0,
    reason: 'order',
  });
  return position;
}

export interface Exit {
  volume: Lots;
  price: Price;
  time: EpochMs;
  reason: DealReason;
  tag: string | null;
}

/** Closes all or part of a position. The part takes its share of the swap and frees its share of the margin. */
export function closePosition(book: Book, contract: Contract, position: BookPosition, exit: Exit): void {
  if (exit.volume > position.volume) throw new Error(`Cannot close ${exit.volume} of ${position.volume} lots`);
  const share = exit.volume / position.volume;
  const swap = roundMoney(position.swap * share);
  record(book, {
    ...exit,
    kind: 'out',
    ticket: position.ticket,
    symbol: position.symbol,
    side: position.side,
    profit: profitOf(contract, position.side, exit.volume, position.price, exit.price),
    commission: 0 - commissionOf(contract, exit.volume),
    swap,
  });
  position.volume = exactLots(position.volume - exit.volume);
  position.swap -= swap;
  position.margin -= roundMoney(position.margin * share);
  mark(position, contract, exit.price);
  if (position.volume === 0) book.positions = book.positions.filter((other) => other !== position);
}
