import { unpricedSymbols } from '#engine/risk/unknown-risk';
import { messageOf } from '#shared/errors';
import { SECOND_MS } from '#shared/units';
import type { Venue } from '../../markets/accounts/venues';
import {
  type Condition,
  type ConditionNeeds,
  createConditions,
  OFFLINE_PATIENCE_MS,
  SETTLE_MS,
} from '../../platform/inbox/conditions';
import type { Readings } from '../risk/readings';
import { venueName } from '../risk/recorder';
import type { Assessment } from '../risk/rulebook';
import type { Agreements } from './agreements';
import type { Guard } from './guard';

/** A terminal that restarts is back well within this, and going offline has a message of its own. */
const POOL_PATIENCE_MS = 30 * SECOND_MS;
/** Long enough for a terminal to connect after the app has started. */
const UNFINISHED_PATIENCE_MS = 20 * SECOND_MS;
const UNFINISHED = 'A protection has not finished, and its trades may still be open.';
const NEVER = Number.POSITIVE_INFINITY;

interface Needs extends ConditionNeeds {
  agreements: Agreements;
  readings: Readings;
  guard: Pick<Guard, 'hasWorkLeft'>;
}

export type BlindSpots = ReturnType<typeof createBlindSpots>;

/** Says what the monitor cannot judge on an account. Each review ends in one of these calls. */
export function createBlindSpots(needs: Needs) {
  const { agreements, readings, guard } = needs;
  const conditions = createConditions(needs);
  const isProtected = ({ mode, account }: Venue) => mode === 'live' && typeof agreements.find(account) !== 'string';

  function follow(venue: Venue, present: Condition[], { complete }: { complete: boolean }): void {
    const severity = venue.mode === 'live' ? 'critical' : 'warning';
    conditions.follow({ key: `blind:${venue.key}`, name: venueName(venue), severity }, present, complete);
  }

  const unreadable = (cause: string, patienceMs: number): Condition => ({
    key: 'account',
    patienceMs,
    title: 'its limits cannot be judged',
    body: `${cause} Until it can be read, no protection acts and entries are denied. Stops and targets stay with the broker, so watch the account in its terminal.`,
    over: { title: 'its limits are judged again', body: 'The account can be read again.' },
  });

  const unpriced = (symbol: string, cause: string): Condition => ({
    key: `symbol:${symbol}`,
    patienceMs: SETTLE_MS,
    title: `the risk in ${symbol} is unknown`,
    body: `${cause} The account’s limits and protections still follow the equity that the broker reports, and closing still works. Entries are denied, and exit rules on ${symbol} wait, until it can be priced or its trades are ended.`,
    over: {
      title: `the risk in ${symbol} is no longer unknown`,
      body: 'It can be priced again, or is no longer held.',
    },
  });

  const partOfPool = (cause: string, patienceMs: number): Condition => ({
    key: 'pool',
    patienceMs,
    title: 'the global limits cannot be judged on the total',
    body: `${cause} They still hold on this account alone, as its own limits do.`,
    over: { title: 'the global limits are judged on the total again', body: 'No account is missing from it.' },
  });

  const failing = (error: unknown): Condition => ({
    key: 'monitor',
    patienceMs: SETTLE_MS,
    title: 'the risk monitor keeps failing',
    body: `A warning or a protection may be missed, so watch the account in its terminal. The error is: ${messageOf(error)}`,
    over: { title: 'the risk monitor works again', body: 'Its checks run to their end again.' },
  });

  return {
    offline(venue: Venue, cause: string): void {
      const matters = readings.hasExposure(venue) && isProtected(venue);
      const condition = guard.hasWorkLeft(venue)
        ? unreadable(`${UNFINISHED} ${cause}`, UNFINISHED_PATIENCE_MS)
        : unreadable(cause, matters ? OFFLINE_PATIENCE_MS : NEVER);
      follow(venue, [condition], { complete: false });
    },

    unread: (venue: Venue, error: unknown) =>
      follow(venue, [unreadable(messageOf(error), SETTLE_MS)], { complete: false }),

    idle: (venue: Venue) => follow(venue, [], { complete: true }),

    /** `errors` are those of the steps that followed the assessment. */
    judged({ venue, own: { snapshot }, poolDoubt }: Assessment, errors: unknown[]): void {
      const exposed = snapshot.exposures.length > 0;
      const present = [
        ...[...unpricedSymbols(snapshot.exposures)].map(([symbol, cause]) => unpriced(symbol, cause)),
        ...(poolDoubt === null ? [] : [partOfPool(poolDoubt, exposed ? POOL_PATIENCE_MS : NEVER)]),
        ...errors.slice(0, 1).map(failing),
      ];
      follow(venue, present, { complete: true });
    },
  };
}
