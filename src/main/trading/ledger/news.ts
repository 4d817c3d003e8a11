import { netOf } from '../../../engine/holdings';
import { formatMoney } from '../../../shared/money';
import type { DealReason } from '../../../shared/trading';
import { formatLots } from '../../../shared/units';
import type { NewMessage } from '../../messages/inbox';
import type { Trade } from './tables';

const CLOSED_BY: Record<DealReason, string | null> = {
  order: null,
  manual: 'Closed in the terminal',
  stop_loss: 'Stop-loss hit',
  take_profit: 'Take-profit hit',
  stop_out: 'Closed by the broker for lack of margin',
  other: 'Closed by the broker',
};

export const tradeName = (trade: Trade): string => `${trade.symbol} ${trade.side} of ${formatLots(trade.volume)} lots`;

/** What to tell the trader about a change that no request of ours reports. */
export function newsOf(before: Trade | undefined, trade: Trade, accountName: string): NewMessage | null {
  if (before?.status === trade.status) return null;
  const message = (title: string, detail = ''): NewMessage => ({
    category: 'trade',
    severity: trade.closeReason === 'stop_out' ? 'critical' : 'info',
    title: `${title}: ${tradeName(trade)}`,
    body: `${accountName}.${detail}`,
  });
  if (trade.status === 'closed') {
    const cause = trade.closeReason && CLOSED_BY[trade.closeReason];
    const result = formatMoney(netOf(trade), trade.currency);
    return cause
      ? message(cause, ` Closed at ${trade.exitPrice?.toFixed(trade.digits)}, for ${result} after costs.`)
      : null;
  }
  if (!before) return trade.requestId === null ? message('Opened outside Countersign') : null;
  return trade.status === 'open'
    ? message('Order filled', ` Filled at ${trade.entryPrice.toFixed(trade.digits)}.`)
    : null;
}
