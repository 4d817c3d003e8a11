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
  /** Where a stop-limit order becomes a limit order. */
  trigger?: number;
  stop: number | null;
  target: number | null;
  /** The tag of the leg that made it, and what the broker's lists show in its place. */
  tag: string | null;
  comment: string | null;
}

/**
 * One ticket, from its order to its close. A partly filled one is both resting and open. On a netting account its
 * order may fill into another ticket's position, and another's into its own.
 */
export interface Ticket extends Order {
  id: string;
  time: number;
  resting: number;
  open: number;
  /** What its order has bought or sold, and all that has gone into its position. */
  filled: number;
  entered: number;
  cancelled: number;
  fillPrice: number;
  /** What was closed by anything but a close of the app's, or went into another ticket's position. */
  takenAway: number;
}

export interface Line {
  kind: 'in' | 'out' | 'credit';
  ticket: Ticket | null;
  /** The entry order that made it. */
  order: Ticket | null;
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
export function openBook(terms: Terms, netting: boolean, bidOf: (symbol: string) => number, now: () => number) {
  const tickets: Ticket[] = [];
  const lines: Line[] = [];
  const money = { balance: terms.deposit, credit: 0 };

  const priceToOpen = ({ symbol, side }: Pick<Order, 'symbol' | 'side'>) =>
    bidOf(symbol) + (side === 'buy' ? SPREAD : 0);
  const priceToClose = ({ symbol, side }: Pick<Order, 'symbol' | 'side'>) =>
    bidOf(symbol) + (side === 'buy' ? 0 : SPREAD);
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

  const positionIn = (symbol: string) => tickets.find((ticket) => ticket.symbol === symbol && ticket.open > 0);

  function takeOut(ticket: Ticket, line: Pick<Line, 'order' | 'comment' | 'volume' | 'price' | 'reason'>): void {
    enter({ ...line, kind: 'out', ticket, profit: profitAt(ticket, line.price, line.volume) });
    ticket.open -= line.volume;
    if (line.reason !== 'order' || line.order) ticket.takenAway += line.volume;
  }

  /** On a netting account a fill first offsets an opposite position, and an addition brings its own levels. */
  function fill(order: Ticket, volume: number, price = order.price): void {
    order.resting -= volume;
    order.filled += volume;
    const line = { order, price, comment: order.comment, reason: order.tag === null ? 'manual' : 'order' } as const;
    const held = netting ? positionIn(order.symbol) : undefined;
    const offset = held && held.side !== order.side ? Math.min(volume, held.open) : 0;
    if (held && offset > 0) takeOut(held, { ...line, volume: offset });
    const added = volume - offset;
    const ticket = held?.side === order.side ? held : order;
    order.takenAway += ticket === order ? offset : volume;
    if (added === 0) return;
    ticket.fillPrice = (ticket.fillPrice * ticket.open + price * added) / (ticket.open + added);
    ticket.open += added;
    ticket.entered += added;
    Object.assign(ticket, { stop: order.stop, target: order.target });
    enter({ ...line, kind: 'in', ticket, volume: added, profit: 0 });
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
    fill,
    positionIn,
    find: (id: string) => tickets.find((ticket) => ticket.id === id),
    held: () => tickets.filter(isHeld),
    /** A position's own order, and those that have added to it. */
    ordersIn: (ticket: Ticket): Ticket[] => [
      ...new Set([
        ticket,
        ...lines.flatMap((line) => (line.kind === 'in' && line.ticket === ticket && line.order) || []),
      ]),
    ],
    /** The trader's own money. Credit is the broker's. */
    equity: () => money.balance + total(tickets, floating),

    place(order: Order): Ticket {
      const counts = { resting: order.volume, open: 0, filled: 0, entered: 0, cancelled: 0, takenAway: 0 };
      const ticket = { ...order, ...counts, fillPrice: order.price, id: String(tickets.length + 1), time: now() };
      tickets.push(ticket);
      return ticket;
    },

    close(ticket: Ticket, volume: number, price: number, reason: DealReason, comment: string | null = null): void {
      takeOut(ticket, { order: null, comment, volume, price, reason });
    },

    cancel(ticket: Ticket): void {
      ticket.cancelled += ticket.resting;
      ticket.resting = 0;
    },

    lend(amount: number): void {
      money.credit += amount;
      const nothing = { ticket: null, order: null, comment: null, volume: 0, price: 0, commission: 0 };
      lines.push({ ...nothing, kind: 'credit', profit: amount, reason: 'other', time: now() });
    },
  };
}
