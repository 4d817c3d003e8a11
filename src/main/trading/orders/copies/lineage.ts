import type { Trade } from '../ledger/tables';
import { ACTIVE, type TradeStore } from '../ledger/trade-store';
import type { RequestStore } from '../requests/store';
import { ratioOf } from './proportion';

export interface Records {
  trades: TradeStore;
  requests: RequestStore;
}

const legsThatOpened = ({ requestId }: Trade, { requests }: Records) =>
  requestId === null ? [] : requests.get(requestId).legs;

/** The open copies of a trade that led them, each with its lots for one of the leader's. */
export function copiesOf(trade: Trade, records: Records): { copy: Trade; ratio: number }[] {
  const [leader, ...others] = legsThatOpened(trade, records);
  if (leader?.tradeId !== trade.id) return [];
  return others
    .flatMap(({ tradeId, leg }) =>
      tradeId === null ? [] : { copy: records.trades.get(tradeId), ratio: ratioOf(leg, leader.leg) },
    )
    .filter(({ copy }) => ACTIVE.includes(copy.status));
}

/** The leg that a copy follows, and the copy's lots for each of that leg's. */
export interface Lead {
  tag: string;
  ratio: number;
}

/** Null for a trade that copies nothing. */
export function leadOf(trade: Trade, records: Records): Lead | null {
  const [leader, ...others] = legsThatOpened(trade, records);
  const own = others.find(({ tradeId }) => tradeId === trade.id);
  return leader && own ? { tag: leader.tag, ratio: ratioOf(own.leg, leader.leg) } : null;
}
