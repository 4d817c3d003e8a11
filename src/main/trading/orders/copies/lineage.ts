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

/** The open copies of a trade that led them, each with its lots for one of the leader's. */
export function copiesOf(trade: Trade, records: Records): { copy: Trade; ratio: number }[] {
  const legs = legsThatOpened(trade, records);
  return legs
    .flatMap((record) => {
      const { tradeId, leg } = record;
      const leader = isEntry(leg) ? leaderOf(record, legs) : undefined;
      if (tradeId === null || leader?.tradeId !== trade.id) return [];
      return { copy: records.trades.get(tradeId), ratio: ratioOf(leg, leader.leg) };
    })
    .filter(({ copy }) => ACTIVE.includes(copy.status));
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
