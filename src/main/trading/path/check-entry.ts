import type { Order } from '../../../engine/holdings';
import { type Contract, entryPrice, isStale, type Quote } from '../../../engine/market';
import { checkOrderTerms, checkVolume } from '../../../engine/order-rules';
import { marginOf, resultOf, riskOf } from '../../../engine/pricing';
import { checkEntry, headroomAfter } from '../../../engine/risk/rules';
import { type Entry, lossAtStopOf } from '../../../engine/risk/snapshot';
import { type Reason, reason } from '../../../shared/denials';
import { formatMoney } from '../../../shared/money';
import { type Money, type Price, SECOND_MS } from '../../../shared/units';
import { loginOf } from '../../accounts/tables';
import type { Venue } from '../../accounts/venues';
import type { KillSwitch } from '../../risk/halt';
import type { LimitStore } from '../../risk/limits';
import type { Sessions } from '../../sessions/sessions';
import { holdingsOf } from '../ledger/evidence';
import type { Sight } from '../ledger/ledger';
import type { SnapshotOf } from '../ledger/snapshot';
import type { Leg } from '../requests/leg';
import type { RequestStore } from '../requests/store';
import { type Cleared, withPresentLevels } from './check-exit';

/** An entry priced at one quote. */
export interface Figures {
  price: Price;
  risk: Money | null;
  reward: Money | null;
  margin: Money;
  equity: Money;
  headroomAfter: Money | null;
}

export interface Verdict extends Cleared {
  quote: Quote | null;
  figures: Figures | null;
}

interface Needs {
  killSwitch: KillSwitch;
  sessions: Sessions;
  limits: LimitStore;
  requests: RequestStore;
  snapshotOf: SnapshotOf;
}

function newEntry(contract: Contract, order: Order, quote: Quote): Entry {
  const { side, volume, stopLoss, takeProfit } = order;
  const price = order.price ?? entryPrice(side, quote);
  const risk = stopLoss === null ? null : riskOf(contract, side, volume, price, stopLoss);
  return { contract, side, volume, price, stopLoss, takeProfit, risk, lossAtStop: risk, replaces: null };
}

/** A change that raises risk, as an entry. Null when the trade is no longer as the trader saw it. */
function changedEntry(contract: Contract, leg: Leg, sight: Sight) {
  const { instruction, prior, side } = leg;
  if (instruction.kind !== 'modify' || !prior) throw new Error('An exit was classed as an entry');
  const { position, order } = holdingsOf(sight.state, instruction.ticket);
  const held = prior.pending ? order : position;
  if (!held || held.stopLoss !== prior.stopLoss || held.price !== prior.price || held.volume > prior.volume)
    return null;

  const change = withPresentLevels(instruction, leg, held, prior.pending);
  const after = { ...held, ...change, price: change.price ?? held.price };
  const { volume, price, stopLoss, takeProfit, ticket } = after;
  const risk = stopLoss === null ? null : riskOf(contract, side, volume, price, stopLoss);
  const entry: Entry = {
    contract,
    side,
    volume,
    price,
    stopLoss,
    takeProfit,
    risk,
    lossAtStop: lossAtStopOf(contract, after),
    replaces: ticket,
  };
  return { instruction: change, entry };
}

export type EntryChecks = ReturnType<typeof createEntryChecks>;

export function createEntryChecks({ killSwitch, sessions, limits, requests, snapshotOf }: Needs) {
  /** What stops an entry whatever its size. It reads nothing from a broker, so it can run at the last instant. */
  function barriers(venue: Venue, sessionId: string | null): Reason[] {
    if (killSwitch.current()) return [reason('halted')];
    const session = sessionId === null ? null : sessions.get(sessionId);
    if (session && session.state !== 'running') {
      const next = session.stateReason ?? 'Call start_session first.';
      return [reason('session_not_running', `The session is ${session.state}, and entries need it running. ${next}`)];
    }
    const [unsettled] = requests.unsettledLegs(venue.key).filter(({ status }) => status === 'unknown');
    if (!unsettled) return [];
    return [
      reason(
        'unsettled_order',
        `The outcome of ${unsettled.requestId} is unknown, so the account takes no new exposure.`,
      ),
    ];
  }

  /** Prices an entry on a fresh quote and runs every check. It throws when the broker cannot be read. */
  async function check(venue: Venue, leg: Leg, sight: Sight, sessionId: string | null): Promise<Verdict> {
    const { feed } = venue;
    const snapshot = await snapshotOf(venue, sight);
    const contract = await feed.contract(leg.instruction.symbol);
    const quote = await feed.quote(contract.name);
    const order = leg.instruction.kind === 'open' ? leg.instruction : null;
    const priced = order
      ? { instruction: order, entry: newEntry(contract, order, quote) }
      : changedEntry(contract, leg, sight);
    if (!priced) return { instruction: leg.instruction, reasons: [reason('trade_changed')], quote, figures: null };

    const { instruction, entry } = priced;
    const effective = limits.effective(loginOf(venue.account));
    const margin = order ? marginOf(contract, entry.volume, entry.price) : 0;
    const reasons = barriers(venue, sessionId);
    if (isStale(quote, feed.now())) {
      const age = Math.round((feed.now() - quote.time) / SECOND_MS);
      reasons.push(
        reason('stale_quote', `${contract.name}'s last quote is ${age} seconds old. The market may be closed.`),
      );
    }
    if (order)
      reasons.push(...checkVolume(contract, order.volume), ...checkOrderTerms(contract, order, quote, feed.now()));
    if (reasons.length === 0) reasons.push(...checkEntry(effective, snapshot, entry));
    if (order && margin > sight.state.freeMargin) {
      const [needed, free] = [margin, sight.state.freeMargin].map((money) => formatMoney(money, contract.currency));
      reasons.push(reason('insufficient_margin', `The order needs ${needed} of margin, and ${free} is free.`));
    }

    const { side, volume, price, takeProfit, risk } = entry;
    const reward = takeProfit === null ? null : resultOf(contract, side, volume, price, takeProfit);
    const left = headroomAfter(effective, snapshot, entry);
    return {
      instruction,
      reasons,
      quote,
      figures: { price, risk, reward, margin, equity: snapshot.equity, headroomAfter: left },
    };
  }

  return { barriers, check };
}
