import PQueue from 'p-queue';
import { reasonOfBreach } from '#engine/risk/breaches';
import { breachReasons } from '#engine/risk/keeper';
import { SYSTEM } from '#shared/actor';
import { hasCode } from '#shared/errors';
import type { Venue, Venues } from '../../markets/accounts/venues';
import type { Uses } from '../../platform/events/foundation';
import type { Readings } from '../risk/readings';
import type { Assessment, Rulebook } from '../risk/rulebook';
import type { Sessions } from '../sessions/sessions';
import type { BlindSpots } from './blind-spots';
import type { Guard } from './guard';

/** Besides prices, what can start or end a breach. */
const PROMPTS = [
  'limits.updated',
  'protections.confirmed',
  'risk.opening_equity_set',
  'risk.drawdown_floor_set',
  'practice.reset',
  'replay.stopped',
  'session.running',
  'trade.closed',
];

/** Keeps an account's protections while the app is away. */
export interface Deputy {
  /** Takes in what it did. False while it is still at work, and the app must leave the account alone. */
  relieve(venue: Venue): Promise<boolean>;
  /** Tells it what is due from now on. */
  brief(assessment: Assessment): void;
  /** The app has judged the account, and acted on it. */
  beat(venue: Venue): void;
}

interface Needs extends Uses<'changes' | 'log'> {
  venues: Venues;
  sessions: Sessions;
  rulebook: Rulebook;
  readings: Readings;
  guard: Guard;
  blindSpots: BlindSpots;
  deputy: Deputy;
  busyVenues(accountId: string): Venue[];
  record(assessment: Assessment): void;
  noticeNews(assessment: Assessment): Promise<void>;
  noticeExpiry(assessment: Assessment): Promise<void>;
}

/** Watches every account on each price update, whether or not a session runs. It returns the way to stop. */
export function startMonitor(needs: Needs): () => Promise<unknown> {
  const { changes, log, venues, sessions, rulebook, readings, guard, blindSpots, record, noticeNews } = needs;
  const { deputy, noticeExpiry } = needs;
  const turns = new Map<string, PQueue>();
  let stopped = false;
  let isAllDue = false;

  const sessionsOn = ({ key, account, mode }: Venue) =>
    sessions
      .active()
      .filter((session) => session.accountId === account.id && session.mode === mode)
      .filter(({ id }) => mode === 'live' || venues.get(account.id, mode, id).key === key);

  /** The account's live and virtual venues, and those of the sessions that have their own and are in use. */
  function venuesOf(accountId: string): Venue[] {
    const running = sessions
      .active()
      .filter((session) => session.accountId === accountId && session.mode === 'virtual')
      .map(({ id }) => venues.get(accountId, 'virtual', id));
    const all = [...needs.busyVenues(accountId), venues.get(accountId, 'virtual'), ...running];
    return [...new Map(all.map((venue) => [venue.key, venue])).values()];
  }

  function steerSessions(assessment: Assessment): void {
    const [breach] = [...breachReasons(assessment), ...guard.tripped(assessment.venue).map(reasonOfBreach)];
    for (const { id, state } of sessionsOn(assessment.venue)) {
      if (breach) sessions.move(SYSTEM, id, 'breach', breach.message);
      else if (state === 'risk-paused') sessions.move(SYSTEM, id, 'breach_cleared');
    }
  }

  function report(err: unknown): void {
    if (!hasCode(err, 'unavailable')) log.error({ err }, 'The risk monitor failed');
  }

  /**
   * No step waits on another's success: a breach that cannot be put on record must still flatten. What is due is
   * saved before the trader is told, since equity may have recovered by the time that a crashed app is back.
   */
  async function actOn(assessment: Assessment): Promise<unknown[]> {
    const errors: unknown[] = [];
    for (const step of [guard.plan, deputy.brief, record, guard.protect, steerSessions, noticeNews, noticeExpiry]) {
      try {
        await step(assessment);
      } catch (error) {
        report(error);
        errors.push(error);
      }
    }
    if (errors.length === 0) deputy.beat(assessment.venue);
    return errors;
  }

  async function review(venue: Venue): Promise<void> {
    if (stopped) return;
    const outage = venue.offlineReason();
    if (outage !== null) return blindSpots.offline(venue, outage);
    if (venue.mode === 'virtual' && !readings.hasExposure(venue) && sessionsOn(venue).length === 0) {
      return blindSpots.idle(venue);
    }
    if ((await deputy.relieve(venue).catch(report)) === false) return;
    const assessment = await rulebook.assess(venue, readings).catch((error: unknown) => {
      report(error);
      blindSpots.unread(venue, error);
    });
    if (assessment) blindSpots.judged(assessment, await actOn(assessment));
  }

  /** One review of an account runs at a time, and one that is still waiting serves all who ask meanwhile. */
  function watch(accountId: string): Promise<void> {
    const queue = turns.get(accountId) ?? new PQueue({ concurrency: 1 });
    turns.set(accountId, queue);
    if (queue.size === 0) {
      const reviewAll = async () => {
        if (!stopped) for (const venue of venuesOf(accountId)) await review(venue).catch(report);
      };
      void queue.add(reviewAll).catch(report);
    }
    return queue.onIdle();
  }

  function watchAll(): void {
    if (isAllDue) return;
    isAllDue = true;
    // Not at once: the event may come from inside a look at the broker, or ahead of other listeners.
    queueMicrotask(() => {
      isAllDue = false;
      if (!stopped) for (const { account } of venues.all()) void watch(account.id);
    });
  }

  const listeners = [venues.onTick(watch), ...PROMPTS.map((action) => changes.on(action, watchAll))];
  watchAll();

  return () => {
    stopped = true;
    for (const stop of listeners) stop();
    return Promise.all([...turns.values()].map((queue) => queue.onIdle()));
  };
}
