import type { DealReason, OrderType, Side } from '#shared/trading';

// Everything here is a whole number: prices are points, volumes are hundredths of a lot, and money is cents.

export interface Terms {
  deposit: number;
  /** Units of the base currency in a lot. */
  contractSize: number;
  /** For a lot, on each of entry and exit. */
  commission: number;
}

export interface Order {
  symbol: string;
  side: Side;
  type: OrderType;
  volume: number;
  price: number;
  stop: number | null;
  target: number | null;
  /** The tag of the leg that made it, and what the broker's lists show in its place. */
  tag: string | null;
  comment: string | null;
}

/** One ticket, from its order to its close. A partly filled one is both resting and open. */
export interface Ticket extends Order {
  id: string;
  time: number;
  resting: number;
  open: number;
  filled: number;
  cancelled: number;
  fillPrice: number;
  /** What was closed by anything but an instruction of the app's. */
  takenAway: number;
}

export interface Line {
  kind: 'in' | 'out' | 'credit';
  ticket: Ticket | null;
  comment: string | null;
  volume: number;
  price: number;
  profit: number;
  commission: number;
  reason: DealReason;
  time: number;
}

export const SPREAD = 10;

export const sign = (side: Side): number => (side === 'buy' ? 1 : -1);
export const isHeld = ({ open, resting }: Ticket): boolean => open + resting > 0;
export const total = <T>(items: readonly T[], amount: (item: T) => number): number =>
  items.reduce((sum, item) => sum + amount(item), 0);

export type Book = ReturnType<typeof openBook>;

/** What an account truly holds, whatever its lists show. */
export function openBook(terms: Terms, bidOf: (symbol: string) => number, now: () => number) {
  const tickets: Ticket[] = [];
  const lines: Line[] = [];
  const money = { balance: terms.deposit, credit: 0 };

  const priceToOpen = ({ symbol, side }: Pick<Order, 'symbol' | 'side'>) =>
    bidOf(symbol) + (side === 'buy' ? SPREAD : 0);
  const priceToClose = ({ symbol, side }: Order) => bidOf(symbol) + (side === 'buy' ? 0 : SPREAD);
  const worth = (points: number, volume: number) => Math.round((points * volume * terms.contractSize) / 100_000);
  const fee = (volume: number) => Math.round((terms.commission * volume) / 100);
  const profitAt = (ticket: Ticket, price: number, volume = ticket.open) =>
    worth((price - ticket.fillPrice) * sign(ticket.side), volume);
  const floating = (ticket: Ticket) => profitAt(ticket, priceToClose(ticket));

  function enter(line: Omit<Line, 'time' | 'commission'>): void {
    const commission = -fee(line.volume);
    lines.push({ ...line, commission, time: now() });
    money.balance += line.profit + commission;
  }

  return {
    terms,
    tickets,
    lines,
    money,
    priceToOpen,
    priceToClose,
    worth,
    fee,
    profitAt,
    floating,
    find: (id: string) => tickets.find((ticket) => ticket.id === id),
    held: () => tickets.filter(isHeld),
    /** The trader's own money. Credit is the broker's. */
    equity: () => money.balance + total(tickets, floating),

    place(order: Order): Ticket {
      const counts = { resting: order.volume, open: 0, filled: 0, cancelled: 0, fillPrice: order.price, takenAway: 0 };
      const ticket = { ...order, ...counts, id: String(tickets.length + 1), time: now() };
      tickets.push(ticket);
      return ticket;
    },

    fill(ticket: Ticket, volume: number): void {
      ticket.resting -= volume;
      ticket.filled += volume;
      ticket.fillPrice = (ticket.fillPrice * ticket.open + ticket.price * volume) / (ticket.open + volume);
      ticket.open += volume;
      const reason = ticket.tag === null ? 'manual' : 'order';
      enter({ kind: 'in', ticket, comment: ticket.comment, volume, price: ticket.price, profit: 0, reason });
    },

    close(ticket: Ticket, volume: number, price: number, reason: DealReason, comment: string | null = null): void {
      enter({ kind: 'out', ticket, comment, volume, price, profit: profitAt(ticket, price, volume), reason });
      ticket.open -= volume;
      if (reason !== 'order') ticket.takenAway += volume;
    },

    cancel(ticket: Ticket): void {
      ticket.cancelled += ticket.resting;
      ticket.resting = 0;
    },

    lend(amount: number): void {
      money.credit += amount;
      const nothing = { ticket: null, comment: null, volume: 0, price: 0, commission: 0 };
      lines.push({ ...nothing, kind: 'credit', profit: amount, reason: 'other', time: now() });
    },
  };
}
