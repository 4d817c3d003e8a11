import type { ChangeWish, OrderWish } from '#engine/drafting/wish';
import { pointOf } from '#engine/market';
import { floorToStep } from '#engine/steps';
import type { Follower } from '#shared/catalogue/mandates';
import type { DenialCode } from '#shared/denials';
import { messageOf } from '#shared/errors';
import { NOT_COPIED } from '#shared/trading';
import { type Price, toIso } from '#shared/units';
import type { Venue, Venues } from '../../../markets/accounts/venues';
import { resolveSymbol } from '../../../markets/brokers/symbols';
import type { Trade } from '../ledger/tables';
import type { Plan, Planner } from '../path/planner';
import type { Leg } from '../requests/leg';
import { copiesOf, type Records } from './lineage';
import { excessOf, shifted } from './proportion';
import { checkSameMarket } from './same-market';

/** A copy's exit that these hold up stays a leg, and is judged again at sending. Left out, its leader's would be done. */
const IN_THE_WAY: DenialCode[] = ['unsettled_order', 'broker_offline'];

const USUAL_STEP = 0.01;

interface Needs extends Records {
  venues: Venues;
  followersOf(sessionId: string): Follower[];
}

const endsTrade = (trade: Trade, change: Leg['instruction']) =>
  change.kind === 'close' ? change.volume >= trade.volume : change.kind === 'cancel' && trade.status === 'pending';

/**
 * A planner whose plans include the followers. Each copy is planned as an order of its own, on its own account;
 * one that cannot go becomes a note on the card and holds up no other.
 */
export function withCopies(planner: Planner, needs: Needs): Planner {
  const { venues, trades, followersOf } = needs;

  async function entryFor(
    follower: Follower,
    venue: Venue,
    led: Venue,
    { legs: [leader], quote, figures }: Plan,
  ): Promise<OrderWish> {
    const order = leader?.instruction;
    if (order?.kind !== 'open' || !quote || !figures) throw new Error('The leading order has no price.');
    const symbol = await resolveSymbol(venue.feed, follower.symbols[order.symbol] ?? order.symbol);
    await checkSameMarket({ venue: led, symbol: order.symbol }, { venue, symbol });
    const [ours, contract, theirs] = await Promise.all([
      led.feed.contract(order.symbol),
      venue.feed.contract(symbol),
      venue.feed.quote(symbol),
    ]);
    // A multiplier scales what is bought, and a lot is not the same amount at every broker.
    const lots = (order.volume * follower.multiplier * ours.contractSize) / contract.contractSize;
    const offset = theirs.bid - quote.bid;
    return {
      symbol,
      side: order.side,
      order_type: order.type,
      price: shifted(order.price, offset, contract),
      stop_loss: shifted(order.stopLoss, offset, contract),
      take_profit: shifted(order.takeProfit, offset, contract),
      expires_at: order.expiresAt === null ? undefined : toIso(order.expiresAt),
      ...leader?.exitRules,
      ...(follower.sizing === 'multiplier'
        ? { volume: floorToStep(lots, contract.volumeStep) }
        : { risk_percent: ((figures.risk ?? 0) / figures.equity) * 100 }),
    };
  }

  async function changeFor(
    copy: Trade,
    ratio: number,
    leader: Trade,
    { instruction, prior }: Leg,
  ): Promise<ChangeWish> {
    const trade_id = copy.id;
    if (endsTrade(leader, instruction)) return { action: copy.status === 'pending' ? 'cancel' : 'close', trade_id };
    if (instruction.kind === 'cancel') return { action: 'cancel', trade_id };
    // With its broker out of reach the change still gets a leg, so that the request cannot be done without it.
    const lastSeen = { tickSize: pointOf(copy), volumeStep: USUAL_STEP, volumeMin: USUAL_STEP };
    const contract = await venues
      .get(copy.accountId)
      .feed.contract(copy.symbol)
      .catch(() => lastSeen);
    if (instruction.kind !== 'modify') {
      const left = leader.volume - ('volume' in instruction ? instruction.volume : 0);
      const volume = excessOf(copy.volume, left, ratio, contract);
      if (volume === 0) throw new Error('it is within the smallest volume there of its share already.');
      return { action: 'partial_close', trade_id, volume };
    }
    const moved = (from: Price | null | undefined, to: Price | null) =>
      from === to ? undefined : (shifted(to, copy.entryPrice - leader.entryPrice, contract) ?? 0);
    return {
      action: 'modify',
      trade_id,
      stop_loss: moved(prior?.stopLoss, instruction.stopLoss),
      take_profit: moved(prior?.takeProfit, instruction.takeProfit),
      price: instruction.price === null ? undefined : moved(prior?.price, instruction.price),
    };
  }

  /** A copy's legs, or the note that says why it has none. */
  async function attempt(
    venue: Venue,
    mayRaiseRisk: boolean,
    plan: () => Promise<Plan>,
  ): Promise<Pick<Plan, 'legs' | 'notes'>> {
    const skip = (why: string) => ({ legs: [], notes: [`${NOT_COPIED} ${venue.account.name}: ${why}`] });
    try {
      const { legs, reasons } = await plan();
      const staysOpen = !mayRaiseRisk && legs.length > 0 && reasons.every(({ code }) => IN_THE_WAY.includes(code));
      if (reasons.length > 0 && !staysOpen) return skip(reasons.map(({ message }) => message).join(' '));
      return !mayRaiseRisk && legs.some((leg) => leg.raisesRisk)
        ? skip('it would widen the stop there.')
        : { legs, notes: [] };
    } catch (error) {
      return skip(messageOf(error));
    }
  }

  const joined = (plan: Plan, copies: Pick<Plan, 'legs' | 'notes'>[]): Plan => ({
    ...plan,
    legs: [plan, ...copies].flatMap(({ legs }) => legs),
    notes: [plan, ...copies].flatMap(({ notes }) => notes),
  });

  /** A trade's copies follow its last leg: the close, where a remainder is cancelled before it. */
  function followChange(leg: Leg, index: number, legs: Leg[]) {
    if (leg.tradeId === null || legs[index + 1]?.tradeId === leg.tradeId) return [];
    const leader = trades.get(leg.tradeId);
    return copiesOf(leader, needs).map(({ copy, ratio }) =>
      attempt(venues.get(copy.accountId), leg.raisesRisk, async () =>
        planner.change(await changeFor(copy, ratio, leader, leg), { ofSession: false }).plan(),
      ),
    );
  }

  return {
    entry(venue, wish, session) {
      const intent = planner.entry(venue, wish, session);
      if (!session || venue.mode === 'virtual') return intent;
      async function plan() {
        const leading = await intent.plan();
        if (leading.reasons.length > 0 || !session) return leading;
        // The session may have been moved to one of its followers.
        const others = followersOf(session.id).filter(({ account_id }) => account_id !== venue.account.id);
        const copies = others.map((follower) => {
          const theirs = venues.get(follower.account_id);
          return attempt(theirs, true, async () =>
            planner.entry(theirs, await entryFor(follower, theirs, venue, leading), null).plan(),
          );
        });
        return joined(leading, await Promise.all(copies));
      }
      return { ...intent, plan };
    },

    change(wish, options) {
      const intent = planner.change(wish, options);
      async function plan() {
        const leading = await intent.plan();
        return leading.reasons.length > 0
          ? leading
          : joined(leading, await Promise.all(leading.legs.flatMap(followChange)));
      }
      return options.alone ? intent : { ...intent, plan };
    },
  };
}
