import type { Holding } from '../../../engine/holdings';
import { barStart } from '../../../engine/resample';
import { type Exposure, lossAtStopOf, type RiskSnapshot } from '../../../engine/risk/snapshot';
import { UTC } from '../../../engine/zones';
import type { Venue } from '../../accounts/venues';
import type { DealStore } from './deal-store';
import type { Sight } from './ledger';
import type { TradeStore } from './trade-store';

export type SnapshotOf = (venue: Venue, sight: Sight) => Promise<RiskSnapshot>;

/** What the risk rules are shown. A trade that the broker has yet to list or explain counts at its full risk. */
export const createSnapshots =
  (trades: TradeStore, deals: DealStore): SnapshotOf =>
  async (venue, { state, unexplained }) => {
    const ours = new Set(trades.activeIn(venue.key).flatMap((trade) => (trade.requestId === null ? [] : trade.ticket)));

    async function exposureOf(held: Holding, pending: boolean): Promise<Exposure> {
      const { ticket, symbol, side, volume } = held;
      const lossAtStop = lossAtStopOf(await venue.feed.contract(symbol), held);
      return { ticket, symbol, side, volume, pending, foreign: !ours.has(ticket), lossAtStop };
    }

    const exposures = await Promise.all([
      ...state.positions.map((position) => exposureOf(position, false)),
      ...state.orders.map((order) => exposureOf(order, true)),
      ...unexplained.map(({ ticket, symbol, side, volume, stopLoss, takeProfit, entryPrice, openedAt, status }) =>
        exposureOf(
          { ticket, tag: null, symbol, side, volume, stopLoss, takeProfit, price: entryPrice, time: openedAt },
          status === 'pending',
        ),
      ),
    ]);
    const time = venue.feed.now();
    const dayStart = barStart(time, 'D1', UTC);
    const { balance, equity } = state;
    const dayStartBalance = balance - deals.resultSince(venue, dayStart);
    return { time, currency: venue.account.currency, balance, equity, dayStart, dayStartBalance, exposures };
  };
