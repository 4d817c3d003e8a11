import type { Holding } from '../../../engine/holdings';
import { type Exposure, exposureOf, type History, type Standing } from '../../../engine/risk/snapshot';
import { createTally, type Tally } from '../../../engine/risk/tally';
import { ACCOUNT_FACTS, type Limits, pickLimits } from '../../../shared/limits';
import type { EpochMs } from '../../../shared/units';
import { loginOf } from '../../accounts/tables';
import type { Venue } from '../../accounts/venues';
import type { LimitStore } from '../../risk/limits';
import type { Reading, Readings } from '../../risk/readings';
import type { RequestStore } from '../requests/store';
import type { DealStore } from './deal-store';
import type { Ledger, Sight } from './ledger';
import type { TradeStore } from './trade-store';

interface Needs {
  trades: TradeStore;
  deals: DealStore;
  requests: RequestStore;
  ledger: Ledger;
  limits: LimitStore;
}

interface Running {
  terms: string;
  tally: Tally;
  lastSeq: number;
  /** A deal from before this cannot be added, only counted afresh with the rest. */
  through: EpochMs;
}

export interface Snapshots extends Readings {
  at(venue: Venue, sight: Sight): Promise<Reading>;
}

/** What the risk rules are shown. A trade that the broker has yet to list or explain counts at its full risk. */
export function createSnapshots({ trades, deals, requests, ledger, limits }: Needs): Snapshots {
  const tallies = new Map<string, Running>();
  const latest = new Map<string, Reading>();

  function historyOf(venue: Venue, name: string, set: Limits, now: Omit<Standing, 'exposures'>): History {
    const terms = JSON.stringify([
      venue.feed.era(),
      pickLimits(set, ['day_start_time', 'day_start_zone', ...ACCOUNT_FACTS]),
    ]);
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
    }
    const history = running.tally.historyAt(now);
    running.through = Math.max(running.through, added.at(-1)?.time ?? 0, history.dayStart);
    return history;
  }

  function inFlightOn(venue: Venue, { unexplained }: Sight, time: EpochMs): (Holding & { pending: boolean })[] {
    const unlisted = unexplained.map(({ entryPrice: price, status, ...trade }) => {
      return { ...trade, tag: null, price, time, pending: status === 'pending' };
    });
    const unsettled = requests.unsettledLegs(venue.key).flatMap(({ tag, sent, requestId }) => {
      if (sent?.kind !== 'open') return [];
      const { proposedQuote, decidedQuote } = requests.get(requestId);
      const quote = decidedQuote ?? proposedQuote;
      const price = sent.price ?? (sent.side === 'buy' ? quote?.ask : quote?.bid);
      return price === undefined ? [] : { ...sent, ticket: tag, tag, price, time, pending: sent.type !== 'market' };
    });
    return [...unlisted, ...unsettled];
  }

  async function at(venue: Venue, sight: Sight): Promise<Reading> {
    const { balance, equity, positions, orders } = sight.state;
    const now = { time: venue.feed.now(), currency: venue.account.currency, balance, equity };
    const [own] = limits.applying(loginOf(venue.account));
    const globalDay = { ...own, ...pickLimits(limits.get(null), ['day_start_time', 'day_start_zone']) };
    // Before any wait, so that the deals are those that made this balance.
    const ownHistory = historyOf(venue, venue.key, own, now);
    const globalHistory = historyOf(venue, `global:${venue.key}`, globalDay, now);
    const ours = deals.openedByUs(venue);
    const listed = [...positions, ...orders];
    const inFlight = inFlightOn(venue, sight, now.time);

    const symbols = new Set([...listed, ...inFlight].map(({ symbol }) => symbol));
    const bySymbol = await Promise.all(
      [...symbols].map(async (name): Promise<Exposure[]> => {
        const contract = await venue.feed.contract(name);
        const here = ({ symbol }: Holding) => symbol === name;
        return [
          ...listed
            .filter(here)
            .map((held) => ({ ...exposureOf(contract, held, now.time), foreign: !ours.has(held.ticket) })),
          ...inFlight
            .filter(here)
            .map(({ ticket, tag, symbol, side, volume, price, time, stopLoss, takeProfit, pending }) => {
              const held = { ticket, tag, symbol, side, volume, price, time, stopLoss, takeProfit };
              return { ...exposureOf(contract, held, time), pending, inFlight: true };
            }),
        ];
      }),
    );
    const standing = { ...now, exposures: bySymbol.flat() };
    return { onOwnDay: { ...standing, ...ownHistory }, onGlobalDay: { ...standing, ...globalHistory } };
  }

  return {
    at,
    async read(venue) {
      const reading = await at(venue, await ledger.look(venue));
      latest.set(venue.key, reading);
      return reading;
    },
    latest: (venue) => latest.get(venue.key),
    hasExposure: (venue) => trades.activeIn(venue.key).length > 0 || requests.unsettledLegs(venue.key).length > 0,
    hasTraded: (venue) => deals.latestTime(venue) !== null || trades.activeIn(venue.key).length > 0,
  };
}
