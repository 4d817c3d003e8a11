import { create } from 'zustand';
import type { LegView } from '#shared/catalogue/execution';
import type { TradeView } from '#shared/catalogue/trades';
import type { ExitRules } from '#shared/exit-rules';
import type { Mode } from '#shared/trading';

/** Without `proposalId`, a ticket holds the trader's own idea. */
interface Origin {
  proposalId?: string;
  /** What the trader had typed for the agent on the card. */
  note?: string | undefined;
}

type Levels = 'price' | 'stop_loss' | 'take_profit';

export type EntryDraft = Partial<Pick<LegView, 'side' | 'order_type' | 'volume' | 'limit_price' | Levels>>;

export interface OrderDraft extends Origin, EntryDraft, Partial<Pick<LegView, 'expires_at' | 'cancel_if_price'>> {
  account_id: string;
  mode?: Mode;
  symbol?: string;
  exit_rules?: ExitRules | null;
  alternatives?: EntryDraft[];
  /** The trades that end before it is sent. */
  after?: string[];
}

export interface ChangeDraft extends Origin, Partial<Pick<LegView, 'volume' | Levels>> {
  trade: TradeView;
  action: 'modify' | 'close' | 'cancel' | 'set_exits' | 'reverse';
  exit_rules?: ExitRules | null;
}

export interface BulkDraft {
  account_id: string;
  symbol?: string;
}

const NONE = {
  order: null as OrderDraft | null,
  change: null as ChangeDraft | null,
  bulk: null as BulkDraft | null,
};

export const useTickets = create(() => NONE);
export const useHasTicket = (): boolean => useTickets((tickets) => Object.values(tickets).some(Boolean));

export const openOrderTicket = (order: OrderDraft): void => useTickets.setState({ order });
export const openChangeTicket = (change: ChangeDraft): void => useTickets.setState({ change });
export const openBulkTicket = (bulk: BulkDraft): void => useTickets.setState({ bulk });
export const closeTickets = (): void => useTickets.setState(NONE);
