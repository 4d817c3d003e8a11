import type { Instruction } from '#engine/fills/instructions';
import type { Levels, Order } from '#engine/holdings';
import type { Zone } from '#engine/zones';
import { AppError } from '#shared/errors';
import type { Side } from '#shared/trading';
import { SECOND_MS } from '#shared/units';
import { sideOf } from './deals';
import type { OrderInfo, PositionInfo, SymbolInfo, TradeRequest } from './protocol';

export const ACTION = { deal: 1, pending: 5, levels: 6, modify: 7, remove: 8 };
const ORDER_TYPE = { market: 0, limit: 2, stop: 4, stop_limit: 6 };
const EXECUTION = { market: 2, exchange: 3 };
/** A symbol lists its policies as bits, and a request names one by another number. */
const FILLING_BIT = { fok: 1, ioc: 2 };
const FILLING = { fok: 0, ioc: 1, return: 2 };
const EXPIRY_BIT = { never: 1, day: 2, specified: 4 };
const EXPIRY = { never: 0, day: 1, specified: 2 };
const STOP_LOSS_BIT = 16;

const refusal = (message: string) => new AppError('conflict', message);

const typeOf = (type: Order['type'], side: Side) => ORDER_TYPE[type] + (side === 'sell' ? 1 : 0);

/** Both are always sent, since the terminal removes a level that is left out. */
const levelsOf = ({ stopLoss, takeProfit }: Levels) => ({ sl: stopLoss ?? 0, tp: takeProfit ?? 0 });

function fillingOf({ trade_exemode, filling_mode }: SymbolInfo): number {
  if (trade_exemode < EXECUTION.market || filling_mode & FILLING_BIT.fok) return FILLING.fok;
  if (filling_mode & FILLING_BIT.ioc) return FILLING.ioc;
  return trade_exemode === EXECUTION.exchange ? FILLING.return : FILLING.fok;
}

/** Opens and closes alike. The price is added at each attempt. */
const dealOf = (info: SymbolInfo, side: Side, volume: number): TradeRequest => ({
  action: ACTION.deal,
  symbol: info.name,
  type: typeOf('market', side),
  volume,
  type_filling: fillingOf(info),
});

function expiryOf({ name, expiration_mode }: SymbolInfo, expiresAt: number | null, zone: Zone) {
  if (expiresAt === null) {
    const dayOnly = !(expiration_mode & EXPIRY_BIT.never) && expiration_mode & EXPIRY_BIT.day;
    return { type_time: dayOnly ? EXPIRY.day : EXPIRY.never };
  }
  if (!(expiration_mode & EXPIRY_BIT.specified)) throw refusal(`The broker takes no expiry time on ${name} orders.`);
  return { type_time: EXPIRY.specified, expiration: Math.floor(zone.toWall(expiresAt) / SECOND_MS) };
}

export function entryRequest(order: Order, info: SymbolInfo, zone: Zone): TradeRequest {
  if (order.stopLoss !== null && !(info.order_mode & STOP_LOSS_BIT)) {
    throw refusal(`The broker takes no stop-loss on ${info.name}, so the entry would be unprotected.`);
  }
  if (order.type === 'market') return { ...dealOf(info, order.side, order.volume), ...levelsOf(order) };
  return {
    action: ACTION.pending,
    symbol: info.name,
    type: typeOf(order.type, order.side),
    volume: order.volume,
    price: order.trigger ?? order.price ?? 0,
    ...(order.trigger !== undefined && { stoplimit: order.price ?? 0 }),
    type_filling: FILLING.return,
    ...levelsOf(order),
    ...expiryOf(info, order.expiresAt, zone),
  };
}

export interface Held {
  position?: PositionInfo | undefined;
  order?: OrderInfo | undefined;
}

export function changeRequest(
  change: Exclude<Instruction, { kind: 'open' }>,
  { position, order }: Held,
  info: SymbolInfo,
): TradeRequest {
  if (change.kind === 'cancel') {
    if (!order) throw refusal('The order is no longer pending.');
    return { action: ACTION.remove, order: order.ticket };
  }
  if (change.kind === 'close') {
    if (!position) throw refusal('The terminal does not list the position. It may be closed already.');
    // On a netting account the excess would open the other way, and on a hedging one so would a missing `position`.
    if (change.volume > position.volume) throw refusal(`Only ${position.volume} lots are open.`);
    return { ...dealOf(info, sideOf(position.type + 1), change.volume), position: position.ticket };
  }
  if (position) return { action: ACTION.levels, symbol: info.name, position: position.ticket, ...levelsOf(change) };
  if (!order) throw refusal('The trade is no longer open.');
  return {
    action: ACTION.modify,
    symbol: info.name,
    order: order.ticket,
    // A stop-limit keeps both its prices.
    price: order.type >= ORDER_TYPE.stop_limit ? order.price_open : (change.price ?? order.price_open),
    stoplimit: order.price_stoplimit,
    type_time: order.type_time,
    expiration: order.time_expiration,
    ...levelsOf(change),
  };
}
