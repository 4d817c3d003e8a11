import type { Handlers } from '#shared/catalogue';
import { messageOf } from '#shared/errors';
import { SECOND_MS } from '#shared/units';
import type { Venue, Venues } from '../../../markets/accounts/venues';
import type { Uses } from '../../../platform/events/foundation';
import type { KillSwitch } from '../../risk/halt';
import type { Flattens } from '../goals/flatten';
import type { StepFor } from '../goals/goal';
import type { Ledger } from '../ledger/ledger';
import type { TradeReader } from '../ledger/trade-reader';
import type { TradeStore } from '../ledger/trade-store';
import { tradeView } from '../ledger/views';
import type { Waiting } from '../path/waiting';
import type { RequestStore } from '../requests/store';
import { requestRow } from '../requests/views';

const PREVIEW_WAIT_MS = 2 * SECOND_MS;
const SLOW = { sight: null, offline: 'Its broker is slow to answer.' };

interface Needs extends Uses<'log'> {
  venues: Venues;
  killSwitch: KillSwitch;
  ledger: Ledger;
  reader: TradeReader;
  trades: TradeStore;
  requests: RequestStore;
  flattens: Flattens;
  stepFor: StepFor;
  waiting: Waiting;
}

type Names = 'preview_flatten' | 'halt_and_flatten' | 'get_flatten' | 'call_off_flatten';

export function flattenHandlers(needs: Needs): Handlers<Names> {
  const { log, venues, killSwitch, ledger, reader, trades, requests, flattens, stepFor, waiting } = needs;
  const everywhere = () => venues.all().flatMap(({ account }) => reader.busyVenues(account.id));

  /** What a Flatten has yet to end, as the ledger last saw it. */
  const leftOn = (venue: Venue) =>
    flattens.targetsOn(venue).flatMap((target) => {
      const trade = trades.get(target.tradeId);
      return stepFor(trade, target, null) ? tradeView(trade, null) : [];
    });
  const left = () => everywhere().flatMap(leftOn);

  /** A broker that cannot be reached, or is slow, holds up no other. Its trades are taken as last seen. */
  async function survey(venue: Venue, waitMs?: number) {
    const look = ledger.look(venue, 'exit').then(
      (seen) => ({ sight: seen, offline: null }),
      (error: unknown) => ({ sight: null, offline: messageOf(error) }),
    );
    const { sight, offline } = (await waiting.forBrokers(look, waitMs)) ?? SLOW;
    const held = trades.activeIn(venue.key).filter((trade) => stepFor(trade, { closes: true }, sight));
    return { sight, offline, held };
  }

  async function previewOf(venue: Venue) {
    const { sight, offline, held } = await survey(venue, PREVIEW_WAIT_MS);
    const { id, name, currency } = venue.account;
    return {
      account_id: id,
      account_name: name,
      money: venue.money,
      currency,
      offline,
      unknown_entries: requests.unsettledLegs(venue.key).filter(({ sent }) => sent?.kind === 'open').length,
      trades: held.map((trade) => ({
        ...tradeView(trade, sight?.state ?? null),
        has_pending: stepFor(trade, { closes: false }, sight) !== null,
      })),
    };
  }

  return {
    async preview_flatten() {
      const accounts = await Promise.all(everywhere().map(previewOf));
      return {
        accounts: accounts.filter((shown) => shown.trades.length + shown.unknown_entries > 0 || shown.offline),
      };
    },

    async halt_and_flatten({ close_positions: closes, trade_ids: listed }, { actor }) {
      killSwitch.engage(actor, closes ? 'Halted and flattened.' : 'Halted, with pending orders cancelled.');
      const made: string[] = [];

      async function flatten(venue: Venue): Promise<void> {
        // What the trader saw listed is on record at once, however slow its broker is.
        const { sight, held } = listed ? { sight: null, held: trades.activeIn(venue.key) } : await survey(venue);
        const covered = held.filter((trade) => listed?.includes(trade.id) ?? stepFor(trade, { closes }, sight));
        if (covered.length > 0)
          flattens.order(
            actor,
            venue,
            covered.map(({ id }) => ({ tradeId: id, closes })),
          );
        await flattens.pursue(venue, { now: true, onRequest: (id) => made.push(id) });
      }

      const work = everywhere().map(flatten);
      for (const turn of work) turn.catch((err: unknown) => log.error({ err }, 'Flatten was cut short'));
      await waiting.forBrokers(Promise.all(work));
      return { requests: made.map((id) => requestRow(requests.get(id))), left: left() };
    },

    get_flatten: () => ({ left: left() }),

    call_off_flatten(_input, { actor }) {
      for (const venue of everywhere()) flattens.callOff(actor, venue);
      return {};
    },
  };
}
