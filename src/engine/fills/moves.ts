import type { DealReason, Side } from '#shared/trading';
import { type EpochMs, type Price, SECOND_MS } from '#shared/units';
import type { Bar } from '../bars';
import type { PendingOrder } from '../holdings';
import { type Contract, direction, pointOf, type SymbolSpec } from '../market';
import { snapPrice } from '../steps';
import {
  type Book,
  type BookPosition,
  canAfford,
  closePosition,
  equityOf,
  marginUsed,
  mark,
  openPosition,
} from './book';
import { rolloverAfter, swapAt } from './swap';

/** A stretch of bid prices: a bar, or a tick with four equal prices. Getting to `open` is a jump. */
export interface Move {
  time: EpochMs;
  end: EpochMs;
  open: Price;
  high: Price;
  low: Price;
  close: Price;
  /** As a price distance. */
  spread: number;
  /** How much worse than their level stops and stop orders fill, as a price distance. */
  slippage?: number;
}

export const moveOf = (bar: Bar, end: EpochMs, spec: SymbolSpec): Move => ({
  time: bar.time,
  end,
  open: bar.open,
  high: bar.high,
  low: bar.low,
  close: bar.close,
  spread: bar.spread * pointOf(spec),
});

/** Equity as a share of margin, below which positions are closed by force. */
export const STOP_OUT_LEVEL = 0.5;

const askOf = (bid: Price, move: Move, contract: Contract) => snapPrice(bid + move.spread, contract);

const closingPrice = (side: Side, bid: Price, move: Move, contract: Contract) =>
  side === 'buy' ? bid : askOf(bid, move, contract);

const openingPrice = (side: Side, bid: Price, move: Move, contract: Contract) =>
  side === 'buy' ? askOf(bid, move, contract) : bid;

/** A price made worse for an order on `side`. */
export const slipped = (price: Price, side: Side, contract: Contract, slippage = 0): Price =>
  slippage === 0 ? price : snapPrice(price + slippage * direction(side), contract);

export const opposite = (side: Side): Side => (side === 'buy' ? 'sell' : 'buy');

/** A bar does not say when a level was touched, so such fills carry its last second. */
const timeWithin = (move: Move) => Math.max(move.time, move.end - SECOND_MS);

/** The closing prices that a position met: where it started, and its worst and best. */
interface Path {
  start: Price;
  startTime: EpochMs;
  worst: Price;
  best: Price;
}

function wholePath(side: Side, move: Move, contract: Contract): Path {
  return {
    start: closingPrice(side, move.open, move, contract),
    startTime: move.time,
    worst: closingPrice(side, side === 'buy' ? move.low : move.high, move, contract),
    best: closingPrice(side, side === 'buy' ? move.high : move.low, move, contract),
  };
}

function follow(book: Book, contract: Contract, position: BookPosition, move: Move, path: Path): void {
  const { side, stopLoss, takeProfit } = position;
  const sign = direction(side);
  const stopsAt = (price: Price) => stopLoss !== null && (price - stopLoss) * sign <= 0;
  const paysAt = (price: Price) => takeProfit !== null && (price - takeProfit) * sign >= 0;
  function exit(level: Price, time: EpochMs, reason: DealReason): void {
    const price = reason === 'stop_loss' ? slipped(level, opposite(side), contract, move.slippage) : level;
    closePosition(book, contract, position, { volume: position.volume, price, time, reason, tag: null });
  }

  if (stopsAt(path.start)) exit(path.start, path.startTime, 'stop_loss');
  else if (paysAt(path.start)) exit(path.start, path.startTime, 'take_profit');
  else if (stopLoss !== null && stopsAt(path.worst)) {
    if (paysAt(path.best)) book.ambiguousExits++;
    exit(stopLoss, timeWithin(move), 'stop_loss');
  } else if (takeProfit !== null && paysAt(path.best)) exit(takeProfit, timeWithin(move), 'take_profit');
  else mark(position, contract, closingPrice(side, move.close, move, contract));
}

function trigger(book: Book, contract: Contract, order: PendingOrder, move: Move): void {
  const { side } = order;
  const towards = direction(side) * (order.type === 'stop' ? 1 : -1);
  const reaches = (bid: Price) => (openingPrice(side, bid, move, contract) - order.price) * towards >= 0;
  const expired = order.expiresAt !== null && order.expiresAt <= move.time;
  if (!expired && !reaches(towards > 0 ? move.high : move.low)) return;

  book.orders = book.orders.filter((other) => other !== order);
  const gapped = reaches(move.open);
  const level = gapped ? openingPrice(side, move.open, move, contract) : order.price;
  const price = order.type === 'stop' ? slipped(level, side, contract, move.slippage) : level;
  if (expired || !canAfford(book, contract, order.volume, price)) return;

  const time = gapped ? move.time : timeWithin(move);
  const position = openPosition(book, contract, { ...order, price, time });
  const path = wholePath(side, move, contract);
  if (!gapped) Object.assign(path, { start: price, startTime: time });
  // A limit fills on the way against the trade, so the bar's best price may have come before the fill.
  if (!gapped && order.type === 'limit') path.best = closingPrice(side, move.close, move, contract);
  follow(book, contract, position, move, path);
}

function stopOut(book: Book, contract: Contract, move: Move): void {
  const worstFirst = book.positions
    .filter(({ symbol }) => symbol === contract.name)
    .sort((a, b) => a.profit - b.profit);
  for (const position of worstFirst) {
    if (equityOf(book) >= marginUsed(book) * STOP_OUT_LEVEL) return;
    const { volume, currentPrice: price } = position;
    closePosition(book, contract, position, { volume, price, time: timeWithin(move), reason: 'stop_out', tag: null });
  }
}

/**
 * Runs one symbol's move through the book. A level that the move opens beyond fills at the open;
 * when one move touches both stop and target, the stop is taken.
 */
export function applyMove(book: Book, contract: Contract, move: Move): void {
  for (const position of book.positions) {
    if (position.symbol !== contract.name) continue;
    while (position.nextRollover <= move.time) {
      position.swap += swapAt(contract, position, position.nextRollover);
      position.nextRollover = rolloverAfter(position.nextRollover);
    }
    follow(book, contract, position, move, wholePath(position.side, move, contract));
  }
  for (const order of book.orders) {
    if (order.symbol === contract.name) trigger(book, contract, order, move);
  }
  if (book.positions.length > 0 && equityOf(book) < marginUsed(book) * STOP_OUT_LEVEL) stopOut(book, contract, move);
}
