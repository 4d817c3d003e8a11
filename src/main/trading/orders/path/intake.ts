import { hash } from 'node:crypto';
import type { Actor } from '#shared/actor';
import type { Settings } from '#shared/catalogue/settings';
import { type Reason, reason } from '#shared/denials';
import { AppError } from '#shared/errors';
import { MINUTE_MS, SECOND_MS } from '#shared/units';
import type { Venues } from '../../../markets/accounts/venues';
import type { Uses } from '../../../platform/events/foundation';
import type { RequestStore } from '../requests/store';
import type { Grant, TradeRequest } from '../requests/tables';
import { raisesRisk } from '../requests/views';
import { summarise } from '../requests/wording';
import type { Authorities } from './authority';
import type { EntryChecks } from './check-entry';
import type { Intent, Plan } from './planner';

const REPEAT_WINDOW_MS = 15 * MINUTE_MS;
const MAX_WAITING_ENTRIES = 20;
const MAX_WAITING_PER_CLIENT = 10;

export interface Submission {
  actor: Actor;
  intent: Intent;
  reasoning: string;
  confidence?: number | undefined;
  idempotencyKey?: string | undefined;
  /**
   * A person's authority that exists already: their own ticket, a mandate or a protection. It is asked in
   * the transaction that saves the request. With none, a live request waits for a decision on its card.
   */
  grant?(plan: Plan, requestId: string): Grant | null;
}

interface Needs extends Uses<'changes' | 'clock' | 'newId'> {
  venues: Venues;
  requests: RequestStore;
  authorities: Authorities;
  entries: EntryChecks;
  settings(): Settings;
  dispatch(requestId: string): void;
}

/** The trader's orders and an agent's never join each other: one is decided and the other is not. */
export const keyOf = ({ kind }: Actor, idempotencyKey: string): string => `${kind}:${idempotencyKey}`;

export type Submit = (submission: Submission) => Promise<TradeRequest>;

/** The way in for every order: it is planned, saved, and then denied, sent, or left to wait for the trader. */
export function createIntake(needs: Needs): Submit {
  const { changes, clock, newId, venues, requests, authorities, entries, settings, dispatch } = needs;

  function earlierRequest({ intent, grant }: Submission, key: string | null, fingerprint: string) {
    // An exit that carries an authority must not wait on an earlier one that may never arrive.
    if (key === null && grant && intent.action !== 'open' && intent.action !== 'reverse') return undefined;
    if (key === null) return requests.unfinishedLike(fingerprint);
    const earlier = requests.withKey(key);
    if (!earlier || earlier.fingerprint === fingerprint) return earlier;
    throw new AppError(
      'conflict',
      `That idempotency_key belongs to another order (${earlier.id}: ${earlier.summary}). Use a new key for a new order.`,
      { plain: `This ticket has sent another order already: ${earlier.summary}. Open a new ticket.` },
    );
  }

  /** An entry that is withdrawn keeps its place until it would have expired, or the cap would cap nothing. */
  function placesTaken(): TradeRequest[] {
    const since = clock.now() - settings().approval_expiry_seconds * SECOND_MS;
    const takenBack = requests.madeSince('withdrawn', since).filter(({ expiresAt }) => expiresAt > clock.now());
    return [...requests.inStatus(['awaiting_approval']), ...takenBack].filter(raisesRisk);
  }

  /** What may have come up while the plan was being made, and the cap on cards. */
  function lateReasons({ actor, intent }: Submission, plan: Plan, needsCard: boolean): Reason[] {
    if (!plan.legs.some((leg) => leg.raisesRisk)) return [];
    const waiting = needsCard ? placesTaken() : [];
    const own = waiting.filter(({ requestedBy: by }) => by.surface === actor.surface && by.name === actor.name);
    const full = (which: string) => [
      reason(
        'too_many_waiting',
        `${which} entries wait for the trader, or were withdrawn before their time was up. Try again later.`,
      ),
    ];
    if (own.length >= MAX_WAITING_PER_CLIENT) return full(`${own.length} of your`);
    return waiting.length >= MAX_WAITING_ENTRIES
      ? full(String(waiting.length))
      : entries.barriers(intent.venue, intent.sessionId);
  }

  function save(submission: Submission, plan: Plan, idempotencyKey: string | null, fingerprint: string): TradeRequest {
    const { actor, intent } = submission;
    const { venue, action, sessionId } = intent;
    const id = newId('req');
    const now = clock.now();
    const offered = plan.reasons.length === 0 && venue.mode === 'live' ? submission.grant?.(plan, id) : null;
    // Whoever asks for it, a protection never carries anything that can lose more.
    const grant = offered?.kind === 'protection' && plan.legs.some((leg) => leg.raisesRisk) ? null : offered;
    const touchesRealMoney = plan.legs.some((leg) => venues.ofLeg(leg).money === 'real');
    const needsCard = venue.mode === 'live' && !grant;
    const reasons = plan.reasons.length > 0 ? plan.reasons : lateReasons(submission, plan, needsCard);
    const denied = reasons.length > 0;
    const terms = {
      id,
      summary: summarise(action, plan.legs),
      accountId: venue.account.id,
      mode: venue.mode,
      money: touchesRealMoney ? 'real' : venue.money,
      sessionId,
      expiresAt: now + settings().approval_expiry_seconds * SECOND_MS,
    };
    const seal = authorities.seal(terms, plan.legs);
    return requests.insert(
      {
        ...terms,
        ...(grant && !denied && { authority: authorities.sign(seal, grant), decidedBy: grant.by, decidedAt: now }),
        status: denied ? 'denied' : needsCard ? 'awaiting_approval' : 'approved',
        action,
        seal,
        reasons,
        idempotencyKey,
        fingerprint,
        feed: venue.feed.kind(),
        currency: venue.account.currency,
        requestedBy: actor,
        reasoning: submission.reasoning,
        confidence: submission.confidence,
        notes: plan.notes,
        createdAt: now,
        marketTime: venue.feed.now(),
        repeatOf: requests.doneLike(fingerprint, now - REPEAT_WINDOW_MS),
        proposedQuote: plan.quote,
      },
      plan.legs.map((leg, position) => ({
        tag: `${id.slice('req_'.length)}-${position}`,
        requestId: id,
        position,
        ledger: venues.ofLeg(leg).key,
        leg,
        status: denied ? 'not_sent' : 'waiting',
        tradeId: leg.tradeId,
        reasons: [],
      })),
    );
  }

  return async (submission) => {
    const { actor, idempotencyKey } = submission;
    const key = idempotencyKey === undefined ? null : keyOf(actor, idempotencyKey);
    const fingerprint = hash('sha256', JSON.stringify([actor.kind, submission.intent.identity]));
    const known = earlierRequest(submission, key, fingerprint);
    if (known) return known;

    const plan = await submission.intent.plan();
    // A twin may have been saved while this one was waiting for the broker.
    const twin = earlierRequest(submission, key, fingerprint);
    if (twin) return twin;
    const request = changes.commit(() => save(submission, plan, key, fingerprint));
    if (request.status === 'approved') dispatch(request.id);
    return request;
  };
}
