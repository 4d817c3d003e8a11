import { LRUCache } from 'lru-cache';
import { isStale } from '../../../engine/market';
import { SYSTEM } from '../../../shared/actor';
import { reason } from '../../../shared/denials';
import { type EpochMs, formatLots, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../shared/units';
import type { Venue } from '../../accounts/venues';
import type { Uses } from '../../events/foundation';
import type { Inbox } from '../../messages/inbox';
import { backoffMs } from '../../runtime/backoff';
import type { Flattens } from '../goals/flatten';
import { stepFor } from '../goals/goal';
import type { Sight } from '../ledger/ledger';
import { tradeName } from '../ledger/news';
import type { Trade } from '../ledger/tables';
import { ACTIVE } from '../ledger/trade-store';
import type { ChangeWish } from '../path/draft-change';
import type { Gate } from '../path/gate';
import type { Submit } from '../path/intake';
import type { Planner } from '../path/planner';
import type { TradeRequest } from '../requests/tables';
import { leadOf, type Records } from './lineage';
import { excessOf } from './proportion';

/** A copy gets this long to meet its own stop, target or exit rule after its leader has. */
const GRACE_MS = 3 * SECOND_MS;
const OFFERS = { firstMs: 5 * MINUTE_MS, longestMs: HOUR_MS };

interface Needs extends Records, Uses<'clock'> {
  planner: Planner;
  submit: Submit;
  gate: Gate;
  flattens: Flattens;
  inbox: Inbox;
}

/** How a copy is out of step with its leader, and what would mend that. */
interface Drift {
  wish: ChangeWish;
  state: string;
  why: string;
}

const isOffer = ({ requestedBy, authority }: TradeRequest) =>
  requestedBy.kind === 'system' && authority?.kind !== 'protection';

const offers = ({ action, legs }: TradeRequest, wish: ChangeWish) =>
  action === wish.action &&
  legs.some(
    ({ leg: { instruction: order } }) =>
      wish.volume === undefined || ('volume' in order && order.volume === wish.volume),
  );

/**
 * Watches for copies that outlive or outgrow their leader, whatever became of it. Each gets a warning, and a card
 * while its broker can be reached. It keeps nothing that a restart could lose: the ledger says it all again.
 */
export function createStrayWatch(needs: Needs) {
  const { clock, trades, requests, planner, submit, gate, flattens, inbox } = needs;
  const leads = new LRUCache<string, { lead: ReturnType<typeof leadOf> }>({ max: 2000 });
  const noticed = new LRUCache<string, { why: string; since: EpochMs; told: boolean }>({ max: 2000 });

  async function driftOf(
    venue: Venue,
    copy: Trade,
    { tag, ratio }: { tag: string; ratio: number },
  ): Promise<Drift | null> {
    const led = requests.legTagged(tag);
    const leader = led?.tradeId ? trades.get(led.tradeId) : null;
    const trade_id = copy.id;
    if (leader ? !ACTIVE.includes(leader.status) : led?.status === 'failed') {
      const fate = leader ? `is ${leader.status}` : 'was not carried out';
      const wish = { action: copy.status === 'pending' ? 'cancel' : 'close', trade_id } as const;
      return { wish, state: `is still ${copy.status}`, why: `The trade that it copies ${fate}.` };
    }
    if (leader?.status !== 'open' || copy.status !== 'open' || copy.volume <= leader.volume * ratio) return null;
    const volume = excessOf(copy.volume, leader.volume, ratio, await venue.feed.contract(copy.symbol));
    if (volume === 0) return null;
    const why = `The trade that it copies holds ${formatLots(leader.volume)} lots, so it has ${formatLots(volume)} too many.`;
    return { wish: { action: 'partial_close', trade_id, volume }, state: 'is too large', why };
  }

  /** Warns once for each way of being out of step. It is false until the grace has passed. */
  function notice(venue: Venue, copy: Trade, { state, why }: Drift): boolean {
    const known = noticed.get(copy.id);
    const seen = known?.why === why ? known : { why, since: clock.now(), told: false };
    noticed.set(copy.id, seen);
    if (seen.told || clock.now() - seen.since < GRACE_MS) return seen.told;
    seen.told = true;
    const next =
      venue.offlineReason() === null ? 'A card offers to mend that.' : 'A card follows once its broker is back.';
    inbox.post({
      category: 'trade',
      severity: venue.money === 'real' ? 'critical' : 'warning',
      title: `The copy on ${venue.account.name} ${state}: ${tradeName(copy)}`,
      body: `${why} ${next}`,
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
    const drift = lead && (await driftOf(venue, copy, lead));
    if (!drift && !noticed.has(copy.id)) return;

    const exits = requests.legsOfTrade(copy.id).filter(({ leg }) => ['close', 'cancel'].includes(leg.instruction.kind));
    const asked = [...new Set(exits.map(({ requestId }) => requestId))].map(requests.get);
    for (const offer of asked.filter((request) => isOffer(request) && !(drift && offers(request, drift.wish))))
      gate.withdraw(SYSTEM, offer.id, [reason('trade_changed', 'The copy or its leader has changed.')]);
    if (!drift) return void noticed.delete(copy.id);

    const earlier = asked.filter((request) => isOffer(request) && offers(request, drift.wish));
    const isInHand =
      exits.some(({ status }) => status === 'sending' || status === 'unknown') ||
      asked.some(({ status }) => status === 'approved' || status === 'sending') ||
      flattens.targetsOn(venue).some(({ tradeId, closes }) => tradeId === copy.id && closes);
    if (isInHand || earlier.some(({ status }) => status === 'rejected')) return;
    if (!notice(venue, copy, drift) || venue.offlineReason() !== null) return;
    const unheeded = earlier.filter(({ status, reasons }) => status !== 'done' && reasons[0]?.code !== 'interrupted');
    if (!(await isDue(venue, copy, unheeded))) return;
    await submit({ actor: SYSTEM, intent: planner.change(drift.wish, { ofSession: false }), reasoning: drift.why });
  }

  return async (venue: Venue, sight: Sight | null): Promise<void> => {
    const held = trades
      .activeIn(venue.key)
      .filter((trade) => trade.requestId && stepFor(trade, { closes: true }, sight));
    await Promise.all(held.map((trade) => watch(venue, trade)));
  };
}
