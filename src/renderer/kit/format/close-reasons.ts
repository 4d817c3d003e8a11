import type { DealReason } from '#shared/trading';

export const CLOSE_REASONS: Record<DealReason, string> = {
  order: 'Order',
  manual: 'By hand',
  stop_loss: 'Stop-loss',
  take_profit: 'Take-profit',
  stop_out: 'Stop-out',
  protection: 'Protection',
  other: 'Other',
};
