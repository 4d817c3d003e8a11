import type { ChangeWish, OrderWish } from '#engine/drafting/wish';
import type { SymbolSpec } from '#engine/market';
import { floorToStep } from '#engine/steps';
import type { Follower } from '#shared/catalogue/mandates';
import { type ExitPlan, type ExitRules, shareOfTargets } from '#shared/exit-rules';
import { type Price, toIso } from '#shared/units';
import type { Venue } from '../../../markets/accounts/venues';
import type { Trade } from '../ledger/tables';
import type { Plan } from '../path/planner';
import { type Leg, ownEntries } from '../requests/leg';
import type { Copy } from './lineage';
import { excessOf, shifted, stepsOf } from './proportion';
import { symbolOfCopy } from './same-market';

// What a leader's legs ask of a follower, at that broker's own prices and sizes.

type Ticks = Pick<SymbolSpec, 'tickSize'>;

function rulesFor({ targets, atr: _, ...others }: ExitPlan, offset: number, spec: Ticks): ExitRules {
  const moved = targets?.map(({ price, at_r, percent }) =>
    at_r ? { at_r, percent } : { price: shifted(price, offset, spec), percent },
  );
  return { ...others, targets: moved };
}

/** Where the targets close everything, the take-profit is the last of them, and the follower works out its own. */
const endsInTarget = ({ exitRules }: Leg) => shareOfTargets(exitRules?.targets) === 100;

export async function entryFor(follower: Follower, venue: Venue, led: Venue, plan: Plan): Promise<OrderWish> {
  const { quote, figures } = plan;
  const [first, ...others] = ownEntries(plan.legs).flatMap((leg) =>
    leg.instruction.kind === 'open' ? { leg, order: leg.instruction } : [],
  );
  if (!first || !quote || !figures) throw new Error('The leading order has no price.');
  const { leg, order } = first;
  const symbol = await symbolOfCopy({ venue: led, symbol: order.symbol }, venue, follower.symbols);
  const [ours, contract, theirs] = await Promise.all([
    led.feed.contract(order.symbol),
    venue.feed.contract(symbol),
    venue.feed.quote(symbol),
  ]);
  const offset = theirs.bid - quote.bid;
  const at = (level: Price | null = null) => shifted(level, offset, contract);
  const termsOf = (each: typeof first) => ({
    side: each.order.side,
    price: at(each.order.trigger ?? each.order.price),
    limit_price: each.order.trigger === undefined ? undefined : at(each.order.price),
    stop_loss: at(each.order.stopLoss),
    take_profit: endsInTarget(each.leg) ? undefined : at(each.order.takeProfit),
    // A multiplier scales what is bought, and a lot is not the same amount at every broker.
    volume:
      follower.sizing === 'multiplier'
        ? floorToStep(
            (each.order.volume * follower.multiplier * ours.contractSize) / contract.contractSize,
            contract.volumeStep,
          )
        : undefined,
  });
  return {
    symbol,
    order_type: order.type,
    ...termsOf(first),
    risk_percent: follower.sizing === 'multiplier' ? undefined : ((figures.risk ?? 0) / figures.equity) * 100,
    expires_at: order.expiresAt === null ? undefined : toIso(order.expiresAt),
    cancel_if_price: at(leg.cancelAt?.price),
    alternatives: others.flatMap((other) => {
      const { price, ...terms } = termsOf(other);
      return other.order.type === 'market' || price === undefined
        ? []
        : { ...terms, price, order_type: other.order.type };
    }),
    ...rulesFor(leg.exitRules ?? {}, offset, contract),
  };
}

/** The trade may have closed since the change was drafted, and its volume is then all that it ever held. */
const endsTrade = ({ status, volume }: Trade, change: Leg['instruction']) =>
  change.kind === 'close'
    ? status === 'closed' || change.volume >= volume
    : change.kind === 'cancel' && status === 'pending';

export async function changeFor(
  { feed }: Venue,
  { copy, ratio, ahead }: Copy,
  leader: Trade,
  leg: Leg,
): Promise<ChangeWish> {
  const { instruction, prior, exitRules } = leg;
  const trade_id = copy.id;
  // A copy that is on record as pending may have filled, which only the read for its own plan will show.
  if (endsTrade(leader, instruction)) return { action: 'flatten', trade_id };
  if (instruction.kind === 'cancel') return { action: 'cancel', trade_id };
  if (instruction.kind === 'stop_strategy') throw new Error('A strategy’s stop has no copies');
  // With its broker out of reach the change still gets a leg, so that the request cannot be done without it.
  const contract = await stepsOf(copy, feed);
  if (instruction.kind !== 'modify') {
    const volume = excessOf(copy.volume, leader.volume - instruction.volume - ahead, ratio, contract);
    if (volume === 0) throw new Error('it is within the smallest volume there of its share already.');
    return { action: 'partial_close', trade_id, volume };
  }
  const offset = copy.entryPrice - leader.entryPrice;
  const moved = (from: Price | null | undefined, to: Price | null) =>
    from === to ? undefined : (shifted(to, offset, contract) ?? 0);
  const stop_loss = moved(prior?.stopLoss, instruction.stopLoss);
  const take_profit = endsInTarget(leg) ? undefined : moved(prior?.takeProfit, instruction.takeProfit);
  if (exitRules)
    return { action: 'set_exits', trade_id, stop_loss, take_profit, ...rulesFor(exitRules, offset, contract) };
  const price = instruction.price === null ? undefined : moved(prior?.price, instruction.price);
  return { action: 'modify', trade_id, stop_loss, take_profit, price };
}
