import type { Actor } from '#shared/actor';
import type { Input } from '#shared/catalogue';
import { reason } from '#shared/denials';
import { AppError } from '#shared/errors';
import { MINUTE_MS } from '#shared/units';
import type { Venue, Venues } from '../../../markets/accounts/venues';
import { HISTORY_LAG_MS } from '../../../markets/brokers/broker';
import type { Uses } from '../../../platform/events/foundation';
import type { Ledger, Sight } from '../ledger/ledger';
import type { Trade } from '../ledger/tables';
import type { TradeStore } from '../ledger/trade-store';
import type { RequestStore } from '../requests/store';
import type { LegRecord, TradeRequest } from '../requests/tables';
import type { Finding } from './findings';
import { NOT_EXECUTED, type Settlement } from './settlement';

/** A broker's clock and this PC's may be this far apart. */
const CLOCK_ROOM_MS = MINUTE_MS;
const MOST_TRADES_SEARCHED = 200;

interface Needs extends Uses<'changes'> {
  venues: Venues;
  ledger: Ledger;
  requests: RequestStore;
  trades: TradeStore;
  settlement: Settlement;
}

/** The leg that the answer is about. Undefined once it has been settled. */
function legAskedAbout(request: TradeRequest, position: number | undefined): LegRecord | undefined {
  const unknown = request.legs.filter(({ status }) => status === 'unknown');
  if (unknown.length === 0 && !request.reconciled) {
    throw new AppError('conflict', `The request is ${request.status}; only an unknown one needs settling.`);
  }
  if (position !== undefined) {
    if (!request.legs[position]) throw new AppError('invalid_input', `The request has no leg ${position}.`);
    return unknown.find((record) => record.position === position);
  }
  if (unknown.length <= 1) return unknown[0];
  const positions = unknown.map((record) => record.position).join(', ');
  throw new AppError('invalid_input', `${unknown.length} orders are unknown. Answer for each, with leg ${positions}.`);
}

export type Testify = ReturnType<typeof createTestimony>;

/** Takes the trader's word for one leg of which the broker has shown nothing. "Carried out" must fit what it shows. */
export function createTestimony({ changes, venues, ledger, requests, trades, settlement }: Needs) {
  /** A broker may replace the comment that carries our tag, and the trade is then on record as foreign. */
  function likeliestTrade({ sent, sentAt, leg }: LegRecord): Trade | undefined {
    if (sent?.kind !== 'open' || sentAt === null) return undefined;
    const misfit = ({ stopLoss, volume }: Trade) => Number(stopLoss !== sent.stopLoss) + Number(volume !== sent.volume);
    return trades
      .page({ account_id: leg.accountId, mode: leg.mode, symbol: sent.symbol, limit: MOST_TRADES_SEARCHED })
      .filter(({ requestId, side, volume }) => requestId === null && side === sent.side && volume <= sent.volume)
      .filter(({ openedAt }) => openedAt >= sentAt - CLOCK_ROOM_MS)
      .sort((a, b) => misfit(a) - misfit(b) || Math.abs(a.openedAt - sentAt) - Math.abs(b.openedAt - sentAt))[0];
  }

  function linked(record: LegRecord): LegRecord {
    const trade = likeliestTrade(record);
    if (!trade) return record;
    const { requestId, leg } = record;
    const { sessionId } = requests.get(requestId);
    trades.update(trade, { requestId, sessionId, risk: leg.risk, orderType: leg.orderType });
    requests.amendLeg(record.tag, { tradeId: trade.id });
    return { ...record, tradeId: trade.id };
  }

  function carriedOut(record: LegRecord, venue: Venue, sight: Sight): Finding {
    const finding = settlement.evidenceFor(linked(record), sight, true);
    if (finding) return finding;
    // A pending order that was cancelled, or expired, between two reads leaves nothing to find.
    const { sent, sentAt } = record;
    if (sent?.kind === 'open' && sent.type !== 'market' && venue.feed.now() - (sentAt ?? 0) >= HISTORY_LAG_MS)
      return {
        status: 'failed',
        reasons: [reason('trade_changed', 'The order was placed, and has gone without a fill.')],
      };
    const shown = record.sent?.kind === 'open' ? 'lists no trade that fits this order' : 'shows the trade as it was';
    throw new AppError(
      'conflict',
      `${venue.account.name} ${shown}, so it cannot be recorded as carried out. Look at the terminal again.`,
    );
  }

  return async (actor: Actor, { request_id: id, leg, outcome, note }: Input<'settle_trade_request'>) => {
    const asked = legAskedAbout(requests.get(id), leg);
    if (!asked) return requests.get(id);
    const venue = venues.get(asked.leg.accountId, asked.leg.mode);
    // What the broker shows now comes before the answer, and may settle the leg by itself.
    const look = ledger.look(venue, 'exit');
    const sight = outcome === 'executed' ? await look : await look.then(() => null).catch(() => null);
    return changes.commit(() => {
      const record = requests.legTagged(asked.tag);
      if (note) requests.amend(id, { note });
      if (record?.status === 'unknown') {
        settlement.settle(record, sight ? carriedOut(record, venue, sight) : NOT_EXECUTED, venue, actor);
        changes.record(actor, 'leg.settled', id, { account: venue.account.name, outcome });
      }
      return requests.get(id);
    });
  };
}
