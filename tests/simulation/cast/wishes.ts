import { worstEquity } from '../audit/headroom';
import { sign } from '../broker/book';
import { toLots, toPrice } from '../broker/statement';
import type { Scene } from '../scene';

/** An order on the leader's account. Some are as large as the day's limit allows. */
export function someEntry({ dice, market: { leader } }: Scene) {
  const { book } = leader;
  const free = leader.symbols.filter((name) => !leader.netting || book.held().every(({ symbol }) => symbol !== name));
  const symbol = dice.pick(free.length > 0 && dice.chance(0.9) ? free : leader.symbols);
  const side = dice.pick(['buy', 'buy', 'sell'] as const);
  const rests = dice.chance(0.3);
  const price = book.priceToOpen({ symbol, side }) - (rests ? dice.pick([10, 25, 200]) * sign(side) : 0);
  const distance = dice.pick([60, 200, 500]);
  const largest = Math.floor(
    ((worstEquity(leader) - leader.floor) * 100) / (book.worth(distance, 100) + 2 * book.fee(100)),
  );
  return {
    symbol,
    side,
    volume: toLots(largest > 0 && dice.chance(0.15) ? largest : dice.pick([20, 50, 100, 200])),
    stop_loss: toPrice(price - distance * sign(side)),
    ...(dice.chance(0.3) && { take_profit: toPrice(price + 70 * sign(side)) }),
    ...(rests && { order_type: 'limit', price: toPrice(price) }),
  };
}

/** A change to something that the app lists. Null when it lists nothing. */
export function someChange({ dice, market, records }: Scene, accountId: string) {
  const active = records
    .trades()
    .filter((trade) => trade.accountId === accountId && ['open', 'pending'].includes(trade.status));
  if (active.length === 0) return null;
  const { id: trade_id, status, ticket, volume } = dice.pick(active);
  const { book } = market.account(accountId);
  const held = book.find(ticket);
  if (!held || status === 'pending') return { action: 'cancel', trade_id };
  return dice.pick<{ action: string; trade_id?: string; account_id?: string; volume?: number; stop_loss?: number }>([
    { action: 'close', trade_id },
    { action: 'close', trade_id },
    { action: 'partial_close', trade_id, volume: toLots(Math.ceil(volume * 40)) },
    {
      action: 'modify',
      trade_id,
      stop_loss: toPrice(book.priceToClose(held) - dice.pick([40, 600]) * sign(held.side)),
    },
    { action: 'close_all', account_id: accountId },
  ]);
}
