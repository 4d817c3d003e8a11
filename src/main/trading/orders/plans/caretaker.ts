import { LRUCache } from 'lru-cache';
import { holdingsOf } from '#engine/holdings';
import { type Duty, dutiesOf, wishOfDuty } from '#engine/plans/duties';
import { SYSTEM } from '#shared/actor';
import { AppError, hasCode, messageOf } from '#shared/errors';
import { type EpochMs, type Price, SECOND_MS } from '#shared/units';
import { type VolumeUnit, volumeText } from '#shared/volumes';
import type { Venue } from '../../../markets/accounts/venues';
import type { Uses } from '../../../platform/events/foundation';
import {
  type Condition,
  type ConditionNeeds,
  createConditions,
  OFFLINE_PATIENCE_MS,
  SETTLE_MS,
} from '../../../platform/inbox/conditions';
import { backoffMs } from '../../../platform/runtime/backoff';
import { venueName } from '../../risk/recorder';
import type { Ledger, Sight } from '../ledger/ledger';
import { tradeName } from '../ledger/news';
import type { Trade } from '../ledger/tables';
import { ACTIVE, type TradeStore } from '../ledger/trade-store';
import type { Submit } from '../path/intake';
import type { Attempts, Pace } from '../path/pace';
import type { ChangeOptions, Planner } from '../path/planner';
import type { Waiting } from '../path/waiting';
import type { RequestStore } from '../requests/store';
import type { LegRecord } from '../requests/tables';
import type { SignedPlan, SignedPlans } from './signed';

const RETRIES = { firstMs: 2 * SECOND_MS, longestMs: 60 * SECOND_MS };

type Task = Duty | { kind: 'restore'; stop: Price };

/** Left undone, these leave the trader with more at stake than was signed. */
const CRITICAL: Task['kind'][] = ['restore', 'alternative', 'cancel_price', 'cancel_time', 'close_time'];

const trails = ({ rules }: SignedPlan) => (rules?.trail_distance_r ?? rules?.trail_distance_atr) !== undefined;

const withoutTrail = (plan: SignedPlan): SignedPlan => ({
  ...plan,
  rules: { ...plan.rules, trail_distance_r: undefined, trail_distance_atr: undefined },
});

function why(task: Task, unit: VolumeUnit): string {
  switch (task.kind) {
    case 'restore':
      return `The position had no stop-loss at the broker, and ${task.stop} was approved.`;
    case 'move':
      return `An exit rule moves the stop to ${task.stop}.`;
    case 'part':
      return `An exit rule closes ${volumeText(task.volume, unit)} at a target.`;
    case 'alternative':
      return 'One of its alternatives has filled, so the order is to be cancelled.';
    case 'cancel_price':
      return 'The price has reached the level at which the order is to be cancelled.';
    case 'cancel_time':
    case 'close_time':
      return 'Its time stop is due.';
  }
}

interface Needs extends ConditionNeeds, Uses<'log'> {
  ledger: Ledger;
  trades: TradeStore;
  requests: RequestStore;
  plans: SignedPlans;
  pace: Pace;
  planner: Planner;
  submit: Submit;
  waiting: Waiting;
}

function stalled(trade: Trade, resting: boolean, cause: string, patienceMs: number): Condition {
  const rules = `the ${resting ? 'rules' : 'exit rules'} of the ${tradeName(trade)}`;
  const meanwhile = resting
    ? `The app cannot cancel ${trade.status === 'open' ? 'the rest of ' : ''}the order, and it may fill.`
    : 'Its stop and target stay as they are at the broker.';
  return {
    key: trade.id,
    patienceMs,
    title: `${rules} are not running`,
    body: `${cause} ${meanwhile}`,
    over: { title: `${rules} are no longer held up`, body: 'They run while it is open.' },
  };
}

/** Brings the broker into line with each trade's plan, and keeps its stop in place. All that it sends is a protection. */
export function createCaretaker(needs: Needs) {
  const { clock, log, ledger, trades, requests, plans, pace, planner, submit, waiting, inbox } = needs;
  const conditions = createConditions(needs);
  /** By trade and duty, since one duty's failure says nothing of another's. */
  const setbacks = new LRUCache<string, { failures: number; retryAt: EpochMs; attempts: Attempts }>({ max: 2000 });
  /** By trade, when its stop was last moved. */
  const movedAt = new LRUCache<string, EpochMs>({ max: 2000 });
  /** The trades whose order rested when their broker was last read. One that has partly filled is open already. */
  const seenResting = new LRUCache<string, true>({ max: 2000 });

  function isResting({ id, ticket, status }: Trade, sight: Sight | null): boolean {
    if (sight && holdingsOf(sight.state, ticket).order) seenResting.set(id, true);
    else if (sight) seenResting.delete(id);
    return status === 'pending' || seenResting.has(id);
  }

  function marksOf({ kind }: Task, { planTag }: Trade): Partial<ChangeOptions> {
    if (kind === 'part') return { role: 'target', group: planTag ?? undefined };
    return kind === 'move' || kind === 'restore' ? { role: 'stop' } : {};
  }

  /** True when it was carried out. The trader hears when a duty starts to fail, and it is then tried again quietly. */
  async function protect(
    venue: Venue,
    trade: Trade,
    { by }: SignedPlan,
    task: Task,
    kind: string = task.kind,
  ): Promise<boolean> {
    const name = `${trade.id}:${kind}`;
    const setback = setbacks.get(name);
    if (setback && clock.now() < setback.retryAt) return false;
    if (setback && (await pace.holdsBack(venue, [trade.symbol], setback.attempts))) return false;
    const wish = wishOfDuty(task.kind === 'restore' ? { ...task, kind: 'move' } : task, trade.id);
    const { id } = await submit({
      actor: SYSTEM,
      intent: planner.change(wish, { ofSession: false, alone: true, ...marksOf(task, trade) }),
      reasoning: why(task, trade.unit),
      grant: () => ({ kind: 'protection', by, riskShown: null }),
    });
    const { status, reasons } = await waiting.answered(id);
    if (status === 'done') {
      setbacks.delete(name);
      return true;
    }
    // It may have been seen to in the meantime.
    if (reasons.some(({ code }) => code === 'nothing_to_do' || code === 'no_longer_tighter')) return false;
    if (!setback && ACTIVE.includes(trades.get(trade.id).status)) {
      const body = `${why(task, trade.unit)} That did not work: ${reasons.map(({ message }) => message).join(' ')} Check the trade now.`;
      const severity = CRITICAL.includes(task.kind) ? 'critical' : 'warning';
      inbox.post({ category: 'risk', severity, title: `A protection failed: ${tradeName(trade)}`, body });
    }
    const failures = (setback?.failures ?? 0) + 1;
    const attempts = await pace.failed(venue, [trade.symbol], setback?.attempts);
    setbacks.set(name, { failures, attempts, retryAt: clock.now() + backoffMs(failures, RETRIES) });
    return false;
  }

  async function restoreStop(venue: Venue, trade: Trade, plan: SignedPlan): Promise<void> {
    const stop = plans.lastApprovedStop(trade);
    if (stop === null || !(await protect(venue, trade, plan, { kind: 'restore', stop }))) return;
    const title = `Stop-loss restored: ${tradeName(trade)}`;
    inbox.post({ category: 'risk', severity: 'warning', title, body: why({ kind: 'restore', stop }, trade.unit) });
  }

  /** The broker's lists can trail what was done, and a close whose outcome is unknown may have taken the target. */
  function mustWait(duty: Duty, { id }: Trade): boolean {
    const inTheWay = ({ sent, status }: LegRecord) =>
      duty.kind === 'move'
        ? status === 'done' && sent?.kind === 'modify' && sent.stopLoss === duty.stop
        : sent?.kind === 'close' && (status === 'sending' || status === 'unknown');
    return (duty.kind === 'move' || duty.kind === 'part') && requests.legsOfTrade(id).some(inTheWay);
  }

  /** On an account that has sent many requests, a trail waits after a move, and after attempts that keep failing. */
  async function isTrailResting(venue: Venue, { id, symbol }: Trade, plan: SignedPlan): Promise<boolean> {
    if (!trails(plan)) return false;
    const [failing, lastAt] = [setbacks.get(`${id}:move`), movedAt.get(id)];
    if (failing) return pace.holdsBack(venue, [symbol], failing.attempts);
    return lastAt !== undefined && pace.isTooSoon(venue, lastAt);
  }

  async function lookAfter(venue: Venue, trade: Trade, resting: boolean): Promise<void> {
    const plan = plans.of(trade);
    if (!plan) return;
    const offline = venue.offlineReason();
    if (trade.stopLoss !== null) setbacks.delete(`${trade.id}:restore`);
    else if (trade.status === 'open' && offline === null) await restoreStop(venue, trade, plan);

    const hasRules = Object.keys(plan.rules ?? {}).length > 0;
    if (!hasRules && !(resting && (plan.group || plan.cancelAt))) return;
    if (offline !== null) throw new AppError('unavailable', offline);

    const { feed, reader } = venue;
    const reading = Promise.all([feed.contract(trade.symbol), feed.quote(trade.symbol)]);
    // What needs no price is done without one.
    const market = await reading.then(([contract, quote]) => ({ contract, quote })).catch(() => null);
    const progress = plans.progressOf(trade, plan, { resting, mayLag: reader.historyMayLag });
    const trailRests = await isTrailResting(venue, trade, plan);
    for (const duty of dutiesOf(trailRests ? withoutTrail(plan) : plan, progress, feed.now(), market)) {
      if (mustWait(duty, trade)) continue;
      const isMove = duty.kind === 'move';
      // While the trail rests, a move is to break-even, which has first attempts of its own.
      const done = await protect(venue, trade, plan, duty, isMove && trailRests ? 'break_even' : duty.kind);
      if (isMove && !trailRests && done) movedAt.set(trade.id, clock.now());
    }
    await reading;
  }

  /** `sight` is null when the broker could not be read. */
  return async (venue: Venue, sight: Sight | null): Promise<void> => {
    const held: Condition[] = [];
    // Orders first: one that should have been cancelled can fill at any moment.
    const due = trades
      .activeIn(venue.key)
      .sort((a, b) => Number(b.status === 'pending') - Number(a.status === 'pending'));
    for (const { id } of due.filter(({ planTag }) => planTag !== null)) {
      const trade = trades.get(id);
      const isThere = trade.status === 'pending' || (trade.status === 'open' && trade.confirmed);
      if (!isThere || ledger.hasVanished(trade)) continue;
      const resting = isResting(trade, sight);
      await lookAfter(venue, trade, resting).catch((err: unknown) => {
        if (!hasCode(err, 'unavailable')) log.error({ err, trade: trade.id }, 'A protection could not run');
        const patienceMs = venue.offlineReason() === null ? SETTLE_MS : OFFLINE_PATIENCE_MS;
        held.push(stalled(trade, resting, messageOf(err), patienceMs));
      });
    }
    conditions.follow({ key: `rules:${venue.key}`, name: venueName(venue), severity: 'warning' }, held, true);
  };
}
