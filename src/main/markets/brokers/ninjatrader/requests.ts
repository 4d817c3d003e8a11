import type { Instruction } from '#engine/fills/instructions';
import type { Order } from '#engine/holdings';
import { type Contract, direction, entryPrice, type Quote } from '#engine/market';
import { checkPendingLevels, checkPendingPrice, checkPositionLevels, widensStop } from '#engine/order-rules';
import { snapPrice } from '#engine/steps';
import type { Reason } from '#shared/denials';
import type { Price } from '#shared/units';
import { type Held, pendingIn, positionsIn } from './holdings';
import type { Orders, PositionRef } from './protocol';
import type { View } from './watch';

/** An exchange rejects a limit that lies too far through the market. */
const MOST_TICKS_THROUGH = 20;

export type Modify = Extract<Instruction, { kind: 'modify' }>;
export type Ticketed = ReturnType<typeof heldUnder>;

export function heldUnder(view: View, ticket: string) {
  const positions = positionsIn(view);
  return {
    held: positions.find(({ position }) => position.ticket === ticket),
    pending: pendingIn(view, positions).find(({ order }) => order.ticket === ticket),
  };
}

export const refOf = ({ info: { instrument, opened }, cover: { adopt } }: Held): PositionRef => ({
  instrument,
  opened,
  adopt,
});

/** A market order takes no bound on its price, so a bounded one goes as a limit order that can fill at once. */
function pricesOf(order: Order, contract: Contract, quote: Quote, worstPrice: Price | null) {
  const { type, side, price, trigger } = order;
  if (type === 'limit') return { type: 'Limit', limit: price ?? 0, stop: 0 } as const;
  if (type === 'stop') return { type: 'StopMarket', limit: 0, stop: price ?? 0 } as const;
  if (type === 'stop_limit') return { type: 'StopLimit', limit: price ?? 0, stop: trigger ?? 0 } as const;
  if (worstPrice === null) return { type: 'Market', limit: 0, stop: 0 } as const;
  const [present, sign] = [entryPrice(side, quote), direction(side)];
  const room = Math.min((worstPrice - present) * sign, MOST_TICKS_THROUGH * contract.tickSize);
  return { type: 'Limit', limit: snapPrice(present + room * sign, contract), stop: 0 } as const;
}

export function entryRequest(
  order: Order,
  { tag, worstPrice }: { tag: string; worstPrice: Price | null },
  { contract, quote, view }: { contract: Contract; quote: Quote; view: View },
): Orders['open'] {
  const { symbol, side, stopLoss: stop, takeProfit: target, targets: parts = [] } = order;
  const joined = positionsIn(view).find(({ position }) => position.symbol === symbol);
  return {
    ...pricesOf(order, contract, quote, worstPrice),
    tag,
    instrument: symbol,
    side: direction(side),
    quantity: order.volume,
    expiresAt: order.expiresAt,
    isBrief: order.type === 'market',
    plan: { stop, target, parts, replaces: joined?.cover.adopt?.replaces },
  };
}

/**
 * The app sees only a position's widest stop, or none if a contract lacks one. What it takes for no wider must not
 * cancel a nearer stop that it does not see.
 */
export function keepingNearestStop(change: Modify, { position, cover }: Held): Modify {
  const cancelsStops = cover.adopt !== null || change.stopLoss === null;
  const wouldWiden = cancelsStops && widensStop(position.side, cover.nearestStop, change.stopLoss);
  return wouldWiden ? { ...change, stopLoss: cover.nearestStop } : change;
}

/** A target that is on its way to the broker is not shown yet, so a change that repeats what is shown leaves it to come. */
export function keepingComingTarget(change: Modify, { position, info }: Held): Modify {
  const repeatsShown = change.takeProfit === position.takeProfit && !change.targets;
  return repeatsShown ? { ...change, takeProfit: info.placing?.target ?? change.takeProfit } : change;
}

/** A broker may reject a whole order over a bad change to it, so none is sent that the quote shows to be bad. */
export function checkChange(change: Modify, { held, pending }: Ticketed, contract: Contract, quote: Quote): Reason[] {
  const reasons: Reason[] = [];
  if (held) {
    const { side, stopLoss, takeProfit } = held.position;
    const moved = {
      stopLoss: change.stopLoss === stopLoss ? null : change.stopLoss,
      takeProfit: change.takeProfit === takeProfit ? null : change.takeProfit,
    };
    reasons.push(...checkPositionLevels(contract, side, moved, quote));
  }
  if (pending) {
    const order = { ...pending.order, price: change.price ?? pending.order.price };
    if (order.price !== pending.order.price) reasons.push(...checkPendingPrice(contract, order, quote));
    if (!held) reasons.push(...checkPendingLevels(contract, order.side, change, order.price));
  }
  return reasons;
}
