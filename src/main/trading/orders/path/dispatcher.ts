import { SYSTEM } from '#shared/actor';
import type { Settings } from '#shared/catalogue/settings';
import { type Reason, reason } from '#shared/denials';
import { messageOf } from '#shared/errors';
import type { SenderOf, Venue, Venues } from '../../../markets/accounts/venues';
import type { SendResult } from '../../../markets/brokers/broker';
import type { Uses } from '../../../platform/events/foundation';
import { inProportion } from '../copies/proportion';
import type { Allocation } from '../ledger/allocation';
import type { Lanes } from '../ledger/lanes';
import type { Ledger, Sight } from '../ledger/ledger';
import { ownedBy } from '../ledger/measures';
import type { TradeStore } from '../ledger/trade-store';
import { setsOnlyRules } from '../requests/leg';
import type { RequestStore } from '../requests/store';
import type { LegRecord, TradeRequest } from '../requests/tables';
import type { Assess } from './assess';
import type { Authorities } from './authority';
import type { EntryChecks, Verdict } from './check-entry';
import type { Outcomes } from './outcome';
import { heldBackBy, prerequisitesOf } from './sequence';
import { sendStop } from './strategy-stop';
import { priceMoved, type Tolerance, worstPrice } from './tolerance';

/** A requote promises that nothing happened, so the leg is judged and sent again, this many times in all. */
const MAX_SENDINGS = 3;

const NOT_SHOWN = { status: 'unknown' as const, reasons: [reason('not_shown')] };

interface Needs extends Uses<'changes' | 'log'> {
  venues: Venues;
  senderOf: SenderOf;
  lanes: Lanes;
  ledger: Ledger;
  trades: TradeStore;
  requests: RequestStore;
  authorities: Authorities;
  entries: EntryChecks;
  assess: Assess;
  allocation: Allocation;
  outcomes: Outcomes;
  settings(): Settings;
  /** Looks for the outcome of a venue's unknown legs. */
  lookAgain(venue: Venue): void;
}

type Queued = LegRecord & { leaderInDoubt?: LegRecord };
type Done = Extract<SendResult, { outcome: 'done' }>;

/** The only code that sends anything to a broker. */
export function createDispatcher(needs: Needs) {
  const { changes, log, venues, senderOf, lanes, ledger, trades, requests, authorities, entries, assess } = needs;
  const running = new Set<Promise<void>>();

  /** Books a new trade at once, so that it counts against the limits before a lagging broker lists it. */
  function bookEntry(
    request: TradeRequest,
    record: LegRecord,
    venue: Venue,
    verdict: Verdict,
    result: Done,
  ): string | null {
    const { instruction: order, figures } = verdict;
    if (order.kind !== 'open' || !figures) return record.tradeId;
    const { symbol, side, stopLoss, takeProfit } = order;
    const facts = {
      status: order.type === 'market' ? 'open' : 'pending',
      volume: result.volume ?? order.volume,
      entryPrice: result.price ?? figures.price,
      openedAt: venue.feed.now(),
    } as const;
    const terms = {
      ticket: result.ticket,
      confirmed: false,
      symbol,
      digits: record.leg.digits,
      side,
      stopLoss,
      takeProfit,
    };
    return trades.insert(venue, { ...terms, ...facts, ...ownedBy(record, request, facts), risk: figures.risk }).id;
  }

  function recordResult(
    request: TradeRequest,
    record: LegRecord,
    venue: Venue,
    verdict: Verdict,
    result: SendResult,
  ): void {
    if (result.outcome === 'done') {
      const fill = { fillPrice: result.price, filledVolume: result.volume };
      const tradeId = bookEntry(request, record, venue, verdict, result);
      // The broker's word is enough to count an entry against the limits. Anything else is done once it shows.
      const isEntry = verdict.instruction.kind === 'open';
      const standing = isEntry ? { status: 'done' as const, reasons: [] } : NOT_SHOWN;
      requests.amendLeg(record.tag, { ...standing, ...fill, tradeId });
    } else if (result.outcome === 'unknown') {
      const lost = reason('reply_lost', `The broker did not confirm the order: ${result.message}`);
      requests.amendLeg(record.tag, { status: 'unknown', reasons: [lost] });
    } else {
      const status = result.outcome === 'requoted' ? 'waiting' : 'failed';
      requests.amendLeg(record.tag, { status, reasons: [reason('broker_refused', result.message)] });
    }
  }

  function markSending(
    request: TradeRequest,
    { tag, tradeId }: LegRecord,
    instruction: Verdict['instruction'],
    venue: Venue,
  ): void {
    const { status, legs } = requests.get(request.id);
    if (legs.find((leg) => leg.tag === tag)?.status !== 'waiting')
      throw new Error(`The leg ${tag} was about to be sent twice`);
    const sent = { ...instruction, held: tradeId === null ? undefined : trades.get(tradeId).volume };
    requests.amendLeg(tag, { status: 'sending', sent, sentAt: venue.feed.now(), reasons: [] });
    if (status !== 'sending') requests.move(SYSTEM, request.id, 'sending');
  }

  function startRules({ id }: TradeRequest, record: LegRecord, venue: Venue): void {
    requests.amendLeg(record.tag, { status: 'done' });
    needs.allocation.startRules(record, venue.feed.now());
    if (requests.get(id).status !== 'sending') requests.move(SYSTEM, id, 'sending');
  }

  /** Judges a leg against the figure that the trader saw. A card with alternatives shows their total, and not this one's. */
  async function judge(request: TradeRequest, record: LegRecord, venue: Venue, look: Promise<Sight>) {
    const { leg } = record;
    const isWaiting = ({ tag }: LegRecord) => tag !== record.tag && requests.legTagged(tag)?.status === 'waiting';
    const unsent = leg.raisesRisk ? request.legs.filter(isWaiting).map((other) => other.leg) : [];
    const verdict = await assess(venue, leg, look, request.sessionId, unsent);
    const tolerance: Tolerance = {
      shown: (record.position === 0 && !leg.group ? request.authority?.riskShown : null) ?? leg.risk,
      percent: needs.settings().price_tolerance_percent,
      currency: venue.account.currency,
    };
    return { verdict, tolerance, reasons: [...priceMoved(verdict, tolerance), ...verdict.reasons] };
  }

  const filledBy = (leader?: LegRecord) => (leader && requests.legTagged(leader.tag)?.filledVolume) ?? null;

  /** A copy, shrunk to what its leader is known by now to have filled. */
  async function inStep(copy: LegRecord, leader: LegRecord): Promise<LegRecord> {
    return { ...copy, leg: await inProportion(copy.leg, leader.leg, filledBy(leader), venues.ofLeg(copy.leg).feed) };
  }

  /** Runs holding the venue's lane. It is true when the broker requoted, and the leg may be judged again. */
  async function sendLeg(request: TradeRequest, queued: Queued, venue: Venue, isLastTry: boolean): Promise<boolean> {
    const { leaderInDoubt } = queued;
    const knownFill = filledBy(leaderInDoubt);
    const record = leaderInDoubt ? await inStep(queued, leaderInDoubt) : queued;
    const { leg, tag } = record;
    const isFirst = record.position === 0;
    const { verdict, tolerance, reasons } = await judge(request, record, venue, ledger.lookNow(venue));
    // Where a leader's reply was lost, its fill may come to light while its copy waits for its own broker.
    if (filledBy(leaderInDoubt) !== knownFill) return sendLeg(request, queued, venue, isLastTry);
    const barriers = (): Reason[] => (leg.raisesRisk ? entries.barriers(venue, request.sessionId) : []);
    if (reasons.length === 0) reasons.push(...barriers());

    changes.commit(() => {
      if (isFirst) requests.amend(request.id, { decidedQuote: verdict.quote });
      if (reasons.length > 0) requests.amendLeg(tag, { status: 'not_sent', reasons });
      else if (setsOnlyRules(leg)) startRules(request, record, venue);
      else markSending(request, record, verdict.instruction, venue);
    });
    if (reasons.length > 0 || setsOnlyRules(leg)) return false;

    const veto = () => barriers()[0]?.message ?? null;
    const { instruction } = verdict;
    const terms = { tag, login: leg.login, worstPrice: worstPrice(verdict, tolerance), veto };
    const answer = await (instruction.kind === 'stop_strategy'
      ? sendStop(senderOf(venue), instruction)
      : senderOf(venue).send(instruction, terms)
    ).catch((error: unknown): SendResult => ({ outcome: 'unknown', message: messageOf(error) }));
    const result: SendResult =
      answer.outcome === 'requoted' && isLastTry
        ? { outcome: 'refused', message: `${answer.message} Tried ${MAX_SENDINGS} times.` }
        : answer;
    ledger.doubt(venue);
    changes.commit(() => recordResult(request, record, venue, verdict, result));
    if (result.outcome === 'requoted') return true;

    // This read settles an exit. Should it fail, the leg stays unknown until a later one shows what happened.
    await ledger.lookNow(venue).catch(() => null);
    const filledQuote =
      isFirst && result.outcome === 'done' && (await venue.feed.quote(leg.instruction.symbol).catch(() => null));
    if (filledQuote) requests.amend(request.id, { filledQuote });
    return false;
  }

  /** Entries on one kind of money go one at a time, since global limits span accounts. Exits wait for none of them. */
  async function queueLeg(request: TradeRequest, record: Queued): Promise<void> {
    const venue = venues.ofLeg(record.leg);
    for (let sending = 1, again = true; again; sending++) {
      const send = () => sendLeg(request, record, venue, sending === MAX_SENDINGS);
      again = await (record.leg.raisesRisk
        ? lanes.run(`entries:${venue.money}`, 'entry', () => lanes.run(venue.key, 'entry', send))
        : lanes.run(venue.key, 'exit', send));
    }
  }

  /** A leg that adds risk waits for those that it depends on, and stays behind when they fail. A copy shrinks with its leader's fill. */
  function queueLegs(request: TradeRequest): Promise<void>[] {
    const queued = new Map<string, Promise<void>>();
    async function inTurn(record: LegRecord): Promise<void> {
      const awaited = Object.values(prerequisitesOf(record, request.legs)).flatMap((legs) => legs ?? []);
      if (!record.leg.raisesRisk || awaited.length === 0) return queueLeg(request, record);
      // Where accounts must not oppose each other, a reversal waits for its exits on all of them.
      if (record.leg.after && entries.boundTo(venues.ofLeg(record.leg)).length > 0)
        awaited.push(...request.legs.filter(({ leg }) => !leg.raisesRisk));
      await Promise.all(awaited.map(({ tag }) => queued.get(tag)));
      const ended = request.legs.map((other) => ({ ...(requests.legTagged(other.tag) ?? other), leg: other.leg }));
      const { leader, ...others } = prerequisitesOf(record, ended);
      const reasons = heldBackBy({ leader, ...others });
      if (reasons) return requests.amendLeg(record.tag, { status: 'not_sent', reasons });
      if (leader?.status === 'unknown') return queueLeg(request, { ...record, leaderInDoubt: leader });
      return queueLeg(request, leader ? await inStep(record, leader) : record);
    }
    for (const record of request.legs.toSorted((a, b) => Number(a.leg.raisesRisk) - Number(b.leg.raisesRisk)))
      queued.set(record.tag, inTurn(record));
    return [...queued.values()];
  }

  /** Nothing is ended for the sake of an entry that is already known to fail. */
  async function sendIfEntriesPass(request: TradeRequest): Promise<void> {
    const venue = venues.get(request.accountId, request.mode, request.legs[0]?.leg.book);
    for (const record of request.legs.filter(({ leg }) => leg.raisesRisk && leg.accountId === request.accountId)) {
      const { reasons } = await judge(request, record, venue, ledger.look(venue));
      if (reasons.length === 0) continue;
      return changes.commit(() => {
        for (const { tag } of request.legs)
          requests.amendLeg(tag, { status: 'not_sent', reasons: tag === record.tag ? reasons : [] });
      });
    }
    const sends = queueLegs(request);
    await Promise.allSettled(sends);
    await Promise.all(sends);
  }

  async function carryOut(id: string): Promise<void> {
    // Read once and verified; the legs that are sent are these, whatever happens to the rows meanwhile.
    const request = requests.get(id);
    if (request.status !== 'approved' || !authorities.allows(request)) {
      requests.move(SYSTEM, id, 'denied', { reasons: [reason('not_authorised')] });
      return;
    }
    const sends = await Promise.allSettled(
      request.legs[0]?.leg.after ? [sendIfEntriesPass(request)] : queueLegs(request),
    );
    const errors = sends.flatMap((send) => (send.status === 'rejected' ? [send.reason] : []));
    for (const err of errors) log.error({ err, request: id }, 'Sending was cut short');
    changes.commit(() => (errors.length > 0 ? needs.outcomes.abandon(id) : needs.outcomes.conclude(id)));
    for (const { leg, status } of requests.get(id).legs) {
      if (status === 'unknown') needs.lookAgain(venues.ofLeg(leg));
    }
  }

  return {
    /** Sends an approved request in the background. Its status tells how that ends. */
    dispatch(id: string): void {
      const work = carryOut(id)
        .catch((err: unknown) => log.error({ err, request: id }, 'The outcome of a request could not be saved'))
        .finally(() => running.delete(work));
      running.add(work);
    },
    idle: () => Promise.all(running),
  };
}
