import { create } from 'zustand';
import type { RequestView } from '../../shared/catalogue/execution';
import type { RequestRow, TradeView } from '../../shared/catalogue/trades';
import type { ExitRules } from '../../shared/exit-rules';
import type { Mode, OrderType, Side } from '../../shared/trading';
import { call, showError } from '../api/client';

/** What a form starts with. Without `replaces` it is the trader's own idea. */
interface Prefill {
  volume?: number;
  price?: number | null;
  stop_loss?: number | null;
  take_profit?: number | null;
  replaces?: string;
}

export interface OrderDraft extends Prefill {
  account_id: string;
  mode?: Mode;
  symbol?: string;
  side?: Side;
  order_type?: OrderType;
  exit_rules?: ExitRules | null;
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

/** Opens an agent's proposal in the trader's own ticket. */
export function editProposal({ request_id: replaces, mode, legs: [leg] }: RequestView): void {
  if (!leg) return;
  const { account_id, symbol, side, order_type, volume, price, stop_loss, take_profit } = leg;
  const prefill = { volume, price, stop_loss, take_profit, replaces };
  if (leg.kind === 'open' || !leg.trade_id)
    openOrderTicket({ account_id, mode, symbol, side, order_type, exit_rules: leg.exit_rules, ...prefill });
  else {
    const action = leg.kind;
    call('get_trade', { trade_id: leg.trade_id }).then(
      ({ trade }) => openChangeTicket({ trade, action, ...prefill }),
      showError,
    );
  }
}
