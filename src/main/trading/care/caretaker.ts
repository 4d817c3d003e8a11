import { LRUCache } from 'lru-cache';
import { partialCalledFor, stopCalledFor } from '../../../engine/exit-rules';
import { SYSTEM } from '../../../shared/actor';
import { AppError } from '../../../shared/errors';
import { type EpochMs, type Price, SECOND_MS } from '../../../shared/units';
import type { Venue } from '../../accounts/venues';
import type { Uses } from '../../events/foundation';
import type { Inbox } from '../../messages/inbox';
import { tradeName } from '../ledger/news';
import type { Trade } from '../ledger/tables';
import type { TradeStore } from '../ledger/trade-store';
import type { Authorities } from '../path/authority';
import type { ChangeWish } from '../path/draft-change';
import type { Submit } from '../path/intake';
import type { Planner } from '../path/planner';
import type { Waiting } from '../path/waiting';
import type { RequestStore } from '../requests/store';
import type { TradeRequest } from '../requests/tables';

const RETRY_AFTER_MS = 30 * SECOND_MS;
const MOST_REQUESTS_READ = 200;

interface Needs extends Uses<'clock' | 'log'> {
  trades: TradeStore;
  requests: RequestStore;
  authorities: Authorities;
  planner: Planner;
  submit: Submit;
  waiting: Waiting;
  inbox: Inbox;
}

/**
 * Runs the protections that were approved with an entry: its exit rules, and keeping its stop in place.
 * Their terms are read from the signed request, so editing the database cannot add one.
 */
export function createCaretaker({ clock, log, trades, requests, authorities, planner, submit, waiting, inbox }: Needs) {
  const entries = new LRUCache<string, TradeRequest>({ max: 2000 });
  const failedAt = new LRUCache<string, EpochMs>({ max: 2000 });

  function signedEntryOf({ id, requestId }: Trade): TradeRequest | undefined {
    if (requestId === null || entries.has(id)) return entries.get(id);
    const request = requests.get(requestId);
    if (authorities.allows(request) && request.legs.some(({ tradeId }) => tradeId === id)) entries.set(id, request);
    return entries.get(id);
  }

  const legsFor = (trade: Trade) =>
    requests
      .page({ trade_id: trade.id, limit: MOST_REQUESTS_READ })
      .flatMap((request) =>
        request.legs.filter(({ tradeId }) => tradeId === trade.id).map((leg) => ({ ...leg, request })),
      );

  function lastApprovedStop(trade: Trade): Price | null {
    for (const { leg, status, request } of legsFor(trade)) {
      if (status !== 'done' || !('stopLoss' in leg.instruction) || leg.instruction.stopLoss === leg.prior?.stopLoss)
        continue;
      return authorities.allows(request) ? leg.instruction.stopLoss : null;
    }
    return null;
  }

  /** True when it was carried out. The trader hears of the first failure, and it is then tried again quietly. */
  async function protect(
    trade: Trade,
    entry: TradeRequest,
    wish: Omit<ChangeWish, 'trade_id'>,
    reasoning: string,
  ): Promise<boolean> {
    const { id } = await submit({
      actor: SYSTEM,
      intent: planner.change({ ...wish, trade_id: trade.id }, { ofSession: false, alone: true }),
      reasoning,
      grant: () => ({ kind: 'protection', by: entry.authority?.by ?? SYSTEM, riskShown: null }),
    });
    const { status, reasons } = await waiting.outcome(id, 0);
    if (status === 'done') return true;
    if (!failedAt.has(trade.id) && trades.get(trade.id).status === 'open') {
      const body = `${reasoning} That did not work: ${reasons.map(({ message }) => message).join(' ')} Check the position now.`;
      inbox.post({ category: 'risk', severity: 'critical', title: `A protection failed: ${tradeName(trade)}`, body });
    }
    failedAt.set(trade.id, clock.now());
    return false;
  }

  async function restoreStop(trade: Trade, entry: TradeRequest): Promise<void> {
    const stop = lastApprovedStop(trade);
    if (stop === null) return;
    const found = `The position had no stop-loss at the broker, and ${stop} was approved.`;
    if (await protect(trade, entry, { action: 'modify', stop_loss: stop }, found)) {
      inbox.post({
        category: 'risk',
        severity: 'warning',
        title: `Stop-loss restored: ${tradeName(trade)}`,
        body: found,
      });
    }
  }

  async function lookAfter(venue: Venue, trade: Trade): Promise<void> {
    const entry = signedEntryOf(trade);
    const record = entry?.legs.find(({ tradeId }) => tradeId === trade.id);
    const order = record?.leg.instruction;
    if (!entry || !record || order?.kind !== 'open') return;
    if (trade.stopLoss === null) return restoreStop(trade, entry);
    const rules = record.leg.exitRules;
    if (!rules || order.stopLoss === null) return;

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
    const stop_loss = stopCalledFor(rules, managed, spec, quote);
    if (
      stop_loss !== null &&
      !legsFor(trade).some(
        ({ sent, status }) => status === 'done' && sent?.kind === 'modify' && sent.stopLoss === stop_loss,
      )
    ) {
      await protect(trade, entry, { action: 'modify', stop_loss }, 'An exit rule of the entry moves the stop.');
    }
    const part = partialCalledFor(rules, managed, spec, quote);
    // A lagging broker still lists the whole volume for a while after a close.
    if (part !== null && !legsFor(trade).some(({ sent, status }) => sent?.kind === 'close' && status !== 'failed')) {
      await protect(
        trade,
        entry,
        { action: 'partial_close', volume: part },
        'An exit rule of the entry takes part of the profit.',
      );
    }
  }

  return async (venue: Venue): Promise<void> => {
    for (const trade of trades.activeIn(venue.key)) {
      const resting = clock.now() - (failedAt.get(trade.id) ?? Number.NEGATIVE_INFINITY) < RETRY_AFTER_MS;
      if (trade.status !== 'open' || !trade.confirmed || resting || venue.offlineReason() !== null) continue;
      await lookAfter(venue, trade).catch((err: unknown) => {
        if (!(err instanceof AppError && err.code === 'unavailable'))
          log.error({ err, trade: trade.id }, 'A protection could not run');
      });
    }
  };
}
