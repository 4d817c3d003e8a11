import { create } from 'zustand';
import type { RequestView } from '#shared/catalogue/execution';
import type { RequestRow, TradeView } from '#shared/catalogue/trades';
import type { ExitRules } from '#shared/exit-rules';
import type { Mode, OrderType, Side } from '#shared/trading';
import { call, showError } from '../../kit/api/client';

/** What a form starts with. Without `replaces` it is the trader's own idea. */
interface Prefill {
  volume?: number;
  price?: number | null;
  stop_loss?: number | null;
  take_profit?: number | null;
  replaces?: string;
  /** What the trader had typed for the agent on the card. */
  note?: string | undefined;
}

export interface OrderDraft extends Prefill {
  account_id: string;
  mode?: Mode;
  symbol?: string;
  side?: Side;
  order_type?: OrderType;
  exit_rules?: ExitRules | null;
  expires_at?: string | null;
}

export interface ChangeDraft extends Prefill {
  trade: TradeView;
  action: 'modify' | 'close' | 'cancel';
}

export const useTickets = create<{ order: OrderDraft | null; change: ChangeDraft | null }>(() => ({
  order: null,
  change: null,
}));

export const openOrderTicket = (order: OrderDraft): void => useTickets.setState({ order });
export const openChangeTicket = (change: ChangeDraft): void => useTickets.setState({ change });
export const closeTickets = (): void => useTickets.setState({ order: null, change: null });

export function canEdit({ action, status, reasons, replaced_by }: RequestRow): boolean {
  const open =
    status === 'awaiting_approval' || status === 'expired' || reasons.some(({ code }) => code === 'price_moved');
  return open && replaced_by === null && ['open', 'modify', 'partial_close'].includes(action);
}

/**
 * Opens an agent's proposal in the trader's own ticket. A change starts from the trade as the broker has it now: a
 * level that the proposal left alone, or that has moved since, stays where it is.
 */
export async function editProposal(
  { request_id: replaces, mode, legs: [leg] }: RequestView,
  note?: string,
): Promise<void> {
  if (!leg) return;
  const { kind: action, trade_id, before, volume } = leg;
  if (action === 'open' || !trade_id || !before) {
    const { account_id, symbol, side, order_type, price, stop_loss, take_profit, exit_rules, expires_at } = leg;
    const terms = { symbol, side, order_type, volume, price, stop_loss, take_profit, exit_rules, expires_at };
    return openOrderTicket({ account_id, mode, ...terms, replaces, note });
  }
  const trade = (await call('get_trade', { trade_id }).catch(showError))?.trade;
  if (!trade) return;
  const present = { price: trade.entry_price, stop_loss: trade.stop_loss, take_profit: trade.take_profit };
  const level = (field: keyof typeof present) => (present[field] === before[field] ? leg[field] : present[field]);
  const levels = { price: level('price'), stop_loss: level('stop_loss'), take_profit: level('take_profit') };
  openChangeTicket({ trade, action, volume: Math.min(volume, trade.volume), ...levels, replaces, note });
}
