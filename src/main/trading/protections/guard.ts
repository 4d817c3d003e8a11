import { isDeepStrictEqual } from 'node:util';
import type { Contract } from '#engine/market';
import type { NewsSource } from '#engine/risk/blackout';
import type { Breach } from '#engine/risk/breaches';
import { barsOf, occasionsOf, type Tripped, trip } from '#engine/risk/keeper';
import type { Occasion } from '#engine/risk/occasions';
import { pooledLimits } from '#engine/risk/pool';
import type { Reason } from '#shared/denials';
import { pickLimits } from '#shared/limits';
import type { Venue } from '../../markets/accounts/venues';
import { storedValuesByKey } from '../../platform/db/stored-value';
import type { Uses } from '../../platform/events/foundation';
import type { Inbox } from '../../platform/inbox/inbox';
import type { Standing } from '../orders/path/standing';
import type { LimitStore } from '../risk/limits';
import type { Assessment } from '../risk/rulebook';
import type { Agreement, Agreements } from './agreements';
import type { Sweep, Sweeper } from './sweeper';

/** What an account's protections have found and done. It is signed too, since a forged breach would flatten. */
export interface Progress extends Tripped {
  /** The agreement and the run of the market clock that it belongs to. */
  under: string;
  /** For each present occasion, and each past one that has yet to be met. */
  sweeps?: Record<string, Sweep>;
  /** As format 1 kept them: for each occasion, the trades that it had yet to end. */
  targets?: Record<string, string[]>;
}

interface Needs extends Uses<'db' | 'changes'> {
  agreements: Agreements;
  sweeper: Sweeper;
  standing: Standing;
  limits: LimitStore;
  calendar: NewsSource;
  inbox: Inbox;
}

function sweepOf({ sweeps, targets }: Progress, { key, why, flattens, concerns }: Occasion): Sweep | undefined {
  const left = targets?.[key]?.map((tradeId) => ({ tradeId, closes: flattens }));
  return sweeps?.[key] ?? (left && { why, targets: left, lasts: !concerns, met: left.length === 0 });
}

export type Guard = ReturnType<typeof createGuard>;

/** Runs the protections of live accounts, against the limits as the trader set them. */
export function createGuard({ db, changes, agreements, sweeper, standing, limits, calendar, inbox }: Needs) {
  const stored = storedValuesByKey<Progress | null>(db, null);
  const toldOfLapse = new Set<string>();
  const nameOf = (venue: Venue) => `protected:${venue.key}`;

  function progressOf(venue: Venue, { revision }: Agreement): Progress {
    const under = `${revision}:${venue.feed.era()}`;
    const progress = stored(nameOf(venue)).get();
    const holds = progress?.under === under && standing.holds(nameOf(venue), progress);
    return holds ? progress : { under, own: [], pool: [], sweeps: {} };
  }

  function save(venue: Venue, before: Progress, after: Progress): void {
    if (isDeepStrictEqual(before, after)) return;
    standing.replace(nameOf(venue), after, () => stored(nameOf(venue)).set(after));
  }

  /** A sweep that was signed under other terms, or is not signed at all, is not taken further. */
  function dropOutdated(venue: Venue, progress: Progress | null): void {
    const outdated = stored(nameOf(venue)).get();
    if (!outdated?.sweeps || isDeepStrictEqual(outdated, progress)) return;
    changes.commit(() => {
      for (const [key, sweep] of Object.entries(outdated.sweeps ?? {}))
        sweeper.drop(venue, key, sweep, 'The account’s protections have changed.');
      stored(nameOf(venue)).set(null);
    });
  }

  function agreementOf(venue: Venue): Agreement | null {
    const found = venue.mode === 'live' ? agreements.find(venue.account) : 'unconfirmed';
    return typeof found === 'string' ? null : found;
  }

  function noteLapse(venue: Venue): void {
    if (venue.mode !== 'live' || toldOfLapse.has(venue.key) || agreements.find(venue.account) !== 'lapsed') return;
    toldOfLapse.add(venue.key);
    inbox.post({
      category: 'risk',
      severity: 'critical',
      title: `The protections of ${venue.account.name} are off`,
      body: `${agreements.whyVoid(venue.account) ?? 'They or their limits were changed outside the app.'} Check them and their limits on the Risk screen, and confirm them again.`,
    });
  }

  /** Breaches that a buffer brought forward. They block entries as the limit itself would. */
  function tripped(venue: Venue, agreement = agreementOf(venue)): Breach[] {
    if (!agreement || agreement.protections.buffer_percent === 0) return [];
    const { own, pool } = progressOf(venue, agreement);
    return [...own, ...pool].filter(({ until }) => until === null || venue.feed.now() < until);
  }

  return {
    tripped,
    agreementOf,
    progressOf,

    hasWorkLeft(venue: Venue): boolean {
      const agreement = agreementOf(venue);
      return agreement !== null && Object.values(progressOf(venue, agreement).sweeps ?? {}).some(({ met }) => !met);
    },

    /** Takes over what was found and begun while the app was away, so that it is neither lost nor done twice. */
    adopt(venue: Venue, agreement: Agreement, breaches: Breach[], sweeps: Record<string, Sweep>): void {
      const before = progressOf(venue, agreement);
      const own = [
        ...before.own,
        ...breaches.filter((one) => !before.own.some((known) => isDeepStrictEqual(known, one))),
      ];
      save(venue, before, { ...before, own, sweeps: { ...sweeps, ...before.sweeps } });
    },

    bar(venue: Venue, contract: Contract | null): Reason[] {
      const agreement = agreementOf(venue);
      return agreement ? barsOf(agreement, tripped(venue, agreement), calendar, venue.feed.now(), contract) : [];
    },

    /** Saves what is due, for `protect`. */
    async plan(assessment: Assessment): Promise<void> {
      const { venue } = assessment;
      const agreement = agreementOf(venue);
      const earlier = agreement && progressOf(venue, agreement);
      dropOutdated(venue, earlier);
      if (!agreement || !earlier) return noteLapse(venue);
      const globalDay = pickLimits(limits.get(null), ['day_start_time', 'day_start_zone']);
      const breaches = trip(agreement, earlier, assessment, pooledLimits({ ...agreement.sets[1], ...globalDay }));

      const sweeps: Record<string, Sweep> = {};
      for (const occasion of occasionsOf(agreement, breaches, calendar, venue.feed.now()))
        sweeps[occasion.key] ??= await sweeper.plan(venue, occasion, sweepOf(earlier, occasion));
      for (const [key, sweep] of Object.entries(earlier.sweeps ?? {})) {
        if (sweeps[key] || sweep.met) continue;
        if (sweep.lasts) sweeps[key] = sweep;
        else sweeper.drop(venue, key, sweep, `${sweep.why} That has passed now.`);
      }
      save(venue, earlier, { under: earlier.under, ...breaches, sweeps });
    },

    async protect({ venue }: Assessment): Promise<void> {
      const agreement = agreementOf(venue);
      if (!agreement) return;
      let progress = progressOf(venue, agreement);
      for (const [key, sweep] of Object.entries(progress.sweeps ?? {}).filter(([, { met }]) => !met)) {
        await sweeper.pursue(venue, agreement, key, sweep, {
          stands: () => agreementOf(venue)?.revision === agreement.revision,
          onMet() {
            const before = progress;
            progress = { ...before, sweeps: { ...before.sweeps, [key]: { ...sweep, met: true } } };
            save(venue, before, progress);
          },
        });
      }
    },
  };
}
