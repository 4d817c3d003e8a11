import type { Peer } from '../../engine/risk/pool';
import { AppError, messageOf } from '../../shared/errors';
import { minorPerMajor } from '../../shared/money';
import { SECOND_MS } from '../../shared/units';
import type { Venue, Venues } from '../accounts/venues';
import type { Feed } from '../brokers/broker';
import type { Uses } from '../events/foundation';
import type { Reading, Readings } from './readings';

/** An entry holds its own account's lane while it waits, so a stuck terminal elsewhere must not keep it long. */
const PATIENCE_MS = 3 * SECOND_MS;

async function quotedRate(feed: Feed, from: string, to: string): Promise<number | null> {
  const names = (await feed.symbols()).map(({ name }) => name);
  const [direct, inverse] = [from + to, to + from].map((pair) =>
    names.find((name) => name.toUpperCase().includes(pair)),
  );
  const symbol = direct ?? inverse;
  if (!symbol) return null;
  const { bid, ask } = await feed.quote(symbol);
  return direct ? (bid + ask) / 2 : 2 / (bid + ask);
}

/** Zero when neither broker quotes the pair: the peer's trades are then counted, and its money is left out. */
async function rateBetween(peer: Venue, venue: Venue): Promise<number> {
  const [from, to] = [peer.account.currency, venue.account.currency];
  if (from === to) return 1;
  const ask = async ({ feed, offlineReason }: Venue) => (offlineReason() === null ? quotedRate(feed, from, to) : null);
  const rate = (await ask(venue)) ?? (await ask(peer)) ?? 0;
  return (rate * minorPerMajor(to)) / minorPerMajor(from);
}

/** The other accounts that share a venue's global limits: those with its kind of money and of prices. */
export function createPeers({ venues, clock }: Uses<'clock'> & { venues: Venues }) {
  const othersLike = (venue: Venue, readings: Readings): Venue[] =>
    venues
      .all()
      .map(({ account }) => venues.get(account.id, venue.mode))
      .filter(({ key, money, feed }) => key !== venue.key && money === venue.money && feed.kind() === venue.feed.kind())
      .filter((other) => other.mode === 'live' || readings.hasTraded(other));

  function inTime<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const cancel = clock.after(PATIENCE_MS, () => reject(new Error('It did not answer in time.')));
      work.then(resolve, reject).finally(cancel);
    });
  }

  /** A reading from before the reset would count yesterday's result as today's. */
  const asPeer = async (other: Venue, venue: Venue, reading: Reading | undefined): Promise<Peer[]> =>
    reading && venue.feed.now() < reading.onGlobalDay.dayEnd
      ? [{ now: reading.onGlobalDay, rate: await rateBetween(other, venue) }]
      : [];

  async function readPeer(other: Venue, venue: Venue, readings: Readings): Promise<Peer[]> {
    const reading = await inTime(readings.read(other)).catch((error: unknown) => {
      if (!readings.hasExposure(other)) return readings.latest(other);
      throw new AppError(
        'unavailable',
        `${other.account.name} has open trades and shares the global limits, and it cannot be read. ${messageOf(error)}`,
      );
    });
    return asPeer(other, venue, reading);
  }

  return {
    /** It throws when an account with open trades cannot be read. */
    readNow: async (venue: Venue, readings: Readings): Promise<Peer[]> =>
      (await Promise.all(othersLike(venue, readings).map((other) => readPeer(other, venue, readings)))).flat(),

    /** Null until every connected one has been read and converted: part of a pool can look far worse than the whole. */
    async asLastSeen(venue: Venue, readings: Readings): Promise<Peer[] | null> {
      const others = othersLike(venue, readings);
      const seen = await Promise.all(others.map((other) => asPeer(other, venue, readings.latest(other)))).catch(
        () => null,
      );
      const isWatched = (other: Venue) =>
        other.offlineReason() === null && (other.mode === 'live' || readings.hasExposure(other));
      return !seen || others.some((other, index) => seen[index]?.length === 0 && isWatched(other)) ? null : seen.flat();
    },
  };
}
