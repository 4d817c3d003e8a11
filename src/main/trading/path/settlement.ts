import type { Deal } from '../../../engine/holdings';
import type { Actor } from '../../../shared/actor';
import { reason } from '../../../shared/denials';
import { AppError } from '../../../shared/errors';
import type { Venue } from '../../accounts/venues';
import type { Uses } from '../../events/foundation';
import type { DealStore } from '../ledger/deal-store';
import { averagePrice, holdingsOf, volumeOf } from '../ledger/evidence';
import type { Sight } from '../ledger/ledger';
import type { TradeStore } from '../ledger/trade-store';
import type { RequestStore } from '../requests/store';
import type { LegRecord, TradeRequest } from '../requests/tables';
import { conclude } from './outcome';

type Finding = Partial<LegRecord> & Pick<LegRecord, 'status'>;

const DONE: Finding = { status: 'done', reasons: [] };
const NOT_EXECUTED: Finding = { status: 'failed', reasons: [reason('not_executed')] };
const MOOT: Finding = { status: 'failed', reasons: [reason('trade_changed', 'The trade has since ended or filled.')] };

const filledBy = (fills: Deal[]): Finding => ({
  ...DONE,
  fillPrice: averagePrice(fills),
  filledVolume: volumeOf(fills),
});

interface Needs extends Uses<'changes'> {
  requests: RequestStore;
  trades: TradeStore;
  deals: DealStore;
}

/** Settles legs whose reply was lost from what the broker shows. It never sends anything. */
export function createSettlement({ changes, requests, trades, deals }: Needs) {
  /** Null when the broker shows nothing either way. */
  function evidenceFor({ tag, ledger, sent, tradeId }: LegRecord, sight: Sight): Finding | null {
    const tagged = deals.tagged(ledger, tag);
    if (tagged.length > 0) return filledBy(tagged);
    const trade = tradeId === null ? null : trades.get(tradeId);
    if (!sent || !trade) return null;
    // An entry has a trade only once reconciliation has found its tag at the broker.
    if (sent.kind === 'open') {
      return trade.status === 'open' ? { ...DONE, fillPrice: trade.entryPrice, filledVolume: trade.volume } : DONE;
    }

    const { position, order } = holdingsOf(sight.state, sent.ticket);
    const held = position ?? order;
    if (sent.kind === 'cancel' && !order) {
      if (trade.status === 'cancelled') return DONE;
      return trade.status === 'pending' ? null : MOOT;
    }
    if (sent.kind === 'modify' && held) {
      const asSent = held.stopLoss === sent.stopLoss && held.takeProfit === sent.takeProfit;
      return asSent && (sent.price ?? held.price) === held.price ? DONE : null;
    }
    const endedOtherwise = trade.status === 'cancelled' || (trade.status === 'closed' && trade.closeReason !== 'other');
    return endedOtherwise ? MOOT : null;
  }

  return {
    fromEvidence(venue: Venue, sight: Sight): void {
      for (const record of requests.unsettledLegs(venue.key)) {
        if (record.status !== 'unknown' || requests.get(record.requestId).status !== 'unknown') continue;
        const finding = evidenceFor(record, sight) ?? (venue.reader.historyMayLag ? null : NOT_EXECUTED);
        if (!finding) continue;
        changes.commit(() => {
          requests.amendLeg(record.tag, finding);
          conclude(requests, record.requestId);
        });
      }
    },

    byTrader: (actor: Actor, id: string, executed: boolean, note: string | undefined): TradeRequest =>
      changes.commit(() => {
        const request = requests.get(id);
        if (request.reconciled) return request;
        if (request.status !== 'unknown') {
          throw new AppError('conflict', `The request is ${request.status}; only an unknown one needs settling.`);
        }
        for (const { tag, status } of request.legs) {
          if (status === 'unknown') requests.amendLeg(tag, executed ? DONE : NOT_EXECUTED);
        }
        if (note) requests.amend(id, { note });
        return conclude(requests, id, actor);
      }),
  };
}
