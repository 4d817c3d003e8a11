import { LRUCache } from 'lru-cache';
import type { ChangeWish } from '#engine/drafting/wish';
import { partialCalledFor, stopCalledFor } from '#engine/exit-rules';
import { SYSTEM } from '#shared/actor';
import { AppError, messageOf } from '#shared/errors';
import { type EpochMs, formatLots, type Lots, type Price, SECOND_MS } from '#shared/units';
import type { Venue } from '../../../markets/accounts/venues';
import type { Uses } from '../../../platform/events/foundation';
import {
  type Condition,
  type ConditionNeeds,
  createConditions,
  OFFLINE_PATIENCE_MS,
  SETTLE_MS,
} from '../../../platform/inbox/conditions';
import { venueName } from '../../risk/recorder';
import { tradeName } from '../ledger/news';
import type { Trade } from '../ledger/tables';
import type { TradeStore } from '../ledger/trade-store';
import type { Authorities } from '../path/authority';
import type { Submit } from '../path/intake';
import type { Planner } from '../path/planner';
import type { Waiting } from '../path/waiting';
import type { RequestStore } from '../requests/store';
import type { LegRecord, TradeRequest } from '../requests/tables';

const RETRY_AFTER_MS = 30 * SECOND_MS;

/** What a failure of each duty costs. A position without a stop cannot wait for the trader to look. */
const DUTIES = {
  restore: {
    severity: 'critical',
    why: (stop: Price) => `The position had no stop-loss at the broker, and ${stop} was approved.`,
  },
  move: { severity: 'warning', why: (stop: Price) => `An exit rule of the entry moves the stop to ${stop}.` },
  part: {
    severity: 'warning',
    why: (lots: Lots) => `An exit rule of the entry closes ${formatLots(lots)} lots in profit.`,
  },
} as const;

type Duty = keyof typeof DUTIES;

interface Needs extends ConditionNeeds, Uses<'log'> {
  trades: TradeStore;
  requests: RequestStore;
  authorities: Authorities;
  planner: Planner;
  submit: Submit;
  waiting: Waiting;
}

const stalled = (trade: Trade, cause: string, patienceMs: number): Condition => ({
  key: trade.id,
  patienceMs,
  title: `the exit rules of the ${tradeName(trade)} are not running`,
  body: `${cause} Its stop and target stay as they are at the broker.`,
  over: {
    title: `the exit rules of the ${tradeName(trade)} are no longer held up`,
    body: 'They run while it is open.',
  },
});

/**
 * Runs the protections that were approved with an entry: its exit rules, and keeping its stop in place.
 * Their terms are read from the signed request, so editing the database cannot add one.
 */
export function createCaretaker(needs: Needs) {
  const { clock, log, trades, requests, authorities, planner, submit, waiting, inbox } = needs;
  const conditions = createConditions(needs);
  const entries = new LRUCache<string, TradeRequest>({ max: 2000 });
  /** By trade and duty, since one duty's failure says nothing of another's. */
  const failedAt = new LRUCache<string, EpochMs>({ max: 2000 });

  function signedEntryOf({ id, requestId }: Trade): TradeRequest | undefined {
    if (requestId === null || entries.has(id)) return entries.get(id);
    const request = requests.get(requestId);
    if (authorities.allows(request) && request.legs.some(({ tradeId }) => tradeId === id)) entries.set(id, request);
    return entries.get(id);
  }

  function lastApprovedStop(trade: Trade): Price | null {
    for (const { leg, status, requestId } of requests.legsOfTrade(trade.id)) {
      if (status !== 'done' || !('stopLoss' in leg.instruction) || leg.instruction.stopLoss === leg.prior?.stopLoss)
        continue;
      return authorities.allows(requests.get(requestId)) ? leg.instruction.stopLoss : null;
    }
    return null;
  }

  /** True when it was carried out. The trader hears when a duty starts to fail, and it is then tried again quietly. */
  async function protect(trade: Trade, entry: TradeRequest, duty: Duty, value: number): Promise<boolean> {
    const name = `${trade.id}:${duty}`;
    if (clock.now() - (failedAt.get(name) ?? Number.NEGATIVE_INFINITY) < RETRY_AFTER_MS) return false;
    const wish: ChangeWish =
      duty === 'part'
        ? { action: 'partial_close', trade_id: trade.id, volume: value }
        : { action: 'modify', trade_id: trade.id, stop_loss: value };
    const { severity, why } = DUTIES[duty];
    const { id } = await submit({
      actor: SYSTEM,
      intent: planner.change(wish, { ofSession: false, alone: true }),
      reasoning: why(value),
      grant: () => ({ kind: 'protection', by: entry.authority?.by ?? SYSTEM, riskShown: null }),
    });
    const { status, reasons } = await waiting.answered(id);
    if (status === 'done') {
      failedAt.delete(name);
      return true;
    }
    // The stop may have been put there, or tighter, in the meantime.
    if (reasons.some(({ code }) => code === 'nothing_to_do' || code === 'no_longer_tighter')) return false;
    if (!failedAt.has(name) && trades.get(trade.id).status === 'open') {
      const body = `${why(value)} That did not work: ${reasons.map(({ message }) => message).join(' ')} Check the position now.`;
      inbox.post({ category: 'risk', severity, title: `A protection failed: ${tradeName(trade)}`, body });
    }
    failedAt.set(name, clock.now());
    return false;
  }

  async function restoreStop(trade: Trade, entry: TradeRequest): Promise<void> {
    const stop = lastApprovedStop(trade);
    if (stop === null || !(await protect(trade, entry, 'restore', stop))) return;
    const title = `Stop-loss restored: ${tradeName(trade)}`;
    inbox.post({ category: 'risk', severity: 'warning', title, body: DUTIES.restore.why(stop) });
  }

  async function lookAfter(venue: Venue, trade: Trade): Promise<void> {
    const entry = signedEntryOf(trade);
    const record = entry?.legs.find(({ tradeId }) => tradeId === trade.id);
    const order = record?.leg.instruction;
    if (!entry || !record || order?.kind !== 'open') return;
    const offline = venue.offlineReason();
    if (trade.stopLoss === null) return offline === null ? restoreStop(trade, entry) : undefined;
    failedAt.delete(`${trade.id}:restore`);
    const rules = record.leg.exitRules;
    if (!rules || order.stopLoss === null) return;
    if (offline !== null) throw new AppError('unavailable', offline);

    const [spec, quote] = await Promise.all([venue.feed.contract(trade.symbol), venue.feed.quote(trade.symbol)]);
    const { side, entryPrice, stopLoss: stop, volume } = trade;
    const managed = {
      side,
      entry: entryPrice,
      firstStop: order.stopLoss,
      firstVolume: record.filledVolume ?? order.volume,
      stop,
      volume,
    };
    const legs = () => requests.legsOfTrade(trade.id);
    const next = stopCalledFor(rules, managed, spec, quote);
    const isAtNext = ({ sent, status }: LegRecord) =>
      status === 'done' && sent?.kind === 'modify' && sent.stopLoss === next;
    if (next !== null && !legs().some(isAtNext)) await protect(trade, entry, 'move', next);

    const part = partialCalledFor(rules, managed, spec, quote);
    const mayHaveClosed = ({ sent, status, filledVolume }: LegRecord) =>
      sent?.kind === 'close' &&
      (filledVolume !== null || status === 'sending' || status === 'unknown' || status === 'done');
    if (part !== null && !legs().some(mayHaveClosed)) await protect(trade, entry, 'part', part);
  }

  return async (venue: Venue): Promise<void> => {
    const held: Condition[] = [];
    for (const trade of trades.activeIn(venue.key).filter(({ status, confirmed }) => status === 'open' && confirmed)) {
      await lookAfter(venue, trade).catch((err: unknown) => {
        if (!(err instanceof AppError && err.code === 'unavailable'))
          log.error({ err, trade: trade.id }, 'A protection could not run');
        held.push(stalled(trade, messageOf(err), venue.offlineReason() === null ? SETTLE_MS : OFFLINE_PATIENCE_MS));
      });
    }
    conditions.follow({ key: `rules:${venue.key}`, name: venueName(venue), severity: 'warning' }, held, true);
  };
}
