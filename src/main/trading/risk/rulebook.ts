import type { Contract } from '#engine/market';
import { checkBlackout, type NewsSource } from '#engine/risk/blackout';
import { type Breach, followBreaches, reasonOfBreach } from '#engine/risk/breaches';
import type { Entry } from '#engine/risk/entry';
import type { Objection } from '#engine/risk/objection';
import { type Peer, pooledLimits, poolOf } from '#engine/risk/pool';
import { objectionsTo, oneForEachRule } from '#engine/risk/rules';
import type { RiskSnapshot } from '#engine/risk/snapshot';
import { reasonsOfUnpriced } from '#engine/risk/unknown-risk';
import { markDay, type Watermarks, withMarks } from '#engine/risk/watermarks';
import type { Reason } from '#shared/denials';
import type { Limits } from '#shared/limits';
import { type EpochMs, MINUTE_MS } from '#shared/units';
import { loginOf } from '../../markets/accounts/tables';
import type { Venue, Venues } from '../../markets/accounts/venues';
import type { Uses } from '../../platform/events/foundation';
import type { LimitStore } from './limits';
import { createMemories } from './memory';
import { createPeers } from './peers';
import type { Reading, Readings } from './readings';

/** After a longer gap between two looks, the equity at a reset between them is not known. */
const LONGEST_BLINK_MS = 2 * MINUTE_MS;

/** Sets of limits held against a snapshot. */
export interface Finding {
  sets: Limits[];
  snapshot: RiskSnapshot;
  standing: Breach[];
  /** The breaches that are not on record yet. */
  fresh: Breach[];
}

export interface Assessment {
  venue: Venue;
  marks: Watermarks;
  funds: Reading['funds'];
  own: Finding;
  /** Null where no other account shares the global limits. */
  pool: Finding | null;
  /** Why the pool's total is unknown, partial or old. */
  poolDoubt: string | null;
}

/** Further reasons against entries: on one symbol, or with null on all. */
type Bar = (venue: Venue, contract: Contract | null) => Reason[];

interface Needs extends Uses<'db' | 'clock'> {
  venues: Venues;
  limits: LimitStore;
  calendar: NewsSource;
}

export const acrossAccounts = <T extends { message: string }>({ money }: Venue, found: T): T => ({
  ...found,
  message: `Across all ${money} accounts: ${found.message}`,
});

export const breachReasons = ({ venue, own, pool }: Assessment): Reason[] => [
  ...own.standing.map(reasonOfBreach),
  ...(pool?.standing ?? []).map((breach) => acrossAccounts(venue, reasonOfBreach(breach))),
];

const doubtReasons = ({ venue, own, pool }: Assessment): Reason[] => [
  ...reasonsOfUnpriced(own.snapshot.exposures),
  ...reasonsOfUnpriced(pool?.snapshot.exposures ?? []).map((found) => acrossAccounts(venue, found)),
];

export type Rulebook = ReturnType<typeof createRulebook>;

/** Holds the limits against an account and its pool. It writes nothing: the monitor alone records what it finds. */
export function createRulebook(needs: Needs) {
  const { db, clock, limits, calendar } = needs;
  const memories = createMemories(db);
  const peers = createPeers(needs);
  const lastWatched = new Map<string, EpochMs>();
  const bars: Bar[] = [];

  function poolFinding(venue: Venue, own: Reading['onGlobalDay'], others: Peer[] | null): Finding | null {
    const pooled = pooledLimits(limits.get(null));
    const { breaches } = memories.ofPool(venue).get();
    if (!pooled || (others?.length === 0 && breaches.length === 0)) return null;
    const snapshot = poolOf(own, others ?? []);
    const found = followBreaches(breaches, [pooled], snapshot);
    if (others?.length) return { sets: [pooled], snapshot, ...found };
    // With the rest of the pool out of sight nothing new is judged, and what is on record runs its course.
    return { sets: [], snapshot, standing: found.standing.filter((breach) => breaches.includes(breach)), fresh: [] };
  }

  function assessWith(venue: Venue, { onOwnDay, onGlobalDay, funds }: Reading, others: Peer[] | null): Assessment {
    const sets = limits.applying(loginOf(venue.account));
    const memory = memories.of(venue).get();
    const unbroken = clock.now() - (lastWatched.get(venue.key) ?? 0) <= LONGEST_BLINK_MS;
    const marks = markDay(memory.marks, onOwnDay, unbroken);
    const snapshot = withMarks(onOwnDay, marks);
    const own = { sets, snapshot, ...followBreaches(memory.breaches, sets, snapshot) };

    return { venue, marks, funds, own, pool: poolFinding(venue, onGlobalDay, others), poolDoubt: null };
  }

  const against = (entry: Entry, finding: Finding | null) =>
    finding?.sets.flatMap((set) => objectionsTo(entry, set, finding.snapshot)) ?? [];

  return {
    memories,
    addBar: (bar: Bar) => void bars.push(bar),
    noteWatched: (venue: Venue) => void lastWatched.set(venue.key, clock.now()),

    /** Reads the accounts that share the global limits. It throws when one with open trades cannot be read. */
    readPeers: async (venue: Venue, readings: Readings): Promise<Peer[]> =>
      pooledLimits(limits.get(null)) ? peers.readNow(venue, readings) : [],

    assessWith,

    /** Reads the venue, and takes its peers as they were last seen. */
    async assess(venue: Venue, readings: Readings): Promise<Assessment> {
      const seen = pooledLimits(limits.get(null)) && (await peers.asLastSeen(venue, readings));
      return { ...assessWith(venue, await readings.read(venue), seen?.peers ?? null), poolDoubt: seen?.doubt ?? null };
    },

    /** Why the venue takes no entry at all. */
    blocks: (assessment: Assessment): Reason[] =>
      oneForEachRule([
        ...breachReasons(assessment),
        ...doubtReasons(assessment),
        ...bars.flatMap((bar) => bar(assessment.venue, null)),
      ]),

    objections(assessment: Assessment, entry: Entry): Objection[] {
      const { venue, own, pool } = assessment;
      return [
        ...breachReasons(assessment),
        ...doubtReasons(assessment),
        ...checkBlackout(own.sets, calendar, entry.contract, own.snapshot.time),
        ...bars.flatMap((bar) => bar(venue, entry.contract)),
        ...against(entry, own),
        ...against(entry, pool).map((objection) => acrossAccounts(venue, objection)),
      ];
    },
  };
}
