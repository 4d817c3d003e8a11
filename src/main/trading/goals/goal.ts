import type { Venue } from '../../accounts/venues';
import { holdingsOf } from '../ledger/evidence';
import type { Sight } from '../ledger/ledger';
import type { Trade } from '../ledger/tables';
import type { Grant } from '../requests/tables';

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

/** What a target still needs. Without sight of the broker, the ledger is the last that is known. */
export function stepFor(
  trade: Trade,
  { closes }: Pick<Target, 'closes'>,
  sight: Sight | null,
): 'close' | 'cancel' | null {
  if (trade.status === 'pending') return 'cancel';
  if (trade.status !== 'open') return null;
  const { position, order } = sight ? holdingsOf(sight.state, trade.ticket) : {};
  // A position leaves the broker's list before its closing deal reaches the history.
  if (sight && trade.confirmed && !position && !order) return null;
  if (closes) return 'close';
  return order ? 'cancel' : null;
}
