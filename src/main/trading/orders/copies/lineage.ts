import { sum } from '#shared/money';
import type { Lots } from '#shared/units';
import type { Trade } from '../ledger/tables';
import { ACTIVE, type TradeStore } from '../ledger/trade-store';
import { isEntry } from '../requests/leg';
import type { RequestStore } from '../requests/store';
import type { LegRecord } from '../requests/tables';
import { ratioOf } from './proportion';

export interface Records {
  trades: TradeStore;
  requests: RequestStore;
}

/** The leg that a copy follows. Undefined for a leg on the request's own account. */
export const leaderOf = ({ leg }: LegRecord, legs: readonly LegRecord[]): LegRecord | undefined =>
  leg.accountId === legs[0]?.leg.accountId ? undefined : legs[leg.copyOf ?? 0];

const legsThatOpened = ({ requestId }: Trade, { requests }: Records) =>
  requestId === null ? [] : requests.get(requestId).legs;

export interface Copy {
  copy: Trade;
  /** Its lots for one of the leader's. */
  ratio: number;
  /** The leader's lots that earlier copies on its account stand for. A net position has one for each addition. */
  ahead: Lots;
}

/** The open copies of a trade that led them, and of the orders that have added to it, oldest first. */
export function copiesOf(trade: Trade, { trades, requests }: Records): Copy[] {
  const entries = requests.legsOfTrade(trade.id).filter(({ leg }) => isEntry(leg));
  const found: Copy[] = [];
  for (const entry of entries.toReversed()) {
    const { legs } = requests.get(entry.requestId);
    for (const record of legs) {
      if (record.tradeId === null || !isEntry(record.leg) || leaderOf(record, legs)?.tag !== entry.tag) continue;
      const copy = trades.get(record.tradeId);
      const earlier = found.filter((other) => other.copy.ledger === copy.ledger);
      if (!ACTIVE.includes(copy.status) || earlier.some((other) => other.copy.id === copy.id)) continue;
      const ahead = sum(earlier, (other) => (other.copy.status === 'open' ? other.copy.volume / other.ratio : 0));
      found.push({ copy, ratio: ratioOf(record.leg, entry.leg), ahead });
    }
  }
  return found;
}

/** The leg that a copy follows, and the copy's lots for each of that leg's. */
export interface Lead {
  tag: string;
  ratio: number;
}

/** Null for a trade that copies nothing. */
export function leadOf(trade: Trade, records: Records): Lead | null {
  const legs = legsThatOpened(trade, records);
  const own = legs.find(({ tradeId }) => tradeId === trade.id);
  const leader = own && leaderOf(own, legs);
  return leader && own ? { tag: leader.tag, ratio: ratioOf(own.leg, leader.leg) } : null;
}
