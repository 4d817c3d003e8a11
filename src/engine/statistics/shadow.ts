import type { ShadowEnding } from '#shared/catalogue/statistics';
import { DAY_MS, type EpochMs, type Money } from '#shared/units';
import { type Book, closePosition, newBook } from '../fills/book';
import { execute } from '../fills/instructions';
import { applyMove, type Move } from '../fills/moves';
import type { Order } from '../holdings';
import type { Contract, Quote } from '../market';

/** After this long, an entry that has met neither its stop nor its target is closed at the market. */
export const SHADOW_LIFE_MS = 14 * DAY_MS;

/** So much that margin never decides a shadow's end. */
const DEEP_POCKETS = 2 ** 50;

export interface ShadowResult {
  ending: ShadowEnding;
  net: Money;
}

/** A book that holds only this order, placed at the quote at which it was proposed. */
export function openShadow(order: Order, contract: Contract, quote: Quote, time: EpochMs): Book {
  const book = newBook(DEEP_POCKETS);
  execute(book, { ...order, kind: 'open' }, { contract, quote, time, tag: null });
  return book;
}

function resultOf({ deals, balance }: Book, otherwise: ShadowEnding): ShadowResult {
  const reason = deals.at(-1)?.reason;
  const met = reason === 'stop_loss' || reason === 'take_profit' ? reason : otherwise;
  return { ending: deals.length === 0 ? 'never_filled' : met, net: balance - DEEP_POCKETS };
}

/** Null while the order or its position is still there. */
export function followShadow(book: Book, contract: Contract, moves: readonly Move[]): ShadowResult | null {
  for (const move of moves) applyMove(book, contract, move);
  return book.positions.length + book.orders.length === 0 ? resultOf(book, 'time_limit') : null;
}

/** Ends it at the last price that it met. */
export function closeShadow(book: Book, contract: Contract, ending: 'time_limit' | 'prices_ended'): ShadowResult {
  for (const position of book.positions) {
    const { volume, currentPrice: price, time } = position;
    closePosition(book, contract, position, { volume, price, time, reason: 'other', tag: null });
  }
  return resultOf(book, ending);
}
