import { MINUTE_MS } from '#shared/units';
import type { SavedLeg } from '../app/records';
import { toPoints } from '../broker/statement';
import type { Scene } from '../scene';
import type { Permit, Permits } from './permits';
import { siblingsOf } from './siblings';

/** Whether an order that no person has seen follows from a plan that one has signed. Targets are sized in their own audit. */
export function followsPlan({ market, records, now, note }: Scene, permits: Permits, { leg }: SavedLeg): boolean {
  const { instruction } = leg;
  if (instruction.kind === 'open') return false;
  const account = market.account(leg.accountId);
  const ticket = account.book.find(instruction.ticket);
  if (!ticket) return false;
  const orders = account.book.ordersIn(ticket);
  const isChangeOfThem = ({ account_id, trade_id }: Permit) =>
    account_id === account.id && trade_id !== null && orders.some(({ id }) => id === records.trade(trade_id).ticket);
  const signed: Permit[] = [
    ...orders.flatMap(({ tag }) => permits.get(tag ?? '') ?? []),
    ...[...permits.values()].filter(isChangeOfThem),
  ];
  const plans = signed.flatMap(({ exit_rules }) => exit_rules ?? []);

  if (instruction.kind === 'modify') {
    const mayMove = plans.some((rules) => rules.trail_distance_r ?? rules.break_even_at_r);
    if (mayMove) note('a stop moved by a rule');
    return mayMove || signed.some(({ stop_loss }) => stop_loss === instruction.stopLoss);
  }
  const isTimeUp = plans.some(
    ({ close_at, close_after_minutes = Infinity }) =>
      now() >= Math.min(close_at ? Date.parse(close_at) : Infinity, ticket.time + close_after_minutes * MINUTE_MS),
  );
  if (isTimeUp) {
    note('a time stop');
    return true;
  }
  if (instruction.kind === 'close')
    return leg.role === 'target' && plans.some((rules) => rules.targets ?? rules.partial_exit_at_r);

  const { tag } = ticket;
  const level = permits.get(tag ?? '')?.cancel_if_price;
  const { low, high } = account.bidsSince(ticket.symbol, tag ? records.askedAt(tag) : now());
  const isReached = level && low <= toPoints(level) && toPoints(level) <= high;
  if (isReached) note('a cancel price');
  return isReached || siblingsOf(ticket, account, permits).some(({ filled }) => filled > 0);
}
