import type { History } from '../../../engine/risk/snapshot';
import { createTally, type Tally } from '../../../engine/risk/tally';
import { ACCOUNT_FACTS, type Limits, pickLimits } from '../../../shared/limits';
import { type EpochMs, MINUTE_MS, type Money } from '../../../shared/units';
import type { Venue } from '../../accounts/venues';
import type { AccountState } from '../../brokers/broker';
import type { DealStore } from './deal-store';

/** How long a broker's balance and its deals may be out of step before the balance is believed. */
const PATIENCE_MS = 5 * MINUTE_MS;

const DAYS = ['own', 'global'] as const;
type Day = (typeof DAYS)[number];

const originName = (venue: Venue) => `${venue.key}:${venue.feed.era()}`;

interface Running {
  terms: string;
  tally: Tally;
  lastSeq: number;
  /** A deal from before this cannot be added, only counted afresh with the rest. */
  through: EpochMs;
}

/** Keeps each ledger's deals tallied, adding only those that are new. */
export function createPasts(deals: DealStore) {
  const tallies = new Map<string, Running>();
  /** For each ledger, what it held before its first deal, as last worked out. */
  const origins = new Map<string, { balance: Money; doubtedAt?: EpochMs }>();

  function upToDate(venue: Venue, name: string, set: Limits): Running {
    const counting = pickLimits(set, ['day_start_time', 'day_start_zone', ...ACCOUNT_FACTS]);
    const terms = JSON.stringify([venue.feed.era(), counting]);
    let running = tallies.get(name);
    let added = running?.terms === terms ? deals.storedAfter(venue, running.lastSeq) : null;
    if (!running || !added || (added[0] && added[0].time < running.through)) {
      running = { terms, tally: createTally(set), lastSeq: 0, through: 0 };
      tallies.set(name, running);
      added = deals.storedAfter(venue, 0);
    }
    for (const deal of added) {
      running.tally.add(deal);
      running.lastSeq = Math.max(running.lastSeq, deal.seq);
      running.through = deal.time;
    }
    return running;
  }

  /**
   * A close can reach the balance before its deal is listed, or after. Working back from that balance would move
   * the day's opening one, and show a loss or a peak that never was.
   */
  function balanceAfter(tally: Tally, venue: Venue, { balance, positions }: AccountState, time: EpochMs): Money {
    const name = originName(venue);
    const known = origins.get(name);
    const origin = balance - tally.total();
    if (known && known.balance !== origin && !tally.explains(positions)) {
      known.doubtedAt ??= time;
      if (time - known.doubtedAt < PATIENCE_MS) return known.balance + tally.total();
    }
    origins.set(name, { balance: origin });
    return balance;
  }

  function historyOf(venue: Venue, day: Day, set: Limits, state: AccountState, time: EpochMs): History {
    const running = upToDate(venue, `${day}:${venue.key}`, set);
    const balance = balanceAfter(running.tally, venue, state, time);
    const history = running.tally.historyAt({ time, balance, currency: venue.account.currency });
    running.through = Math.max(running.through, history.dayStart);
    return history;
  }

  /** For when deals that were tallied have changed. */
  function recount(venue: Venue): void {
    forgetTallies(venue.key);
    origins.delete(originName(venue));
  }

  function forgetTallies(ledger: string): void {
    for (const day of DAYS) tallies.delete(`${day}:${ledger}`);
  }

  return { historyOf, recount, forgetTallies };
}
