import type { PlanView, TradeView } from '#shared/catalogue/trades';
import { describeExitRules, type ExitRules, shareOfTargets } from '#shared/exit-rules';
import { toDecimals } from '#shared/format';
import { sum } from '#shared/money';

type PlannedTrade = Pick<TradeView, 'volume' | 'status'> & {
  plan: Pick<PlanView, 'rules' | 'orders' | 'progress' | 'ends_at'>;
};

export const targetsAhead = ({ orders }: Pick<PlanView, 'orders'>) =>
  orders.filter(({ role, status }) => role === 'target' && (status === 'working' || status === 'waiting'));

/** Shares of what is open now that close the same lots. Running totals are rounded up, as their lots are rounded down. */
function restated({ volume, plan }: PlannedTrade) {
  const ahead = targetsAhead(plan).filter(({ price }) => plan.rules?.targets?.some((own) => own.price === price));
  const shareBy = (count: number) =>
    Math.ceil(toDecimals((sum(ahead.slice(0, count), (order) => order.volume) / volume) * 10_000, 6)) / 100;
  return ahead.map(({ price }, index) => ({ price, percent: toDecimals(shareBy(index + 1) - shareBy(index), 2) }));
}

/**
 * What is left of a trade's rules, as new rules that would do the same. New rules count shares and minutes afresh,
 * so the old ones sent again would close other lots at another time.
 */
export function standingRules(trade: PlannedTrade): ExitRules {
  const { rules, orders, progress, ends_at } = trade.plan;
  const { targets = [], partial_exit_at_r, partial_exit_percent, ...others } = rules ?? {};
  const partial = { partial_exit_at_r, partial_exit_percent };
  const [partialRule] = describeExitRules(partial);
  const entered = sum(orders, ({ role, volume }) => (role === 'entry' ? volume : 0));
  const isWhole = trade.volume >= toDecimals(entered, 8);
  const prices = targetsAhead(trade.plan).map(({ price }) => price);
  // The last of targets that close the whole is the take-profit, which may have been moved since.
  const standing = targets.filter(({ price }) => shareOfTargets(targets) < 100 || prices.includes(price));
  return {
    ...others,
    ...(trade.status === 'open' && ends_at && { close_at: ends_at, close_after_minutes: undefined }),
    ...(progress.some(({ rule, status }) => rule === partialRule && status === 'waiting') && partial),
    targets: isWhole ? standing.map(({ price, percent }) => ({ price, percent })) : restated(trade),
  };
}
