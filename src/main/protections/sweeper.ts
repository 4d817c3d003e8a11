import type { Occasion } from '../../engine/risk/occasions';
import { SYSTEM } from '../../shared/actor';
import { type EpochMs, MINUTE_MS, SECOND_MS } from '../../shared/units';
import type { Venue } from '../accounts/venues';
import type { Uses } from '../events/foundation';
import type { Inbox } from '../messages/inbox';
import type { Trade } from '../trading/ledger/tables';
import type { Trading } from '../trading/trading';
import type { Agreement } from './agreements';

const FIRST_PAUSE_MS = 5 * SECOND_MS;
const LONGEST_PAUSE_MS = 5 * MINUTE_MS;

interface Needs extends Uses<'changes' | 'clock'> {
  trading: Pick<Trading, 'trades' | 'planner' | 'submit' | 'waiting'>;
  inbox: Inbox;
}

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Closes and cancels for a protection, through the order path. */
export function createSweeper({ changes, clock, trading, inbox }: Needs) {
  const setbacks = new Map<string, { count: number; retryAt: EpochMs }>();

  async function dueUnder(venue: Venue, { flattens, concerns, spares }: Occasion, among?: string[]): Promise<Trade[]> {
    const due: Trade[] = [];
    for (const trade of trading.trades.activeIn(venue.key).filter(({ id }) => among?.includes(id) ?? true)) {
      const contract = concerns && (await venue.feed.contract(trade.symbol));
      if (contract && !concerns(contract)) continue;
      const closes = flattens && !(contract && spares?.(contract));
      if (trade.status === 'pending' ? flattens || trade.requestId !== null : closes) due.push(trade);
    }
    return due;
  }

  async function end({ id, status }: Trade, { by }: Agreement, why: string) {
    const wish = { action: status === 'pending' ? 'cancel' : 'close', trade_id: id } as const;
    const request = await trading.submit({
      actor: SYSTEM,
      intent: trading.planner.change(wish, { ofSession: false, alone: true }),
      reasoning: `A protection that you confirmed. ${why}`,
      grant: () => ({ kind: 'protection', by, riskShown: null }),
    });
    const { status: outcome, reasons } = await trading.waiting.outcome(request.id, 0);
    return { id, action: wish.action, done: outcome === 'done', reasons };
  }

  return {
    /** The trades that an occasion finds as it begins. One that the trader opens afterwards is their own affair. */
    targetsOf: async (venue: Venue, occasion: Occasion) => (await dueUnder(venue, occasion)).map(({ id }) => id),

    /** Returns the targets that are left. The trader hears of the first failure, and it is then retried quietly. */
    async sweep(venue: Venue, agreement: Agreement, occasion: Occasion, targets: string[]): Promise<string[]> {
      const name = `${venue.key}:${occasion.key}`;
      const setback = setbacks.get(name);
      if (setback && clock.now() < setback.retryAt) return targets;
      const due = await dueUnder(venue, occasion, targets);
      const results = await Promise.all(due.map((trade) => end(trade, agreement, occasion.why)));
      const left = trading.trades.activeIn(venue.key).map(({ id }) => id);
      const failed = results.filter(({ id, done }) => !done && left.includes(id));

      const [closed = 0, cancelled = 0] = ['close', 'cancel'].map(
        (kind) => results.filter(({ action, done }) => done && action === kind).length,
      );
      const account = venue.account.name;
      changes.commit(() => {
        if (closed + cancelled > 0) {
          changes.record(SYSTEM, 'protections.acted', venue.account.id, { why: occasion.why, closed, cancelled });
          const body = `${occasion.why} ${counted(closed, 'position')} closed, ${counted(cancelled, 'pending order')} cancelled.`;
          inbox.post({ category: 'risk', severity: 'warning', title: `A protection acted on ${account}`, body });
        }
        if (failed.length > 0 && !setback) {
          const cause = failed[0]?.reasons.map(({ message }) => message).join(' ');
          const body = `${occasion.why} ${counted(failed.length, 'trade')} could not be ended. ${cause} The app keeps trying; check the terminal now.`;
          inbox.post({ category: 'risk', severity: 'critical', title: `A protection failed on ${account}`, body });
        }
      });

      const count = setback?.count ?? 0;
      if (failed.length === 0) setbacks.delete(name);
      else
        setbacks.set(name, {
          count: count + 1,
          retryAt: clock.now() + Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** count),
        });
      return failed.map(({ id }) => id);
    },
  };
}
