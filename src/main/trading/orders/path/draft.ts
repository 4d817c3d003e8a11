import { latestBars } from '#engine/bars';
import { draftChange, type Judging } from '#engine/drafting/change';
import { draftPlan, reversalOf } from '#engine/drafting/plan';
import type { ChangeWish, OrderWish } from '#engine/drafting/wish';
import { futureAmong } from '#engine/futures/resolve';
import type { Holdings, Holds } from '#engine/holdings';
import { ATR_BARS, lastAtr } from '#engine/plans/atr';
import { barStart, canResample } from '#engine/resample';
import { type Reason, reason } from '#shared/denials';
import { hasCode } from '#shared/errors';
import { DEFAULT_ATR_TIMEFRAME, type ExitRules } from '#shared/exit-rules';
import { covers } from '#shared/futures/names';
import { NOT_ITS_OWN } from '#shared/trading';
import { loginOf } from '../../../markets/accounts/tables';
import type { Venue } from '../../../markets/accounts/venues';
import { resolveSymbol } from '../../../markets/brokers/symbols';
import type { Uses } from '../../../platform/events/foundation';
import type { LimitStore } from '../../risk/limits';
import type { Session } from '../../sessions/tables';
import type { Sight } from '../ledger/ledger';
import { tradeName } from '../ledger/news';
import type { Trade } from '../ledger/tables';
import { ACTIVE, holdingOf, type TradeStore } from '../ledger/trade-store';
import type { SignedPlans } from '../plans/signed';
import type { Leg } from '../requests/leg';
import { cannotSee } from './assess';
import { legOfChange, legOfEntry, withBrokersTerms } from './legs';
import { draftStop } from './strategy-stop';
import { symbolWarnings } from './symbol-warnings';

/** A request's legs before they are judged, or the reasons why none could be made. Its entries come first. */
export interface Draft {
  legs: Leg[];
  reasons: Reason[];
  notes: string[];
}

/** Who asks for an entry. */
export interface Asker {
  session: Session | null;
  /** On a netting account: whether it may add to this trade, or offset it. */
  owns(trade: Trade): boolean;
}

const HOLDS_NOTHING: Holds = { group: false, targets: false, cancelAt: false };
const THINGS: Partial<Record<ChangeWish['action'], string>> = { close_all: 'positions', cancel_all: 'pending orders' };

const refused = (...reasons: Reason[]): Draft => ({ legs: [], reasons, notes: [] });

const refusedFor = (error: unknown): Draft =>
  refused(hasCode(error, 'unknown_symbol') ? reason('unknown_symbol', error.message) : cannotSee(error));

async function marketOf({ feed }: Venue, symbol: string) {
  const [contract, quote] = await Promise.all([feed.contract(symbol), feed.quote(symbol)]);
  return { contract, quote };
}

async function atrFor({ feed }: Venue, symbol: string, rules: ExitRules): Promise<number | null> {
  const timeframe = rules.atr_timeframe ?? DEFAULT_ATR_TIMEFRAME;
  if (!rules.trail_distance_atr || !canResample(feed.finest?.(symbol) ?? timeframe, timeframe)) return null;
  const closed = latestBars(ATR_BARS, barStart(feed.now(), timeframe, feed.zone(symbol)));
  return lastAtr(await feed.bars(symbol, timeframe, closed));
}

/** The ledger knows a trade's levels. Only the broker knows what a partly filled order has left to fill. */
function holdingsIn(sight: Sight | null, trade: Trade): Holdings {
  const held = { ...holdingOf(trade), type: trade.orderType };
  const resting = sight?.state.orders.find(({ ticket }) => ticket === trade.ticket);
  const order = resting && { ...held, type: resting.type, volume: resting.volume, price: resting.price };
  return trade.status === 'pending' ? { position: undefined, order: order ?? held } : { position: held, order };
}

interface Needs extends Uses<'newId'> {
  limits: LimitStore;
  trades: TradeStore;
  plans: SignedPlans;
}

export type Drafts = ReturnType<typeof createDrafts>;

/** Reads what the engine's drafter needs from a venue. It drafts from the ledger, which the look has just refreshed. */
export function createDrafts({ limits, trades, plans, newId }: Needs) {
  async function entry(venue: Venue, wish: OrderWish, { session, owns }: Asker, look: Promise<Sight>): Promise<Draft> {
    const { feed, account, mode } = venue;
    const sight = await look;
    const symbol = await resolveSymbol(feed, wish.symbol);
    if (session && ![session.symbol, ...session.otherSymbols].some((name) => covers(name, symbol))) {
      const advice = `Add ${symbol} to other_symbols with update_session.`;
      return refused(reason('symbol_not_in_session', `The session does not trade ${symbol}. ${advice}`));
    }
    const market = await marketOf(venue, symbol);
    const { equity, netting = false, holds = HOLDS_NOTHING } = sight.state;
    const drifts = mode === 'live' && feed.kind() !== 'replay';
    const stakeOf = (trade: Trade) => ({
      ...holdingsIn(sight, trade),
      id: trade.id,
      owned: owns(trade),
      group: trade.group ?? undefined,
    });
    const plan = draftPlan(wish, {
      ...market,
      time: feed.now(),
      equity,
      driftingLimitPercent: drifts ? limits.effective(loginOf(account)).max_risk_per_trade_percent : null,
      atr: await atrFor(venue, symbol, wish),
      netting,
      holds,
      stakes: () =>
        trades
          .activeIn(venue.key)
          .filter((trade) => trade.symbol === symbol)
          .map(stakeOf),
      newGroup: () => newId('grp'),
    });
    if (plan.reasons.length > 0) return refused(...plan.reasons);
    const legs = [
      ...plan.entries.map((planned) => legOfEntry(venue, planned, plan, market)),
      ...plan.exits.map((exit) => legOfChange(venue, trades.get(exit.id), exit, market)),
    ].map((leg) => withBrokersTerms(leg, sight.state));
    const ended = [...new Set(plan.exits.map(({ id }) => id))].map((id) => trades.get(id));
    const others = session ? ended.filter((trade) => !owns(trade)).map((trade) => `the ${tradeName(trade)}`) : [];
    const warning = others.length > 0 ? [`${NOT_ITS_OWN} ${others.join(', ')}.`] : [];
    const ofSymbol = symbolWarnings(market.contract, feed.now(), () => trades.activeIn(venue.key));
    return { legs, reasons: [], notes: [...plan.notes, ...warning, ...ofSymbol] };
  }

  function changeOf(venue: Venue, wish: ChangeWish, trade: Trade, sight: Sight | null, judging: Judging): Draft {
    const { changes, reasons } = draftChange(wish, holdingsIn(sight, trade), judging);
    const legs = changes.map((drafted) => legOfChange(venue, trade, drafted, judging.market));
    return { legs: legs.map((leg) => withBrokersTerms(leg, sight?.state)), reasons, notes: [] };
  }

  async function bulk(venue: Venue, wish: ChangeWish, sight: Sight | null): Promise<Draft> {
    const { action, symbol, mode } = wish;
    const isWanted = ({ symbol: own, unit }: Trade) => {
      if (symbol === undefined || own.toUpperCase() === symbol.toUpperCase()) return true;
      // A replay's continuous series answers to the front month's name too.
      return unit === 'contracts' && (covers(symbol, own) || futureAmong(symbol, [own], venue.feed.now()) === own);
    };
    const legs = trades
      .activeIn(venue.key)
      .filter(isWanted)
      // Orders first, so that none fills after the positions are closed.
      .sort((a, b) => Number(b.status === 'pending') - Number(a.status === 'pending'))
      .flatMap((trade) => changeOf(venue, wish, trade, sight, { market: null }).legs)
      .map((leg): Leg => (symbol === undefined ? leg : { ...leg, filtered: true }));
    if (legs.length > 0) return { legs, reasons: [], notes: [] };

    const things = THINGS[action] ?? 'positions or pending orders';
    if (!sight)
      return refused(reason('broker_offline', `The broker cannot be reached, and no ${things} are on record.`));
    // A misspelt symbol must not read as one with nothing open.
    const where = symbol === undefined ? '' : ` in ${await resolveSymbol(venue.feed, symbol)}`;
    const none = `${venue.account.name} has no ${venue.mode} ${things}${where}.`;
    return refused(reason('nothing_to_do', mode ? none : `${none} Virtual ones need mode "virtual".`));
  }

  /** With the broker out of reach, the ledger is the last that we know. */
  async function change(venue: Venue, wish: ChangeWish, asker: Asker, look: Promise<Sight>): Promise<Draft> {
    const sight = await look.catch(() => null);
    if (wish.action === 'stop_strategy') return draftStop(venue, wish.strategy_id);
    if (wish.trade_id === undefined) return bulk(venue, wish, sight);

    const trade = trades.get(wish.trade_id);
    if (trade.ledger !== venue.key) return refused(reason('account_changed'));
    if (trade.status === 'merged')
      return refused(reason('nothing_to_do', 'The order has filled into another trade’s position. Change that trade.'));
    if (!ACTIVE.includes(trade.status))
      return refused(reason('nothing_to_do', `The trade is already ${trade.status}.`));
    if (wish.action === 'reverse' && trade.status === 'open')
      return entry(venue, reversalOf(wish, holdingOf(trade)), asker, look);
    // A close or a cancel waits for no quote.
    if (['close', 'cancel', 'flatten'].includes(wish.action))
      return changeOf(venue, wish, trade, sight, { market: null });

    const market = await marketOf(venue, trade.symbol).catch(() => null);
    const standing = wish.price === undefined ? undefined : plans.of(trade)?.rules;
    if (wish.action !== 'set_exits' || !sight) return changeOf(venue, wish, trade, sight, { market, standing });
    const atr = await atrFor(venue, trade.symbol, wish);
    const planning = {
      time: venue.feed.now(),
      atr,
      oneR: trade.oneR,
      holdsTargets: sight.state.holds?.targets ?? false,
    };
    return changeOf(venue, wish, trade, sight, { market, planning });
  }

  return {
    entry: (...given: Parameters<typeof entry>) => entry(...given).catch(refusedFor),
    change: (...given: Parameters<typeof change>) => change(...given).catch(refusedFor),
  };
}
