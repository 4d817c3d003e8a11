import { formatDate } from '#shared/format';
import { DAY_MS, type Money } from '#shared/units';
import { type Period, periodStart } from '../wall-time';
import type { Zone } from '../zones';
import type { TradeResult } from './results';

export interface Group<Key> {
  key: Key;
  trades: number;
  wins: number;
  net: Money;
}

/** Totals by `keyOf`, in the order in which the keys first appear. A trade with several keys counts under each. */
export function breakdown<Trade extends TradeResult, Key extends string | number>(
  trades: readonly Trade[],
  keyOf: (trade: Trade) => Key | readonly Key[],
): Group<Key>[] {
  const groups = new Map<Key, Group<Key>>();
  function add(key: Key, { net, entryCost }: Trade): void {
    let group = groups.get(key);
    if (!group) {
      group = { key, trades: 0, wins: 0, net: 0 };
      groups.set(key, group);
    }
    group.trades++;
    group.net += net;
    if (net > entryCost) group.wins++;
  }
  for (const trade of trades) {
    const keys = keyOf(trade);
    if (typeof keys === 'object') for (const key of keys) add(key, trade);
    else add(keys, trade);
  }
  return [...groups.values()];
}

export const largestGroups = <G extends { net: number }>(groups: readonly G[], limit: number): G[] =>
  groups.toSorted((a, b) => Math.abs(b.net) - Math.abs(a.net)).slice(0, limit);

/** Totals by the period in which trades closed, oldest first. A key is the period's first date: `2025-03-01`. */
export const byPeriod = (trades: readonly TradeResult[], period: Period, zone: Zone): Group<string>[] =>
  breakdown(trades, ({ closedAt }) => periodStart(closedAt, period, zone) / DAY_MS).map((group) => ({
    ...group,
    key: formatDate(group.key * DAY_MS),
  }));
