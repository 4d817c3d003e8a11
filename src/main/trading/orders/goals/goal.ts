import { holdingsOf } from '#engine/holdings';
import type { Venue } from '../../../markets/accounts/venues';
import type { Ledger, Sight } from '../ledger/ledger';
import type { Trade } from '../ledger/tables';
import type { RequestStore } from '../requests/store';
import type { Grant, LegRecord } from '../requests/tables';

export interface Target {
  tradeId: string;
  /** Whether its position goes too, or only what of it is still pending. */
  closes: boolean;
}

/** Trades on one venue that must end. Whoever sets a goal stores it, and has it pursued until it is met. */
export interface Goal {
  /** Tells it from the venue's other goals. */
  key: string;
  venue: Venue;
  /** A person's Flatten is a decision. */
  grant: Grant;
  /** The app's own words for why, or nothing. */
  why: string;
  targets: Target[];
}

export type StepFor = ReturnType<typeof createSteps>;

/** What a target still needs. Without sight of the broker, the ledger is the last that is known. */
export function createSteps({ ledger, requests }: { ledger: Ledger; requests: RequestStore }) {
  const closedAll = ({ status, sent, filledVolume }: LegRecord) =>
    status === 'done' && sent?.kind === 'close' && (filledVolume ?? 0) >= (sent.held ?? sent.volume);

  /** The rest of an entry at the market is in no list, and until it has ended it can open the trade again. */
  const isStillEntering = ({ id }: Trade, sight: Sight | null) =>
    requests
      .legsOfTrade(id)
      .some(
        ({ tag, sent }) =>
          sent?.kind === 'open' && sent.type === 'market' && sight?.state.fates?.[tag]?.stage === 'working',
      );

  return (
    trade: Trade,
    { closes }: Pick<Target, 'closes'>,
    sight: Sight | null,
  ): 'close' | 'cancel' | 'wait' | null => {
    if (trade.status === 'pending') return 'cancel';
    if (trade.status !== 'open') return closes && isStillEntering(trade, sight) ? 'wait' : null;
    if (!closes) return sight && holdingsOf(sight.state, trade.ticket).order ? 'cancel' : null;
    if (!ledger.hasVanished(trade)) return 'close';
    // A list that lacks a position proves nothing by itself: it takes a close of ours, or the closing deal.
    return requests.legsOfTrade(trade.id).some(closedAll) ? null : 'wait';
  };
}
