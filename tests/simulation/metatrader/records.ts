import type { Instruction } from '#engine/fills/instructions';
import type { PendingOrder, Position } from '#engine/holdings';
import type { DealReason, Side } from '#shared/trading';
import type { DealInfo, OrderInfo, PositionInfo, TradeRequest } from '../../../src/main/markets/brokers/mt5/protocol';
import { newYorkClose } from '../../mt5/market';
import { type Line, sign } from '../broker/book';
import { toLots, toPoints, toPrice } from '../broker/statement';

// Between the book and MetaTrader's records, written from MetaQuotes' documentation and with none of the adapter's code.

const OURS = 7_428_663;
const TYPES = ['market', 'limit', 'stop', 'stop_limit'] as const;
const REASONS: Partial<Record<DealReason, number>> = { order: 3, stop_loss: 4, take_profit: 5 };
const CREDIT = 3;
const [IN, OUT, REVERSAL] = [0, 1, 2];
/** The book's own tickets are far below these. */
const FIRST = { exit: 100_000, deal: 200_000 };

const typeOf = (side: Side) => (side === 'buy' ? 0 : 1);

/** On a netting account, one deal can close a position and open the other side. The position keeps its identifier. */
export function historyOf(lines: Line[]) {
  const deals: DealInfo[] = [];
  const identifiers = new Map<string, number>();
  const open = new Map<string, number>();

  for (const [index, line] of lines.entries()) {
    const { kind, ticket, order } = line;
    const id = ticket?.id ?? '0';
    const before = lines[index - 1];
    const last = deals.at(-1) as DealInfo;
    const reverses = kind === 'in' && before?.kind === 'out' && before.order === order && before.time === line.time;
    if (kind === 'in' && !open.get(id)) identifiers.set(id, reverses ? last.position_id : Number(id));
    open.set(id, (open.get(id) ?? 0) + (kind === 'in' ? line.volume : -line.volume));
    if (reverses) {
      const [volume, commission] = [toLots(before.volume + line.volume), (before.commission + line.commission) / 100];
      Object.assign(last, { entry: REVERSAL, volume, commission });
      continue;
    }
    deals.push({
      ticket: FIRST.deal + index,
      order: ticket ? Number(order?.id ?? FIRST.exit + index) : 0,
      position_id: identifiers.get(id) ?? 0,
      type: ticket ? (typeOf(ticket.side) + (kind === 'out' ? 1 : 0)) % 2 : CREDIT,
      entry: kind === 'out' ? OUT : IN,
      reason: REASONS[line.reason] ?? 0,
      symbol: ticket?.symbol ?? '',
      magic: line.reason === 'order' ? OURS : 0,
      comment: line.comment ?? '',
      volume: toLots(line.volume),
      price: toPrice(line.price),
      profit: line.profit / 100,
      commission: line.commission / 100,
      fee: 0,
      swap: 0,
      time_msc: newYorkClose(line.time),
    });
  }
  return { deals, identifiers };
}

const heldOf = ({ ticket, symbol, tag, stopLoss, takeProfit }: Position | PendingOrder) => ({
  ticket: Number(ticket),
  symbol,
  magic: tag === null ? 0 : OURS,
  comment: tag ?? '',
  sl: stopLoss ?? 0,
  tp: takeProfit ?? 0,
});

export const positionInfo = (position: Position, identifier: number): PositionInfo => ({
  ...heldOf(position),
  identifier,
  type: typeOf(position.side),
  time_msc: newYorkClose(position.time),
  volume: position.volume,
  price_open: position.price,
  price_current: position.currentPrice,
  profit: position.profit / 100,
  swap: 0,
});

export const orderInfo = (order: PendingOrder): OrderInfo => ({
  ...heldOf(order),
  type: 2 * TYPES.indexOf(order.type) + typeOf(order.side),
  time_setup_msc: newYorkClose(order.time),
  time_expiration: 0,
  type_time: 0,
  volume_current: order.volume,
  price_open: order.trigger ?? order.price,
  price_stoplimit: order.trigger ? order.price : 0,
});

/** What a request asks of the broker. `symbolOf` gives a ticket's symbol. */
export function readRequest(request: TradeRequest, symbolOf: (ticket: string) => string) {
  const { action, type = 0, volume = 0, price = 0, stoplimit, deviation = 0 } = request;
  const side = type % 2 === 0 ? 'buy' : 'sell';
  const ticket = String(request.position ?? request.order);
  const symbol = request.symbol ?? symbolOf(ticket);
  const levels = { stopLoss: request.sl || null, takeProfit: request.tp || null };
  const entry = { kind: 'open', symbol, side, volume, ...levels, expiresAt: null } as const;
  const instructions: Record<number, Instruction> = {
    1: request.position ? { kind: 'close', symbol, ticket, volume } : { ...entry, type: 'market', price: null },
    5: { ...entry, type: TYPES[type >> 1] ?? 'market', price: stoplimit ?? price, trigger: stoplimit && price },
    6: { kind: 'modify', symbol, ticket, ...levels, price: null },
    7: { kind: 'modify', symbol, ticket, ...levels, price },
    8: { kind: 'cancel', symbol, ticket },
  };
  return {
    instruction: instructions[action] as Instruction,
    side,
    tag: request.comment ?? '',
    worstPrice: toPrice(toPoints(price) + deviation * sign(side)),
  };
}
