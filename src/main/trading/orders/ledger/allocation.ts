import type { Deal } from '#engine/holdings';
import { type Contract, opposite } from '#engine/market';
import { oneROf } from '#engine/plans/progress';
import { riskOf } from '#engine/pricing';
import type { EpochMs } from '#shared/units';
import type { Venue } from '../../../markets/accounts/venues';
import type { RequestStore } from '../requests/store';
import type { LegRecord } from '../requests/tables';
import { ownedBy } from './measures';
import type { Trade } from './tables';
import type { TradeStore } from './trade-store';

/** The side of the order that made a fill. A deal bears its position's. */
export const sideOfOrder = ({ kind, side }: Deal) => side && (kind === 'in' ? side : opposite(side));

export type Allocation = ReturnType<typeof createAllocation>;

/** Says which trade a fill belongs to, and which leg's rules a trade runs by. */
export function createAllocation({ trades, requests }: { trades: TradeStore; requests: RequestStore }) {
  /** For an entry whose reply was lost, and that shows only as a fill in another trade's position. */
  function recordOf(venue: Venue, record: LegRecord, deal: Deal, ticket: string): Trade | undefined {
    const { sent, leg } = record;
    if (record.ledger !== venue.key || sent?.kind !== 'open' || record.tradeId !== null) return undefined;
    const { symbol, side, stopLoss, takeProfit } = sent;
    const volume = sent.type === 'market' ? deal.volume : sent.volume;
    const facts = { status: 'merged', volume, entryPrice: deal.price, openedAt: deal.time } as const;
    const owned = ownedBy(record, requests.get(record.requestId), facts);
    const terms = { ticket, symbol, side, digits: leg.digits, stopLoss, takeProfit, confirmed: true };
    const trade = trades.insert(venue, { ...terms, ...facts, ...owned, closedAt: deal.time });
    requests.amendLeg(record.tag, { tradeId: trade.id });
    return trade;
  }

  /** An addition's stop and rules become the whole position's, and one R is the most that it has risked. */
  function takeOver(host: Trade, order: Trade, deal: Deal, contract: Contract | undefined): void {
    const { stopLoss: stop, planTag } = order;
    const whole =
      contract && stop !== null ? riskOf(contract, host.side, host.volume, host.entryPrice, stop) : order.risk;
    trades.update(host, {
      planTag,
      planVolume: host.volume,
      planSince: deal.time,
      oneR: oneROf(host.side, deal.price, stop),
      risk: whole === null ? host.risk : Math.max(whole, host.risk ?? 0),
    });
  }

  return {
    /** A fill that one order made in another's position, as on a netting account. `record` is the order's leg, if known. */
    allocate(venue: Venue, deal: Deal, record: LegRecord | undefined, contract?: Contract): void {
      const host = deal.order && deal.ticket ? trades.withTicket(venue.key, deal.ticket) : undefined;
      if (!host || !deal.order) return;
      const order = trades.withTicket(venue.key, deal.order) ?? (record && recordOf(venue, record, deal, deal.order));
      if (!order) return;
      trades.update(order, { mergedInto: host.id });
      if (deal.kind === 'in' && order.requestId !== null) takeOver(host, order, deal, contract);
    },

    /** Ends the record of an order that has filled into another trade. An addition is that trade's order from now on. */
    merge(order: Trade, time: EpochMs): Trade {
      const host = trades.get(order.mergedInto ?? order.id);
      const entry = requests.legsOfTrade(order.id).find(({ sent }) => sent?.kind === 'open');
      if (entry && host.side === order.side) requests.amendLeg(entry.tag, { tradeId: host.id });
      return trades.update(order, {
        status: 'merged',
        confirmed: true,
        closedAt: order.closedAt ?? time,
        closeReason: null,
      });
    },

    /** Puts in force the rules of a change that is done, unless later ones are in force already. */
    startRules({ tag, tradeId, leg }: LegRecord, time: EpochMs): void {
      if (tradeId === null || leg.instruction.kind !== 'modify' || !leg.exitRules) return;
      const setsRules = (other: LegRecord) => other.leg.instruction.kind === 'modify' && other.leg.exitRules;
      if (requests.legsOfTrade(tradeId).find((other) => other.status === 'done' && setsRules(other))?.tag !== tag)
        return;
      const trade = trades.get(tradeId);
      trades.update(trade, {
        planTag: tag,
        planVolume: trade.status === 'pending' ? 0 : trade.volume,
        planSince: time,
        oneR: trade.oneR ?? oneROf(trade.side, trade.entryPrice, leg.instruction.stopLoss),
      });
    },
  };
}
