import { LRUCache } from 'lru-cache';
import { affects, blackoutsNear, type NewsSource, nameOfEvent } from '#engine/risk/blackout';
import { SYSTEM } from '#shared/actor';
import { MINUTE_MS, toIso } from '#shared/units';
import type { Uses } from '../../platform/events/foundation';
import type { Inbox } from '../../platform/inbox/inbox';
import { tradeName } from '../orders/ledger/news';
import type { Trade } from '../orders/ledger/tables';
import type { Trading } from '../orders/orders';
import type { Assessment } from '../risk/rulebook';

const NOTICE_MS = 15 * MINUTE_MS;
const MOST_LISTED = 10;

interface Needs extends Uses<'changes'> {
  trading: Pick<Trading, 'trades'>;
  calendar: NewsSource;
  inbox: Inbox;
}

function hazardOf(trade: Trade): string[] {
  if (trade.status === 'pending') {
    const whose = trade.requestId === null ? ' It was placed elsewhere, so only flattening would cancel it.' : '';
    return [`${tradeName(trade)} could fill.${whose}`];
  }
  return (trade.stopLoss ?? trade.takeProfit) === null ? [] : [`${tradeName(trade)} could hit its stop or target.`];
}

/** Warns, once for each blackout, of what the broker could do inside it with no order from us. */
export function createNewsNotices({ changes, trading, calendar, inbox }: Needs) {
  const told = new LRUCache<string, true>({ max: 500 });

  return async ({ venue, own: { sets, snapshot } }: Assessment): Promise<void> => {
    if (venue.mode !== 'live') return;
    for (const { event, from, to } of blackoutsNear(sets, calendar, snapshot.time, NOTICE_MS)) {
      const key = `${venue.key}:${event.currency}:${event.time}`;
      if (told.has(key)) continue;
      const hazards: string[] = [];
      for (const trade of trading.trades.activeIn(venue.key)) {
        // A symbol whose currencies cannot be read may be affected.
        const contract = await venue.feed.contract(trade.symbol).catch(() => null);
        if (!contract || affects(event, contract)) hazards.push(...hazardOf(trade));
      }
      if (hazards.length === 0) continue;
      told.set(key, true);
      const more = hazards.length > MOST_LISTED ? [`And ${hazards.length - MOST_LISTED} more.`] : [];
      const window = `${nameOfEvent(event)}. A fill between ${toIso(from)} and ${toIso(to)} may breach your firm’s rules.`;
      changes.commit(() => {
        changes.record(SYSTEM, 'risk.warning', venue.account.id, { mode: venue.mode, rule: 'news_blackout' });
        inbox.post({
          category: 'risk',
          severity: 'warning',
          title: `${venue.account.name}: trades are exposed to a news blackout`,
          body: [window, ...hazards.slice(0, MOST_LISTED), ...more].join('\n'),
        });
      });
    }
  };
}
