import type { Deal } from '#engine/holdings';
import type { Contract } from '#engine/market';
import type { AccountState } from '../../../src/main/markets/brokers/broker';
import { type Book, type Line, type Terms, type Ticket, total } from './book';

// Between the book's whole numbers and the prices and lots that the app speaks.

const LEVERAGE = 500;

export const toPoints = (price: number): number => Math.round(price * 100_000);
export const toPrice = (points: number): number => points / 100_000;
export const toHundredths = (lots: number): number => Math.round(lots * 100);
export const toLots = (hundredths: number): number => hundredths / 100;

const level = (points: number | null) => (points === null ? null : toPrice(points));

export const contractOf = (name: string, { contractSize, commission }: Terms): Contract => ({
  name,
  description: name,
  digits: 5,
  tickSize: 0.00001,
  contractSize,
  baseCurrency: name.slice(0, 3),
  profitCurrency: 'USD',
  volumeMin: 0.01,
  volumeMax: 1000,
  volumeStep: 0.01,
  minStopDistance: 0,
  entrySides: ['buy', 'sell'],
  commissionPerLot: commission / 100,
  swapLong: 0,
  swapShort: 0,
  tripleSwapDay: 3,
  marginRate: 1 / LEVERAGE,
  currency: 'USD',
  minorPerMajor: 100,
  rate: 1,
});

const listed = ({ id, comment, symbol, side, time, stop, target }: Ticket, volume: number, price: number) => ({
  ticket: id,
  tag: comment,
  symbol,
  side,
  time,
  volume: toLots(volume),
  price: toPrice(price),
  stopLoss: level(stop),
  takeProfit: level(target),
});

export function stateOf(book: Book, netting: boolean): AccountState {
  const { balance, credit } = book.money;
  const equity = book.equity();
  const margin = Math.round(total(book.tickets, ({ fillPrice, open }) => book.worth(fillPrice, open)) / LEVERAGE);
  const positions = book.tickets
    .filter(({ open }) => open > 0)
    .map((ticket) => ({
      ...listed(ticket, ticket.open, ticket.fillPrice),
      currentPrice: toPrice(book.priceToClose(ticket)),
      profit: book.floating(ticket),
      swap: 0,
    }));
  const orders = book.tickets.flatMap((ticket) =>
    ticket.resting === 0 || ticket.type === 'market'
      ? []
      : {
          ...listed(ticket, ticket.resting, ticket.price),
          type: ticket.type,
          expiresAt: null,
          ...(ticket.type === 'stop_limit' && { trigger: toPrice(ticket.trigger ?? 0) }),
        },
  );
  return { balance, credit, equity, margin, freeMargin: equity + credit - margin, positions, orders, netting };
}

/** Every exit has an order of its own. */
function orderOf({ kind, order, ticket }: Line, index: number): string | null {
  if (order) return order === ticket ? null : order.id;
  return kind === 'out' ? `exit-${index}` : null;
}

export const dealOf = (line: Line, index: number): Deal => ({
  id: `deal-${index}`,
  kind: line.kind,
  ticket: line.ticket?.id ?? null,
  order: orderOf(line, index),
  tag: line.comment,
  symbol: line.ticket?.symbol ?? '',
  side: line.ticket?.side ?? null,
  volume: toLots(line.volume),
  price: toPrice(line.price),
  profit: line.profit,
  commission: line.commission,
  swap: 0,
  reason: line.reason,
  time: line.time,
});
