import { MINUTE_MS, SECOND_MS } from '#shared/units';
import type { Venues } from '../../markets/accounts/venues';
import type { Uses } from '../../platform/events/foundation';
import type { Cancel } from '../../platform/runtime/clock';
import type { Router } from './router';

/** A connection that is back within this long is no news, nor is a terminal that is still starting. */
const GRACE_MS = 20 * SECOND_MS;

interface Needs extends Uses<'changes' | 'clock'> {
  venues: Venues;
  router: Router;
}

/** Tells the trader when an account has gone offline, and then when it is back. Gives the function that stops it. */
export function watchConnections({ changes, clock, venues, router }: Needs): Cancel {
  const outages = new Map<string, { since: number; told: boolean; cancel: Cancel }>();

  function tell(accountId: string): void {
    const outage = outages.get(accountId);
    const { account, offlineReason } = venues.get(accountId);
    if (!outage || account.archivedAt !== null) return;
    outage.told = true;
    const body = `${offlineReason() ?? ''} Until it is back, it takes no entries and the app cannot manage its trades.`;
    router.notify({ topic: 'connection', severity: 'warning', title: `${account.name} is offline`, body: body.trim() });
  }

  const stopListening = changes.on('account.', ({ action, subjectId: id }) => {
    const outage = outages.get(id);
    if (action === 'account.offline' && !outage) {
      outages.set(id, { since: clock.now(), told: false, cancel: clock.after(GRACE_MS, () => tell(id)) });
    }
    if (action !== 'account.online' || !outage) return;
    outage.cancel();
    outages.delete(id);
    if (!outage.told) return;
    const body = `It was offline for about ${Math.ceil((clock.now() - outage.since) / MINUTE_MS)} min.`;
    router.notify({
      topic: 'connection',
      severity: 'info',
      title: `${venues.get(id).account.name} is back online`,
      body,
    });
  });

  return () => {
    stopListening();
    for (const { cancel } of outages.values()) cancel();
  };
}
