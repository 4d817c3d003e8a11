import type { Venues } from '../../markets/accounts/venues';
import type { Uses } from '../../platform/events/foundation';
import type { Readings } from '../risk/readings';

interface Needs extends Uses<'changes' | 'keepAwake'> {
  venues: Venues;
  readings: Readings;
}

/** A sleeping PC protects nothing, so it is kept awake while real money is exposed. It returns the way to stop. */
export function stayAwakeWhileExposed({ changes, venues, readings, keepAwake }: Needs): () => void {
  let awake = false;

  function set(wanted: boolean): void {
    if (wanted !== awake) keepAwake(wanted);
    awake = wanted;
  }

  const update = () => set(venues.all().some((venue) => venue.money === 'real' && readings.hasExposure(venue)));
  const listeners = ['trade.', 'request.', 'account.'].map((subject) => changes.on(subject, update));
  update();

  return () => {
    for (const stop of listeners) stop();
    set(false);
  };
}
