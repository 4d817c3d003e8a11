import { LRUCache } from 'lru-cache';
import type { ChangeWish } from '#engine/drafting/wish';
import { isStale } from '#engine/market';
import { SYSTEM } from '#shared/actor';
import { reason } from '#shared/denials';
import { type EpochMs, HOUR_MS, MINUTE_MS } from '#shared/units';
import type { Venue } from '../../../markets/accounts/venues';
import type { Uses } from '../../../platform/events/foundation';
import type { Inbox } from '../../../platform/inbox/inbox';
import { backoffMs } from '../../../platform/runtime/backoff';
import type { Flattens } from '../goals/flatten';
import type { Ledger } from '../ledger/ledger';
import { tradeName } from '../ledger/news';
import type { Trade } from '../ledger/tables';
import type { Gate } from '../path/gate';
import type { Submit } from '../path/intake';
import type { Planner } from '../path/planner';
import type { TradeRequest } from '../requests/tables';
import { type Drift, driftOf } from './drift';
import { type Lead, leadOf, type Records } from './lineage';

const OFFERS = { firstMs: 5 * MINUTE_MS, longestMs: HOUR_MS };

interface Needs extends Records, Uses<'clock'> {
  ledger: Ledger;
  planner: Planner;
  submit: Submit;
  gate: Gate;
  flattens: Flattens;
  inbox: Inbox;
}

const isOffer = ({ requestedBy, authority }: TradeRequest) =>
  requestedBy.kind === 'system' && authority?.kind !== 'protection';

const offers = ({ action, legs }: TradeRequest, wish: ChangeWish | null | undefined) =>
  action === wish?.action &&
  legs.some(({ leg: { instruction: order } }) =>
    order.kind === 'modify'
      ? order.stopLoss === wish.stop_loss
      : !wish.volume || ('volume' in order && order.volume === wish.volume),
  );

/**
 * Watches for copies that outlive, outgrow or outrisk their leader, whatever became of it. Each gets a warning, and a card
 * while its broker can be reached. It keeps nothing that a restart could lose: the ledger says it all again.
 */
export function createStrayWatch(needs: Needs) {
  const { clock, ledger, trades, requests, planner, submit, gate, flattens, inbox } = needs;
  const leads = new LRUCache<string, { lead: Lead | null }>({ max: 2000 });
  const noticed = new LRUCache<string, { state: string; since: EpochMs; told: boolean }>({ max: 2000 });

  /** Warns once for each way of being out of step. It is false until the grace has passed. */
  function notice(venue: Venue, copy: Trade, { state, why, wish, graceMs }: Drift): boolean {
    const known = noticed.get(copy.id);
    const seen = known?.state === state ? known : { state, since: clock.now(), told: false };
    noticed.set(copy.id, seen);
    if (seen.told || clock.now() - seen.since < graceMs) return seen.told;
    seen.told = true;
    const next =
      venue.offlineReason() === null ? 'A card offers to mend that.' : 'A card follows once its broker is back.';
    inbox.post({
      category: 'trade',
      severity: venue.money === 'real' && wish ? 'critical' : 'warning',
      title: `The copy on ${venue.account.name} ${state}: ${tradeName(copy)}`,
      body: wish ? `${why} ${next}` : why,
    });
    return true;
  }

  /** An offer that came to nothing is made again later, once the market is open. One that was rejected is not. */
  async function isDue(venue: Venue, copy: Trade, earlier: TradeRequest[]): Promise<boolean> {
    const [last] = earlier;
    if (!last) return true;
    if (clock.now() < last.createdAt + backoffMs(earlier.length, OFFERS)) return false;
    return !isStale(await venue.feed.quote(copy.symbol), venue.feed.now());
  }

  async function watch(venue: Venue, copy: Trade): Promise<void> {
    if (!leads.has(copy.id)) leads.set(copy.id, { lead: leadOf(copy, needs) });
    const lead = leads.get(copy.id)?.lead;
    const drift = lead && (await driftOf(copy, lead, venue.feed, needs));
    if (!drift && !noticed.has(copy.id)) return;

    const legs = requests.legsOfTrade(copy.id);
    const exits = legs.filter(({ leg }) => ['close', 'cancel'].includes(leg.instruction.kind));
    const asked = [...new Set(legs.map(({ requestId }) => requestId))].map(requests.get);
    for (const offer of asked.filter((request) => isOffer(request) && !offers(request, drift?.wish)))
      gate.withdraw(SYSTEM, offer.id, [reason('trade_changed', 'The copy or its leader has changed.')]);
    if (!drift) return void noticed.delete(copy.id);

    const earlier = asked.filter((request) => isOffer(request) && offers(request, drift.wish));
    const isInHand =
      exits.some(({ status }) => status === 'sending' || status === 'unknown') ||
      asked.some(({ status }) => status === 'approved' || status === 'sending') ||
      flattens.targetsOn(venue).some(({ tradeId, closes }) => tradeId === copy.id && closes);
    if (isInHand || earlier.some(({ status }) => status === 'rejected')) return;
    if (!notice(venue, copy, drift) || !drift.wish || venue.offlineReason() !== null) return;
    const unheeded = earlier.filter(({ status, reasons }) => status !== 'done' && reasons[0]?.code !== 'interrupted');
    if (!(await isDue(venue, copy, unheeded))) return;
    await submit({ actor: SYSTEM, intent: planner.change(drift.wish, { ofSession: false }), reasoning: drift.why });
  }

  return async (venue: Venue): Promise<void> => {
    const held = trades.activeIn(venue.key).filter((trade) => trade.requestId && !ledger.hasVanished(trade));
    await Promise.all(held.map((trade) => watch(venue, trade)));
  };
}
