import type { Reason } from '#shared/denials';
import type { EpochMs, Lots, Price } from '#shared/units';
import { holdingsOf, type Levels, type Order } from '../holdings';
import { type Contract, entryPrice, exitPrice, type Quote } from '../market';
import {
  checkOrderTerms,
  checkPendingLevels,
  checkPendingPrice,
  checkPositionLevels,
  checkVolume,
} from '../order-rules';
import { type Book, canAfford, closePosition, mark, nextNumber, openPosition } from './book';
import { opposite, slipped } from './moves';

/** One thing for a broker to do. A `modify` carries every level, the unchanged ones too. */
export type Instruction =
  | ({ kind: 'open' } & Order)
  | { kind: 'close'; ticket: string; symbol: string; volume: Lots }
  | ({ kind: 'modify'; ticket: string; symbol: string; price: Price | null } & Levels)
  | { kind: 'cancel'; ticket: string; symbol: string };

/** `price` and `volume` are those of a fill, and null when nothing was bought or sold. */
export type Execution =
  | { outcome: 'done'; ticket: string; price: Price | null; volume: Lots | null }
  | { outcome: 'refused'; message: string };

export interface Moment {
  contract: Contract;
  quote: Quote;
  time: EpochMs;
  tag: string | null;
  /** How much worse than the quote a market order fills, as a price distance. */
  slippage?: number;
}

type Of<Kind extends Instruction['kind']> = Extract<Instruction, { kind: Kind }>;

export const NOT_PENDING = 'The order is no longer pending.';

const refused = (message: string): Execution => ({ outcome: 'refused', message });
const refusedFor = (reasons: Reason[]) => refused(reasons.map(({ message }) => message).join(' '));
const accepted = (ticket: string): Execution => ({ outcome: 'done', ticket, price: null, volume: null });

function open(book: Book, order: Of<'open'>, { contract, quote, time, tag, slippage }: Moment): Execution {
  const problems = [...checkVolume(contract, order.volume), ...checkOrderTerms(contract, order, quote, time)];
  if (problems.length > 0) return refusedFor(problems);
  const { symbol, side, type, volume, stopLoss, takeProfit, expiresAt } = order;
  const price = order.price ?? slipped(entryPrice(side, quote), side, contract, slippage);
  if (!canAfford(book, contract, volume, price)) return refused('There is not enough free margin.');

  const holding = { ticket: nextNumber(book), tag, symbol, side, volume, price, time, stopLoss, takeProfit };
  if (type !== 'market') {
    book.orders.push({ ...holding, type, expiresAt });
    return accepted(holding.ticket);
  }
  mark(openPosition(book, contract, holding), contract, exitPrice(side, quote));
  return { outcome: 'done', ticket: holding.ticket, price, volume };
}

function close(book: Book, { ticket, volume }: Of<'close'>, moment: Moment): Execution {
  const { contract, quote, time, tag, slippage } = moment;
  const position = book.positions.find((held) => held.ticket === ticket);
  if (!position) return refused('The position is already closed.');
  if (volume > position.volume) return refused(`Only ${position.volume} lots are open.`);
  const problems = checkVolume(contract, volume);
  if (problems.length > 0) return refusedFor(problems);
  const price = slipped(exitPrice(position.side, quote), opposite(position.side), contract, slippage);
  closePosition(book, contract, position, { volume, price, time, reason: 'order', tag });
  return { outcome: 'done', ticket, price, volume };
}

function modify(book: Book, change: Of<'modify'>, { contract, quote }: Moment): Execution {
  const { order, position } = holdingsOf(book, change.ticket);
  const held = order ?? position;
  if (!held) return refused('The trade is no longer open.');
  const price = order ? (change.price ?? order.price) : held.price;
  const problems = order
    ? [
        ...checkPendingPrice(contract, { ...order, price }, quote),
        ...checkPendingLevels(contract, held.side, change, price),
      ]
    : checkPositionLevels(contract, held.side, change, quote);
  if (problems.length > 0) return refusedFor(problems);
  Object.assign(held, { price, stopLoss: change.stopLoss, takeProfit: change.takeProfit });
  return accepted(held.ticket);
}

function cancel(book: Book, { ticket }: Of<'cancel'>): Execution {
  if (!book.orders.some((order) => order.ticket === ticket)) return refused(NOT_PENDING);
  book.orders = book.orders.filter((order) => order.ticket !== ticket);
  return accepted(ticket);
}

/** Carries out an instruction at the present quote, refusing what a broker would refuse. */
export function execute(book: Book, instruction: Instruction, moment: Moment): Execution {
  switch (instruction.kind) {
    case 'open':
      return open(book, instruction, moment);
    case 'close':
      return close(book, instruction, moment);
    case 'modify':
      return modify(book, instruction, moment);
    case 'cancel':
      return cancel(book, instruction);
  }
}
