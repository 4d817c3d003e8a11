import type { Input } from '#shared/catalogue';
import type { Side } from '#shared/trading';
import type { Account } from '../accounts';
import { worstEquity } from '../audit/headroom';
import { sign } from '../broker/book';
import { toLots, toPrice } from '../broker/statement';
import type { Scene } from '../scene';
import { someRules } from './rules';

type Change = Input<'change_trade'>;

const other = (side: Side): Side => (side === 'buy' ? 'sell' : 'buy');

const activeOn = ({ records }: Scene, { id }: Account) =>
  records.trades().filter(({ accountId, status }) => accountId === id && ['open', 'pending'].includes(status));

/** Most wait so near the market that they fill within a few ticks. */
function pendingTerms({ dice, market: { leader } }: Scene, symbol: string, side: Side, distance: number) {
  const order_type = dice.pick(['limit', 'limit', 'stop', 'stop', 'stop_limit'] as const);
  const away = dice.pick([10, 10, 25, 200]) * sign(side);
  const price = leader.book.priceToOpen({ symbol, side }) + (order_type === 'limit' ? -away : away);
  const entry = order_type === 'stop_limit' ? price - 3 * sign(side) : price;
  const limit = order_type === 'stop_limit' && { limit_price: toPrice(entry) };
  return {
    entry,
    terms: { side, order_type, price: toPrice(price), ...limit, stop_loss: toPrice(entry - distance * sign(side)) },
  };
}

function pendingEntry(scene: Scene, symbol: string, side: Side, distance: number) {
  const { dice, market } = scene;
  const { entry, terms } = pendingTerms(scene, symbol, side, distance);
  const isAlone = dice.habit !== 'alternatives' && dice.chance(0.7);
  const sides = isAlone ? [] : dice.pick([[other(side)], [other(side)], [side], [other(side), side]]);
  const alternatives = sides.map((each) => pendingTerms(scene, symbol, each, distance).terms);
  const bid = market.leader.book.priceToClose({ symbol, side: 'buy' });
  const cancel = dice.chance(0.25) && { cancel_if_price: toPrice(bid + (entry > bid + 5 ? -15 : 15)) };
  return { entry, terms: { ...terms, alternatives, ...cancel } };
}

/**
 * An order on the leader's account. Some are as large as the day's limit allows. On a netting account, one in a
 * symbol that is held adds to it, reduces it or reverses it.
 */
export function someEntry(scene: Scene) {
  const { dice, market } = scene;
  const { book, symbols, floor } = market.leader;
  const symbol = dice.pick(dice.habit === 'reversals' || dice.habit === 'netting' ? symbols.slice(0, 1) : symbols);
  const side = dice.pick(['buy', 'buy', 'sell'] as const);
  const distance = dice.pick([60, 200, 500]);
  const quoted = book.priceToOpen({ symbol, side });
  const { entry, terms } = dice.chance(dice.habit === 'alternatives' ? 0.8 : 0.3)
    ? pendingEntry(scene, symbol, side, distance)
    : { entry: quoted, terms: { side, stop_loss: toPrice(quoted - distance * sign(side)) } };
  const largest = Math.floor(
    ((worstEquity(market.leader) - floor) * 100) / (book.worth(distance, 100) + 2 * book.fee(100)),
  );
  const rivals = activeOn(scene, market.leader).filter((trade) => trade.symbol === symbol);
  const ending = rivals.length > 0 && dice.chance(dice.habit === 'reversals' ? 0.4 : 0.2);
  return {
    symbol,
    volume: toLots(largest > 0 && dice.chance(0.15) ? largest : dice.pick([20, 50, 100, 200])),
    ...terms,
    ...(dice.chance(dice.habit === 'ladders' ? 1 : 0.3)
      ? someRules(scene, side, entry)
      : dice.chance(0.3) && { take_profit: toPrice(entry + 70 * sign(side)) }),
    ...(ending && (dice.chance(0.4) ? { flatten_first: true } : { replaces: dice.pick(rivals).id })),
  };
}

/** A change to something that the app lists. Null when it lists nothing. */
export function someChange(scene: Scene, account: Account): Change | null {
  const { dice } = scene;
  const { book, id: account_id } = account;
  const active = activeOn(scene, account);
  if (active.length === 0) return null;
  const { id: trade_id, status, ticket, volume, symbol } = dice.pick(active);
  const held = book.find(ticket);
  if (!held) return { action: 'cancel', trade_id };
  const { side } = held;
  const price = status === 'pending' ? held.price : book.priceToClose(held);
  const behind = (points: number) => toPrice(price - points * sign(side));
  const cancel = (): Change => ({ action: 'cancel', trade_id });
  const close = (): Change => ({ action: 'close', trade_id });
  const reverse = (): Change => ({
    action: 'reverse',
    trade_id,
    stop_loss: behind(-200),
    ...(dice.chance(0.3) && { volume: 0.5, ...someRules(scene, other(side), price) }),
  });
  const setExits = (): Change => ({ action: 'set_exits', trade_id, ...someRules(scene, side, price) });
  if (dice.habit === 'reversals' && status === 'open' && dice.chance(0.6)) return reverse();
  if (dice.habit === 'ladders' && dice.chance(0.4)) return setExits();
  const ofAny: (() => Change)[] = [
    () => ({ action: 'modify', trade_id, stop_loss: behind(dice.pick([40, 600])) }),
    setExits,
    () => ({ action: 'flatten', account_id, ...(dice.chance(0.7) && { symbol }) }),
  ];
  const ofPosition: (() => Change)[] = [
    close,
    close,
    reverse,
    () => ({ action: 'partial_close', trade_id, volume: toLots(Math.ceil(volume * 40)) }),
    () => ({ action: 'partial_close', trade_id, percent: dice.pick([25, 50, 100]) }),
    () => ({ action: 'close_all', account_id }),
  ];
  return dice.pick([...ofAny, ...(status === 'pending' ? [cancel, cancel] : ofPosition)])();
}
