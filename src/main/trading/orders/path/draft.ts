import { type Change, draftChange, type Judging } from '#engine/drafting/change';
import { draftEntry } from '#engine/drafting/entry';
import type { ChangeWish, OrderWish } from '#engine/drafting/wish';
import type { Holdings } from '#engine/holdings';
import { riskOf } from '#engine/pricing';
import { type Reason, reason } from '#shared/denials';
import { AppError } from '#shared/errors';
import type { Price } from '#shared/units';
import { loginOf } from '../../../markets/accounts/tables';
import type { Venue } from '../../../markets/accounts/venues';
import { resolveSymbol } from '../../../markets/brokers/symbols';
import type { LimitStore } from '../../risk/limits';
import type { Session } from '../../sessions/tables';
import type { Sight } from '../ledger/ledger';
import type { Trade } from '../ledger/tables';
import { holdingOf, type TradeStore } from '../ledger/trade-store';
import type { Leg } from '../requests/leg';
import { exitRulesOf } from './arguments';
import { cannotSee } from './assess';

/** A request's legs before they are judged, or the reasons why none could be made. */
export interface Draft {
  legs: Leg[];
  reasons: Reason[];
  notes: string[];
}

const refused = (...reasons: Reason[]): Draft => ({ legs: [], reasons, notes: [] });

const placeOf = ({ account, mode }: Venue) => ({
  accountId: account.id,
  mode,
  login: loginOf(account),
  currency: account.currency,
});

async function marketOf({ feed }: Venue, symbol: string) {
  const [contract, quote] = await Promise.all([feed.contract(symbol), feed.quote(symbol)]);
  return { contract, quote };
}

/** The ledger knows a trade's levels. Only the broker knows what a partly filled order has left to fill. */
function holdingsIn(sight: Sight | null, trade: Trade): Holdings {
  const held = { ...holdingOf(trade), type: trade.orderType };
  const resting = sight?.state.orders.find(({ ticket }) => ticket === trade.ticket);
  const order = resting && { ...held, volume: resting.volume, price: resting.price };
  return trade.status === 'pending' ? { position: undefined, order: order ?? held } : { position: held, order };
}

function legOf(venue: Venue, trade: Trade, change: Change, market: Judging['market']): Leg {
  const { side, orderType, digits, id: tradeId } = trade;
  const { instruction, held, pending, raisesRisk } = change;
  const { volume, price, stopLoss, takeProfit } = held;
  const prior = { pending, volume, price, stopLoss, takeProfit };
  const leg = { ...placeOf(venue), instruction, side, orderType, digits, tradeId, prior, raisesRisk, risk: null };
  if (instruction.kind !== 'modify') return leg;
  const riskAt = (entry: Price, stop: Price | null) =>
    market && stop !== null ? riskOf(market.contract, side, volume, entry, stop) : null;
  const risk = riskAt(instruction.price ?? price, instruction.stopLoss);
  return { ...leg, prior: { ...prior, risk: riskAt(price, stopLoss) }, risk };
}

export type Drafts = ReturnType<typeof createDrafts>;

/** Reads what the engine's drafter needs from a venue, and freezes its instructions as legs. */
export function createDrafts({ limits, trades }: { limits: LimitStore; trades: TradeStore }) {
  async function entry(venue: Venue, wish: OrderWish, session: Session | null, look: Promise<Sight>): Promise<Draft> {
    const { feed, account, mode } = venue;
    const { equity } = (await look).state;
    const symbol = await resolveSymbol(feed, wish.symbol);
    if (session && ![session.symbol, ...session.otherSymbols].includes(symbol)) {
      const advice = `Add ${symbol} to other_symbols with update_session.`;
      return refused(reason('symbol_not_in_session', `The session does not trade ${symbol}. ${advice}`));
    }
    const market = await marketOf(venue, symbol);
    const drifts = mode === 'live' && feed.kind() !== 'replay';
    const driftingLimitPercent = drifts ? limits.effective(loginOf(account)).max_risk_per_trade_percent : null;
    const { order, reasons, notes } = draftEntry(wish, { ...market, time: feed.now(), equity, driftingLimitPercent });
    if (reasons.length > 0) return refused(...reasons);
    const about = {
      side: order.side,
      orderType: order.type,
      digits: market.contract.digits,
      tradeId: null,
      prior: null,
    };
    const leg = { ...placeOf(venue), instruction: order, ...about, raisesRisk: true, risk: null };
    return { legs: [{ ...leg, exitRules: exitRulesOf(wish) }], reasons, notes };
  }

  /** Drafts from the ledger, which the look has just refreshed, or which is the last that we know. */
  async function change(venue: Venue, wish: ChangeWish, look: Promise<Sight>): Promise<Draft> {
    const sight = await look.catch(() => null);
    function draftFor(trade: Trade, market: Judging['market']): Draft {
      const { changes, reasons } = draftChange(wish, holdingsIn(sight, trade), { market });
      return { legs: changes.map((drafted) => legOf(venue, trade, drafted, market)), reasons, notes: [] };
    }

    if (wish.trade_id === undefined) {
      const legs = trades.activeIn(venue.key).flatMap((trade) => draftFor(trade, null).legs);
      if (legs.length > 0) return { legs, reasons: [], notes: [] };
      const things = wish.action === 'close_all' ? 'positions' : 'pending orders';
      if (!sight)
        return refused(reason('broker_offline', `The broker cannot be reached, and no ${things} are on record.`));
      const none = `${venue.account.name} has no ${venue.mode} ${things}.`;
      return refused(reason('nothing_to_do', wish.mode ? none : `${none} Virtual ones need mode "virtual".`));
    }

    const trade = trades.get(wish.trade_id);
    if (trade.ledger !== venue.key) return refused(reason('account_changed'));
    if (trade.status === 'closed' || trade.status === 'cancelled') {
      return refused(reason('nothing_to_do', `The trade is already ${trade.status}.`));
    }
    // A close or a cancel waits for no quote.
    const needsMarket = wish.action === 'modify' || wish.action === 'partial_close';
    return draftFor(trade, needsMarket ? await marketOf(venue, trade.symbol).catch(() => null) : null);
  }

  return {
    change,
    entry: (...given: Parameters<typeof entry>) =>
      entry(...given).catch((error: unknown) => {
        const unknownSymbol = error instanceof AppError && error.code === 'unknown_symbol';
        return refused(unknownSymbol ? reason('unknown_symbol', error.message) : cannotSee(error));
      }),
  };
}
