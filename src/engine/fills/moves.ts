import type { DealReason, Side } from '#shared/trading';
import { type EpochMs, type Price, SECOND_MS } from '#shared/units';
import type { Bar } from '../bars';
import type { PendingOrder } from '../holdings';
import { type Contract, direction, opposite, pointOf, type Quote, type SymbolSpec } from '../market';
import { waitsFor } from '../order-rules';
import { reachesCancel } from '../plans/duties';
import { exactLots, snapPrice } from '../steps';
import { type Book, type BookPosition, canAfford, closePosition, equityOf, fill, marginUsed, mark } from './book';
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

export const tickMove = ({ bid, ask, time }: Quote): Move => {
  return { time, end: time, open: bid, high: bid, low: bid, close: bid, spread: ask - bid };
};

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

/** A bar does not say when a level was touched, so such fills carry its last second. */
const timeWithin = (move: Move) => Math.max(move.time, move.end - SECOND_MS);

/** The closing prices that a position met: where it started, and its worst and best. */
interface Path {
  start: Price;
  startTime: EpochMs;
  worst: Price;
  best: Price;
  /** Levels beyond this closing price, going up (1) or down (-1), are not met yet. */
  until?: { price: Price; way: number };
}

function wholePath(side: Side, move: Move, contract: Contract): Path {
  return {
    start: closingPrice(side, move.open, move, contract),
    startTime: move.time,
    worst: closingPrice(side, side === 'buy' ? move.low : move.high, move, contract),
    best: closingPrice(side, side === 'buy' ? move.high : move.low, move, contract),
  };
}

const isAhead = (level: Price | null, { until }: Path) =>
  until !== undefined && level !== null && (level - until.price) * until.way > 0;

function follow(book: Book, contract: Contract, position: BookPosition, move: Move, path: Path): void {
  const { side } = position;
  const sign = direction(side);
  const stopLoss = isAhead(position.stopLoss, path) ? null : position.stopLoss;
  const takeProfit = isAhead(position.takeProfit, path) ? null : position.takeProfit;
  const stopsAt = (price: Price) => stopLoss !== null && (price - stopLoss) * sign <= 0;
  const paysAt = (price: Price) => takeProfit !== null && (price - takeProfit) * sign >= 0;
  function exit(level: Price, time: EpochMs, reason: DealReason): void {
    const price = reason === 'stop_loss' ? slipped(level, opposite(side), contract, move.slippage) : level;
    closePosition(book, contract, position, { volume: position.volume, price, time, reason, tag: null });
  }

  const nextRung = (reached: Price) =>
    position.ladder?.find(({ price }) => (reached - price) * sign >= 0 && !isAhead(price, path));
  /** Takes the nearer targets up to `reached`: each at its own price, or all at that of a jump. */
  function climb(reached: Price, time: EpochMs, jumped: boolean): void {
    for (let rung = nextRung(reached); rung; rung = nextRung(reached)) {
      position.ladder?.shift();
      const volume = exactLots(position.volume - rung.leaves);
      const part = { volume, price: jumped ? reached : rung.price, time, reason: 'take_profit', tag: null } as const;
      if (volume >= contract.volumeMin) closePosition(book, contract, position, part);
    }
  }

  const gapped = stopsAt(path.start) ? 'stop_loss' : paysAt(path.start) ? 'take_profit' : null;
  if (gapped !== 'stop_loss') climb(path.start, path.startTime, true);
  if (gapped) exit(path.start, path.startTime, gapped);
  else if (stopLoss !== null && stopsAt(path.worst)) {
    if (paysAt(path.best) || nextRung(path.best)) book.ambiguousExits++;
    exit(stopLoss, timeWithin(move), 'stop_loss');
  } else {
    const target = paysAt(path.best) ? takeProfit : null;
    climb(target ?? path.best, timeWithin(move), false);
    if (target !== null) exit(target, timeWithin(move), 'take_profit');
    else mark(position, contract, closingPrice(side, move.close, move, contract));
  }
}

/** Where in a move an order is met. */
interface Meeting {
  price: Price;
  /** The move opened beyond its level. */
  gapped: boolean;
}

function meeting(side: Side, level: Price, way: number, move: Move, contract: Contract): Meeting | null {
  const reaches = (bid: Price) => (openingPrice(side, bid, move, contract) - level) * way >= 0;
  if (!reaches(way > 0 ? move.high : move.low)) return null;
  const gapped = reaches(move.open);
  return { price: gapped ? openingPrice(side, move.open, move, contract) : level, gapped };
}

/** A stop-limit that is triggered beyond its limit rests as a limit order, and only the close shows that it came back. */
function fillOf(order: PendingOrder, move: Move, contract: Contract): Meeting | null {
  const { side, price, trigger } = order;
  const sign = direction(side);
  if (order.type === 'limit') return meeting(side, price, -sign, move, contract);
  const met = meeting(side, trigger ?? price, sign, move, contract);
  if (!met) return null;
  const paid = slipped(met.price, side, contract, move.slippage);
  if (trigger === undefined || (paid - price) * sign <= 0) return { ...met, price: paid };
  if ((met.price - price) * sign <= 0) return { ...met, price };

  order.type = 'limit';
  delete order.trigger;
  const { close } = move;
  const limit = meeting(side, price, -sign, met.gapped ? move : { ...move, high: close, low: close }, contract);
  return limit && { price, gapped: false };
}

/** Takes an order off the book if the move ends it, and says where it fills if it does. */
function take(book: Book, contract: Contract, order: PendingOrder, move: Move): Meeting | null {
  const { cancelAt } = order;
  const cancelsAt = (bid: Price) => cancelAt !== undefined && reachesCancel(cancelAt, bid);
  const lapsed = (order.expiresAt !== null && order.expiresAt <= move.time) || cancelsAt(move.open);
  const met = lapsed ? null : fillOf(order, move, contract);
  if (!met && !lapsed && !cancelsAt(move.high) && !cancelsAt(move.low)) return null;

  book.orders = book.orders.filter((other) => other !== order);
  return met;
}

/** A position, and what it has still to meet of a move. */
interface Underway {
  position: BookPosition;
  path: Path;
}

function enter(book: Book, contract: Contract, order: PendingOrder, met: Meeting, move: Move): Underway | null {
  const { side, group } = order;
  if (!canAfford(book, contract, order, met.price)) return null;
  if (group !== undefined) book.orders = book.orders.filter((other) => other.group !== group);

  const { price, gapped } = met;
  const time = gapped ? move.time : timeWithin(move);
  const position = fill(book, contract, { ...order, price, time });
  if (!position) return null;
  const path = wholePath(side, move, contract);
  if (!gapped) Object.assign(path, { start: price, startTime: time });
  // A limit fills on the way against the trade, so the bar's best price may have come before the fill.
  if (!gapped && order.type === 'limit') path.best = closingPrice(side, move.close, move, contract);
  return { position, path };
}

/** The part of a position's path that comes before an order fills. In a bar, the way against the position is first. */
function pathBefore(
  { position, path }: Underway,
  order: PendingOrder,
  met: Meeting,
  move: Move,
  contract: Contract,
): Path {
  const { level, way } = waitsFor(order);
  const sign = direction(position.side);
  const spread = order.side === position.side ? move.spread * sign : 0;
  const until = { price: snapPrice((level ?? order.price) - spread, contract), way };
  const worst = met.gapped ? path.start : path.worst;
  return { ...path, until, worst, best: met.gapped || way !== sign ? path.start : path.best };
}

/** Where one fill decides another's fate, the order nearest to the move's open is taken to be met first. */
function inTurn(book: Book, contract: Contract, move: Move): PendingOrder[] {
  const { orders, netting } = book;
  if (orders.length < 2 || !(netting || orders.some(({ group }) => group !== undefined))) return orders;
  function distance(order: PendingOrder): number {
    const { level, way } = waitsFor(order);
    return ((level ?? 0) - openingPrice(order.side, move.open, move, contract)) * way;
  }
  return orders.toSorted((a, b) => distance(a) - distance(b));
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
 * A fill changes a net position and may replace its levels, so its exits and the orders are met in the order of their
 * prices. Any other position is on its own, and is followed to the end of the move at once.
 */
function meetOrders(book: Book, contract: Contract, move: Move, held: Underway | null): void {
  let net = held;
  for (const order of inTurn(book, contract, move)) {
    const met = order.symbol === contract.name && book.orders.includes(order) && take(book, contract, order, move);
    if (!met) continue;
    if (net && net.position.volume > 0)
      follow(book, contract, net.position, move, pathBefore(net, order, met, move, contract));
    const entered = enter(book, contract, order, met, move);
    if (book.netting) net = entered ?? net;
    else if (entered) follow(book, contract, entered.position, move, entered.path);
  }
  if (net && net.position.volume > 0) follow(book, contract, net.position, move, net.path);
}

/**
 * Runs one symbol's move through the book. A level that the move opens beyond fills at the open;
 * when one move touches both stop and target, the stop is taken.
 */
export function applyMove(book: Book, contract: Contract, move: Move): void {
  let net: Underway | null = null;
  for (const position of book.positions) {
    if (position.symbol !== contract.name) continue;
    while (position.nextRollover <= move.time) {
      position.swap += swapAt(contract, position, position.nextRollover, move.open);
      position.nextRollover = rolloverAfter(position.nextRollover);
    }
    const path = wholePath(position.side, move, contract);
    if (book.netting && !net) net = { position, path };
    else follow(book, contract, position, move, path);
  }
  meetOrders(book, contract, move, net);
  if (book.positions.length > 0 && equityOf(book) < marginUsed(book) * STOP_OUT_LEVEL) stopOut(book, contract, move);
}
