import { tradingDays } from '#engine/risk/trading-day';
import { SERVER_REQUESTS } from '#shared/risk-presets';
import type { EpochMs } from '#shared/units';
import { loginOf } from '../../markets/accounts/tables';
import type { Venue } from '../../markets/accounts/venues';
import { createRequestCount } from '../../markets/brokers/request-count';
import type { Uses } from '../../platform/events/foundation';
import type { LimitStore } from './limits';

export interface RequestsToday {
  count: number;
  /** Null on a personal account, which no firm watches. */
  limit: number | null;
  slowed: boolean;
  resetsAt: EpochMs;
}

/** Gives what a venue has asked of its trade server in its trading day. Null for one that has no such server. */
export function createRequestsToday({ db, clock, limits }: Uses<'db' | 'clock'> & { limits: LimitStore }) {
  const requestCount = createRequestCount(db);

  return ({ account, mode }: Venue): RequestsToday | null => {
    if (mode !== 'live' || account.broker !== 'mt5') return null;
    const { dayOf, startOf } = tradingDays(limits.effective(loginOf(account)));
    const day = dayOf(clock.now());
    const count = requestCount.since(loginOf(account), startOf(day));
    const limit = account.label === 'personal' ? null : SERVER_REQUESTS.limit;
    return { count, limit, slowed: limit !== null && count >= SERVER_REQUESTS.slowFrom, resetsAt: startOf(day + 1) };
  };
}
