import type { ChangeWish, OrderWish } from '#engine/drafting/wish';
import type { Quote } from '#engine/market';
import { AppError } from '#shared/errors';
import type { RequestAction } from '#shared/trading';
import type { Venue, Venues } from '../../../markets/accounts/venues';
import type { Session } from '../../sessions/tables';
import type { Ledger, Sight } from '../ledger/ledger';
import type { TradeStore } from '../ledger/trade-store';
import { checkArguments, checkWish, exitRulesOf } from './arguments';
import type { Assess } from './assess';
import type { Figures } from './check-entry';
import type { Draft, Drafts } from './draft';
import { farLevels } from './far-levels';

/** Validated, sized and judged. With any reason it is denied. The quote and figures are the first leg's. */
export interface Plan extends Draft {
  quote: Quote | null;
  figures: Figures | null;
}

/** Something that a caller wants done. Nothing is read from a broker until `plan` is called. */
export interface Intent {
  action: RequestAction;
  venue: Venue;
  sessionId: string | null;
  /** Equal, as JSON, for two intents that ask for the same order. */
  identity: unknown[];
  plan(): Promise<Plan>;
}

export interface ChangeOptions {
  /** False for a change of the trader's or the app's own, which does not need the trade's session to be running. */
  ofSession: boolean;
  /** Leaves the trade's copies as they are. */
  alone?: boolean;
  /** It is a step towards a goal. */
  pursued?: true;
}

interface Needs {
  venues: Venues;
  trades: TradeStore;
  ledger: Ledger;
  drafts: Drafts;
  assess: Assess;
}

export type Planner = ReturnType<typeof createPlanner>;

export function createPlanner({ venues, trades, ledger, drafts, assess }: Needs) {
  async function judge(venue: Venue, draft: Draft, look: Promise<Sight>, sessionId: string | null): Promise<Plan> {
    if (draft.reasons.length > 0) return { ...draft, quote: null, figures: null };
    const verdicts = await Promise.all(draft.legs.map((leg) => assess(venue, leg, look, sessionId)));
    const legs = draft.legs.map((leg, index) => ({ ...leg, risk: verdicts[index]?.figures?.risk ?? leg.risk }));
    // One position that cannot be closed must not keep the others open.
    const anyCanGo = verdicts.some(({ reasons }) => reasons.length === 0);
    const { reasons = [], quote = null, figures = null } = verdicts[0] ?? {};
    const notes = [...draft.notes, ...(legs[0] && quote ? farLevels(legs[0], quote) : [])];
    return { legs, notes, reasons: anyCanGo ? [] : reasons, quote, figures };
  }

  return {
    entry(venue: Venue, wish: OrderWish, session: Session | null): Intent {
      checkWish(wish);
      const sessionId = session?.id ?? null;
      const { symbol, side, volume, risk_percent, stop_loss, take_profit, order_type, price, expires_at } = wish;
      const order = [
        symbol.toUpperCase(),
        side,
        volume,
        risk_percent,
        stop_loss,
        take_profit,
        order_type,
        price,
        expires_at,
      ];
      return {
        action: 'open',
        venue,
        sessionId,
        identity: ['open', venue.key, sessionId, ...order, exitRulesOf(wish)],
        async plan() {
          const look = ledger.look(venue);
          return judge(venue, await drafts.entry(venue, wish, session, look), look, sessionId);
        },
      };
    },

    change(wish: ChangeWish, { ofSession, pursued }: ChangeOptions): Intent {
      checkArguments(wish);
      const trade = wish.trade_id === undefined ? null : trades.get(wish.trade_id);
      const venue = trade ? venues.get(trade.accountId, trade.mode) : venues.get(wish.account_id, wish.mode);
      if ((wish.account_id ?? venue.account.id) !== venue.account.id || (wish.mode ?? venue.mode) !== venue.mode) {
        throw new AppError(
          'invalid_input',
          `The trade is a ${venue.mode} trade on ${venue.account.id}. Omit account_id and mode.`,
        );
      }
      const sessionId = ofSession ? (trade?.sessionId ?? null) : null;
      const { action, trade_id, volume, stop_loss, take_profit, price } = wish;
      return {
        action,
        venue,
        sessionId,
        identity: [action, venue.key, trade_id, volume, stop_loss, take_profit, price],
        async plan() {
          const look = ledger.look(venue, 'exit');
          const draft = await drafts.change(venue, wish, look);
          return judge(venue, { ...draft, legs: draft.legs.map((leg) => ({ ...leg, pursued })) }, look, sessionId);
        },
      };
    },
  };
}
