import { DAY_MS, type EpochMs, MINUTE_MS } from '#shared/units';
import type { Db } from '../../platform/db/database';
import { storedValuesByKey } from '../../platform/db/stored-value';

/** Every time zone is a whole number of these from UTC. */
const SLOT_MS = 15 * MINUTE_MS;
const KEPT_MS = 2 * DAY_MS;

/** How many requests each `server/login` has sent to its trade server, by the time, so that any day can be added up. */
export function createRequestCount(db: Db) {
  const stored = storedValuesByKey<Record<EpochMs, number>>(db, {});
  const slotsOf = (login: string) => stored(`server-requests:${login}`);
  const endingAfter = (login: string, time: EpochMs) =>
    Object.entries(slotsOf(login).get()).filter(([start]) => Number(start) + SLOT_MS > time);

  return {
    add(login: string, time: EpochMs): void {
      const slots = Object.fromEntries(endingAfter(login, time - KEPT_MS));
      const start = Math.floor(time / SLOT_MS) * SLOT_MS;
      slotsOf(login).set({ ...slots, [start]: (slots[start] ?? 0) + 1 });
    },
    since: (login: string, time: EpochMs): number =>
      endingAfter(login, time).reduce((total, [, count]) => total + count, 0),
  };
}
