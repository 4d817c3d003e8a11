import type { Levels } from '#engine/holdings';
import { sum } from '#shared/money';
import type { Price } from '#shared/units';
import { type Exits, type HoldingInfo, type OrderInfo, roleOf } from './protocol';

/** The orders that would close a position, and the stop and target that they amount to. */
export interface Cover extends Levels {
  keys: string[];
  /** Of whatever stops there are, even if some contracts have none, or else the one that is on its way. */
  nearestStop: Price | null;
  /** What the add-on must be told in order to keep them all. Null when it does already. */
  adopt: Exits | null;
}

/** The broker has it. */
export const isWorking = ({ stage, left }: OrderInfo): boolean =>
  (stage === 'resting' || stage === 'changing') && left > 0;

const isStop = ({ type }: OrderInfo) => type === 'StopMarket' || type === 'StopLimit';
const isTarget = ({ type }: OrderInfo) => type === 'Limit' || type === 'MIT';
const levelOf = (order: OrderInfo): Price => (order.type === 'Limit' ? order.limit : order.stop);
const sizeOf = (orders: OrderInfo[]) => sum(orders, ({ left }) => left);

/**
 * An order from elsewhere, such as an ATM strategy's, counts as an exit while it fits into what ours leave uncovered.
 * Any other could open the opposite side, and so is an entry. A position has a stop only if every contract has one.
 */
export function coverOf({ instrument, net, pairs, placing }: HoldingInfo, orders: readonly OrderInfo[]): Cover {
  const [sign, size] = [Math.sign(net), Math.abs(net)];
  const kept = new Set(pairs.flatMap(({ stop, target }) => [stop, target]));
  const opposed = orders
    .filter((order) => order.instrument === instrument && order.side === -sign && isWorking(order))
    .filter((order) => order.plan === null && roleOf(order.key) !== 'close');

  /** From the worst price for the position to the best. */
  function exitsAmong(candidates: OrderInfo[]): OrderInfo[] {
    const exits = candidates.filter(({ key }) => kept.has(key));
    for (const order of candidates) if (!kept.has(order.key) && sizeOf(exits) + order.left <= size) exits.push(order);
    return exits.sort((a, b) => (levelOf(a) - levelOf(b)) * sign);
  }
  const [stops, targets] = [exitsAmong(opposed.filter(isStop)), exitsAmong(opposed.filter(isTarget))];
  const priceOf = (order: OrderInfo | undefined) => (order ? levelOf(order) : null);
  const last =
    targets.findLast(({ key }) => pairs.some(({ target, isLast }) => isLast && target === key)) ??
    (sizeOf(targets) >= size && !kept.has(targets.at(-1)?.key ?? null) ? targets.at(-1) : undefined);

  const keys = [...stops, ...targets].map(({ key }) => key);
  const replaces = keys.filter((key) => !kept.has(key));
  const parts = targets.some(({ key }) => kept.has(key))
    ? null
    : targets
        .filter((order) => levelOf(order) !== priceOf(last))
        .map((order) => ({ price: levelOf(order), percent: (order.left / size) * 100 }));
  const nearestStop = priceOf(stops.at(-1)) ?? placing?.stop ?? null;
  return {
    keys,
    nearestStop,
    stopLoss: sizeOf(stops) >= size ? priceOf(stops[0]) : null,
    takeProfit: priceOf(last),
    // One stop takes the place of several, and must be no wider than any of them.
    adopt: replaces.length > 0 ? { stop: nearestStop, target: priceOf(last), parts, replaces } : null,
  };
}
