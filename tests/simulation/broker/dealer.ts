import type { Execution, Instruction } from '#engine/fills/instructions';
import type { Dice } from '../dice';
import { type Book, sign, type Ticket } from './book';
import { toHundredths, toLots, toPoints, toPrice } from './statement';

/** An instruction as it left the app, and what became of it. */
export interface Transmission {
  instruction: Instruction;
  tag: string;
  comment: string | null;
  worstPrice: number | null;
  fate: 'on its way' | 'requoted' | 'nothing' | 'executed';
  /** It is carried out some ticks after the app was told that it timed out. */
  late: boolean;
  /** The broker's answer reaches the app. */
  heard: boolean;
  /** What it bought or sold. */
  filled: number;
  /** On a netting account: what it sold beyond the position, because of the app's own other closes. */
  reversed: number;
}

type Of<Kind> = Extract<Instruction, { kind: Kind }>;

const refused = (message: string): Execution => ({ outcome: 'refused', message });
const accepted = ({ id }: Ticket): Execution => ({ outcome: 'done', ticket: id, price: null, volume: null });
const dealt = ({ id }: Ticket, price: number, volume: number): Execution => ({
  outcome: 'done',
  ticket: id,
  price: toPrice(price),
  volume: toLots(volume),
});
const levelsOf = ({ stopLoss, takeProfit }: Of<'open' | 'modify'>) => ({
  stop: stopLoss === null ? null : toPoints(stopLoss),
  target: takeProfit === null ? null : toPoints(takeProfit),
});

/**
 * Carries out instructions on a book, and fills or stops out what the price has reached. Like MetaTrader, it holds
 * one stop and one target for a ticket, and knows nothing of alternatives, ladders or cancel prices.
 */
export function dealerOn(book: Book, netting: boolean, dice: Dice) {
  const fillable = (volume: number) =>
    volume > 1 && dice.strikes('partial fill') ? dice.between(1, volume - 1) : volume;
  const isPast = (price: number, level: number | null, way: number) => level !== null && (price - level) * way >= 0;

  function open(order: Of<'open'>, sent: Transmission): Execution {
    const { symbol, side, type } = order;
    const terms = { symbol, side, type, ...levelsOf(order), tag: sent.tag, comment: sent.comment };
    const volume = toHundredths(order.volume);
    const trigger = order.trigger && toPoints(order.trigger);
    if (order.price !== null) return accepted(book.place({ ...terms, volume, trigger, price: toPoints(order.price) }));

    const quoted = book.priceToOpen(order);
    const room = sent.worstPrice === null ? 0 : Math.floor((sent.worstPrice * 100_000 - quoted) * sign(side) + 1e-6);
    if (room < 0) return refused('The price is beyond the bound.');
    const price = quoted + (dice.strikes('slippage') ? dice.pick([room, dice.below(room + 1)]) * sign(side) : 0);
    sent.filled = fillable(volume);
    const ticket = book.place({ ...terms, volume: sent.filled, price });
    book.fill(ticket, sent.filled);
    return dealt(ticket, price, sent.filled);
  }

  function close(ticket: Ticket, asked: number, sent: Transmission): Execution {
    if (netting) sent.reversed = Math.max(0, asked - ticket.open - ticket.takenAway);
    if (asked > ticket.open) return refused('That much is not open.');
    const price = book.priceToClose(ticket) - (dice.strikes('slippage') ? dice.below(8) * sign(ticket.side) : 0);
    sent.filled = fillable(asked);
    book.close(ticket, sent.filled, price, 'order', sent.comment);
    return dealt(ticket, price, sent.filled);
  }

  function modify(ticket: Ticket, change: Of<'modify'>): Execution {
    if (ticket.open + ticket.resting === 0) return refused('The trade has ended.');
    const levels = levelsOf(change);
    if (ticket.open > 0 && isPast(book.priceToClose(ticket), levels.stop, -sign(ticket.side)))
      return refused('Invalid stops.');
    Object.assign(ticket, levels);
    return accepted(ticket);
  }

  function carryOut(sent: Transmission): Execution {
    const { instruction } = sent;
    if (instruction.kind === 'open') return open(instruction, sent);
    const ticket = book.find(instruction.ticket);
    if (!ticket) return refused('There is no such ticket.');
    if (instruction.kind === 'close') return close(ticket, toHundredths(instruction.volume), sent);
    if (instruction.kind === 'modify') return modify(ticket, instruction);
    if (ticket.resting === 0) return refused('The order is no longer pending.');
    book.cancel(ticket);
    return accepted(ticket);
  }

  /** A limit order fills at its price, and a stop order at the market. */
  function work(order: Ticket): void {
    const [way, quoted] = [sign(order.side), book.priceToOpen(order)];
    if (order.type === 'stop_limit' && isPast(quoted, order.trigger ?? null, way)) order.type = 'limit';
    if (order.type === 'limit' && isPast(quoted, order.price, -way)) book.fill(order, fillable(order.resting));
    if (order.type === 'stop' && isPast(quoted, order.price, way)) book.fill(order, fillable(order.resting), quoted);
  }

  return {
    execute(sent: Transmission): Execution {
      const result = carryOut(sent);
      sent.fate = result.outcome === 'done' ? 'executed' : 'nothing';
      return result;
    },

    /** A stop is filled at the market, so a gap loses more than was risked. */
    followPrices(): void {
      for (const order of book.held()) if (order.resting > 0) work(order);
      for (const ticket of book.held()) {
        const way = sign(ticket.side);
        const price = book.priceToClose(ticket);
        if (ticket.open === 0) continue;
        if (isPast(price, ticket.stop, -way)) book.close(ticket, ticket.open, price, 'stop_loss');
        else if (isPast(price, ticket.target, way)) book.close(ticket, ticket.open, price, 'take_profit');
      }
    },
  };
}
