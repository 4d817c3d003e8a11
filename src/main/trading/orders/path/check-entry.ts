import { closedReason } from '#engine/futures/warnings';
import { holdingsOf, withLevels } from '#engine/holdings';
import { type Contract, isStale, type Quote } from '#engine/market';
import { checkOrderTerms, checkVolume } from '#engine/order-rules';
import { reachesCancel } from '#engine/plans/duties';
import { partTargets } from '#engine/plans/ladder';
import { marginOf } from '#engine/pricing';
import type { NewsSource } from '#engine/risk/blackout';
import { companyOf, type Entry, newEntry, rewardOfEntry, riskOfEntry } from '#engine/risk/entry';
import { marginObjections } from '#engine/risk/margin';
import { headroomAfter, reasonsFrom } from '#engine/risk/rules';
import { type Reason, reason } from '#shared/denials';
import { type Money, type Price, SECOND_MS } from '#shared/units';
import { loginOf } from '../../../markets/accounts/tables';
import type { Venue, Venues } from '../../../markets/accounts/venues';
import type { KillSwitch } from '../../risk/halt';
import type { LimitStore } from '../../risk/limits';
import { entryWarnings, exitWarnings } from '../../risk/news-warnings';
import type { Rulebook } from '../../risk/rulebook';
import type { Sessions } from '../../sessions/sessions';
import type { Sight } from '../ledger/ledger';
import type { Snapshots } from '../ledger/snapshot';
import type { TradeStore } from '../ledger/trade-store';
import type { Leg } from '../requests/leg';
import type { RequestStore } from '../requests/store';
import { type Cleared, withPresentLevels } from './check-exit';
import { settingOf, stayingElsewhere } from './setting';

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
  /** For an entry: whether the limits would still allow it, were it filled at another price. */
  slip?: { tickSize: number; passesAt(price: Price): boolean };
}

interface Needs {
  venues: Venues;
  killSwitch: KillSwitch;
  sessions: Sessions;
  limits: LimitStore;
  trades: TradeStore;
  requests: RequestStore;
  rulebook: Rulebook;
  snapshots: Snapshots;
  calendar: NewsSource;
}

/** A change that raises risk, as an entry. Null when the trade is no longer as the trader saw it. */
function changedEntry(contract: Contract, quote: Quote, leg: Leg, sight: Sight) {
  const { instruction, prior } = leg;
  if (instruction.kind !== 'modify' || !prior) throw new Error('An exit was classed as an entry');
  const { position, order } = holdingsOf(sight.state, instruction.ticket);
  const held = prior.pending ? order : position;
  if (!held || held.stopLoss !== prior.stopLoss || held.volume > prior.volume) return null;
  // A position's price is its broker's own affair: a rollover resets it.
  if (prior.pending && held.price !== prior.price) return null;

  const change = withPresentLevels(instruction, leg, held, prior.pending);
  const entry: Entry = { contract, quote, held: withLevels(held, change), replaces: held.ticket };
  if (order && prior.pending && sight.state.netting) {
    // Its stop will be that of all that it adds to.
    const holdings = [...sight.state.positions, ...sight.state.orders].filter(
      (other) => other !== order && other.symbol === order.symbol,
    );
    entry.company = companyOf(order, { holdings, netting: true, ending: [], grouped: [], unsent: [] });
  }
  return { instruction: change, entry };
}

export type EntryChecks = ReturnType<typeof createEntryChecks>;

export function createEntryChecks(needs: Needs) {
  const { killSwitch, sessions, limits, rulebook, requests, snapshots, calendar } = needs;

  function unsettledOn(venue: Venue): Reason[] {
    const unsettled = requests.unsettledLegs(venue.key).find(({ status }) => status === 'unknown');
    if (!unsettled) return [];
    const { summary } = requests.get(unsettled.requestId);
    const message = `The outcome of “${summary}” is unknown, so the account takes no new exposure until it is settled in Messages.`;
    return [reason('unsettled_order', message)];
  }
  // So that the risk status shows it among what blocks entries.
  rulebook.addBar(unsettledOn);

  /** What stops an entry whatever its size. It reads nothing from a broker, so it can run at the last instant. */
  function barriers(venue: Venue, sessionId: string | null): Reason[] {
    if (killSwitch.current()) return [reason('halted')];
    const session = sessionId === null ? null : sessions.get(sessionId);
    if (session && session.state !== 'running') {
      const next = session.stateReason ?? 'Call start_session first.';
      return [reason('session_not_running', `The session is ${session.state}, and entries need it running. ${next}`)];
    }
    return unsettledOn(venue);
  }

  /** Prices an entry on a fresh quote and runs every check. It throws when the broker cannot be read. */
  async function check(
    venue: Venue,
    leg: Leg,
    sight: Sight,
    sessionId: string | null,
    unsent: readonly Leg[],
  ): Promise<Verdict> {
    const { feed } = venue;
    const [reading, peers, elsewhere] = await Promise.all([
      snapshots.at(venue, sight),
      rulebook.readPeers(venue, snapshots),
      leg.instruction.kind === 'open' ? rulebook.opposition.readNow(venue, snapshots) : [],
    ]);
    const contract = await feed.contract(leg.instruction.symbol);
    const quote = await feed.quote(contract.name);
    const order = leg.instruction.kind === 'open' ? leg.instruction : null;
    const setting = order && settingOf({ leg, order, sight, contract, quote, unsent }, needs.trades);
    const targets = partTargets(leg.exitRules);
    const priced = order
      ? { instruction: order, entry: { ...newEntry(contract, order, quote), targets, company: setting?.company } }
      : changedEntry(contract, quote, leg, sight);
    if (!priced) return { instruction: leg.instruction, reasons: [reason('trade_changed')], quote, figures: null };

    const { instruction, entry } = priced;
    const assessment = rulebook.assessWith(venue, reading, peers);
    const { sets, snapshot } = assessment.own;
    const { volume, price } = entry.held;
    const margin = order ? marginOf(contract, volume, price) : 0;
    const reasons = barriers(venue, sessionId);
    if (isStale(quote, feed.now())) {
      const age = Math.round((feed.now() - quote.time) / SECOND_MS);
      const why = closedReason(contract, feed.now()) ?? 'The market may be closed.';
      reasons.push(reason('stale_quote', `${contract.name}'s last quote is ${age} seconds old. ${why}`));
    }
    const outdated = snapshots.outdatedPosition(venue, sight);
    if (outdated) {
      const message = `The broker’s ${outdated.symbol} position and its fills do not agree yet. Try again in a moment.`;
      reasons.push(reason('unsettled_order', message));
    }
    if (order)
      reasons.push(...checkVolume(contract, order.volume), ...checkOrderTerms(contract, order, quote, feed.now()));
    if (leg.cancelAt && reachesCancel(leg.cancelAt, quote.bid)) {
      const message = `The price has reached ${leg.cancelAt.price}, where the order was to be cancelled.`;
      reasons.push(reason('invalid_plan', message));
    }
    reasons.push(...(setting?.reasons ?? []));
    if (reasons.length === 0) {
      const objections = [
        ...rulebook.objections(assessment, entry),
        ...rulebook.opposition.reasons(stayingElsewhere(elsewhere, leg, unsent, needs.trades), entry),
        ...marginObjections(entry, sight.state.freeMargin),
      ];
      reasons.push(...reasonsFrom(entry, objections));
    }

    const figures = {
      price,
      risk: riskOfEntry(entry),
      reward: rewardOfEntry(entry),
      margin,
      equity: snapshot.equity,
      headroomAfter: headroomAfter(sets, snapshot, entry),
    };
    const passesAt = (filled: Price) =>
      rulebook.objections(assessment, { ...entry, held: { ...entry.held, price: filled } }).length === 0;
    return { instruction, reasons, quote, figures, slip: { tickSize: contract.tickSize, passesAt } };
  }

  async function warningsFor(leg: Leg): Promise<string[]> {
    const venue = needs.venues.ofLeg(leg);
    const contract = await venue.feed.contract(leg.instruction.symbol).catch(() => null);
    if (!contract) return [];
    const moment = { sets: limits.applying(loginOf(venue.account)), calendar, contract, time: venue.feed.now() };
    if (leg.raisesRisk) return entryWarnings(moment);
    return leg.instruction.kind === 'close' ? exitWarnings(moment) : [];
  }

  /** What a preview should say about news. It never throws, since nothing may hold up an exit. */
  const newsWarnings = async (legs: readonly Leg[]) => [...new Set((await Promise.all(legs.map(warningsFor))).flat())];

  /** The accounts whose trades a venue's must not oppose. */
  const boundTo = (venue: Venue) => rulebook.opposition.boundTo(venue, snapshots);

  return { barriers, boundTo, check, newsWarnings };
}
