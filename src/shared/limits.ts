import { z } from 'zod';

const percent = z.number().positive().max(100).nullable();

/** Null switches a limit off. */
export const limitsSchema = z.strictObject({
  require_stop_loss: z.boolean(),
  max_risk_per_trade_percent: percent.describe('Of equity, with commission'),
  max_daily_loss_percent: percent.describe('Of the balance at the start of the day'),
  max_open_positions: z.int().min(0).max(10_000).nullable().describe('Pending orders count'),
});

export type Limits = z.infer<typeof limitsSchema>;
export type LimitName = keyof Limits;

export const NO_LIMITS: Limits = {
  require_stop_loss: false,
  max_risk_per_trade_percent: null,
  max_daily_loss_percent: null,
  max_open_positions: null,
};

export const DEFAULT_GLOBAL_LIMITS: Limits = {
  require_stop_loss: true,
  max_risk_per_trade_percent: 1,
  max_daily_loss_percent: 3,
  max_open_positions: 5,
};

export const LIMIT_LABELS: Record<LimitName, string> = {
  require_stop_loss: 'Stop-loss required',
  max_risk_per_trade_percent: 'Risk per trade (%)',
  max_daily_loss_percent: 'Daily loss (%)',
  max_open_positions: 'Open positions',
};
