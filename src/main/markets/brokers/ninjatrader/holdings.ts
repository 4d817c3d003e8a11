import type { PendingOrder, Position } from '#engine/holdings';
import { toFigures } from '#shared/format';
import { sum, toMinor } from '#shared/money';
import type { Fate } from '../broker';
import { type Run, sideOf } from './dealings';
import { type Cover, coverOf, isWorking } from './exits';
import { type HoldingInfo, type OrderInfo, roleOf, tagOf, ticketOf } from './protocol';
import type { View } from './watch';

export const PENDING_TYPES: Record<string, PendingOrder['type']> = {
  Limit: 'limit',
  MIT: 'limit',
  StopMarket: 'stop',
  StopLimit: 'stop_limit',
};

export interface Held {
  position: Position;
  info: HoldingInfo;
  cover: Cover;
}

function averageOf({ lots }: Run): number | null {
  if (lots.some(({ price }) => price === null)) return null;
  return toFigures(sum(lots, (lot) => (lot.price ?? 0) * lot.quantity) / sum(lots, (lot) => lot.quantity), 12);
}

/** Each is valued at the price that would close it. Those with no quote share what NinjaTrader's own total leaves. */
export function positionsIn({ holdings, orders, dealings, unrealized, currency }: View): Held[] {
  const valued = holdings.flatMap((info) => {
    const run = dealings.open.get(info.instrument);
    if (!run) return [];
    const mark = info.quote?.[run.sign > 0 ? 1 : 2];
    const price = info.price === null ? (averageOf(run) ?? mark ?? 0) : toFigures(info.price, 12);
    return { info, run, price, mark, gain: mark === undefined ? null : (mark - price) * info.net * run.pointValue };
  });
  const unquoted = valued.filter(({ gain }) => gain === null).length;
  const share = ((unrealized ?? 0) - sum(valued, ({ gain }) => gain ?? 0)) / unquoted;

  return valued.map(({ info, run, price, mark, gain }) => {
    const cover = coverOf(info, orders);
    const position: Position = {
      ticket: run.ticket,
      tag: run.tag,
      symbol: info.instrument,
      side: sideOf(run.sign),
      volume: Math.abs(info.net),
      price,
      time: run.time,
      stopLoss: cover.stopLoss,
      takeProfit: cover.takeProfit,
      currentPrice: mark ?? price,
      profit: toMinor(gain ?? share, currency) || 0,
      swap: 0,
      ...(cover.adopt && { foreignExits: true }),
    };
    return { position, info, cover };
  });
}

/**
 * Every working order that is no exit of an open position, a leftover one included. An entry at the market is none,
 * though it goes as a limit order: listed, it would count as done before anything had filled.
 */
export function pendingIn({ orders }: View, positions: readonly Held[]): { order: PendingOrder; info: OrderInfo }[] {
  const exits = new Set(positions.flatMap(({ cover }) => cover.keys));
  return orders.flatMap((info) => {
    const { key, plan, limit, stop, time, expiresAt } = info;
    const type = PENDING_TYPES[info.type];
    if (!type || info.isBrief || !isWorking(info) || exits.has(key)) return [];
    const order: PendingOrder = {
      ticket: ticketOf(key),
      tag: roleOf(key) === 'entry' ? tagOf(key) : null,
      symbol: info.instrument,
      side: sideOf(info.side),
      type,
      volume: info.left,
      price: info.type === 'Limit' || type === 'stop_limit' ? limit : stop,
      ...(type === 'stop_limit' && { trigger: stop }),
      stopLoss: plan?.stop ?? null,
      takeProfit: plan?.target ?? null,
      ...(plan?.parts?.length ? { targets: plan.parts } : {}),
      time,
      expiresAt,
    };
    return { order, info };
  });
}

/** Why an order that has ended filled nothing. */
export const whyUnfilled = ({ rejected, refusal }: OrderInfo): string =>
  rejected
    ? (refusal ?? 'NinjaTrader rejected the order, and gave no reason.')
    : 'The order was cancelled with nothing filled.';

export function fatesIn({ orders }: View): Record<string, Fate> {
  const fates = orders.flatMap((order): [string, Fate][] => {
    const tag = tagOf(order.key);
    if (tag === null || order.stage === 'lost') return [];
    if (order.stage !== 'ended') return [[tag, { stage: 'working' }]];
    return order.filled === 0 ? [[tag, { stage: 'unfilled', why: whyUnfilled(order) }]] : [];
  });
  return Object.fromEntries(fates);
}
