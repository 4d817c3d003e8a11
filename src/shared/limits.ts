import { z } from 'zod';

const percent = z.number().positive().max(100).nullable();
const count = z.int().min(0).max(10_000).nullable();
const amount = z.number().positive().max(1e12).nullable();
const lots = z.number().positive().max(1e6).nullable();
const minutes = z.int().min(0).max(10_080);
const names = z.array(z.string().trim().min(1).max(40)).max(500).nullable();

export const DAILY_LOSS_BASES = ['opening_balance', 'initial_capital', 'higher_of_balance_and_equity'] as const;
export const BLACKOUT_IMPACTS = ['low', 'medium', 'high'] as const;

/** Null switches a limit off. */
export const limitsSchema = z.strictObject({
  require_stop_loss: z.boolean(),
  max_risk_per_trade_percent: percent.describe('Of equity, with commission'),
  max_lots: lots.describe('Per order'),
  min_reward_to_risk: z.number().positive().max(100).nullable(),
  max_spread_points: z.number().min(0).max(1e6).nullable(),
  allowed_symbols: names,

  max_daily_loss_percent: percent.describe('Of daily_loss_basis'),
  daily_loss_basis: z.enum(DAILY_LOSS_BASES),
  max_weekly_loss_percent: percent,
  max_overall_loss_percent: percent.describe('Of initial capital'),
  overall_loss_trails: z.boolean().describe('Follows the highest opening balance'),
  max_loss_streak: z.int().min(1).max(1000).nullable(),
  loss_streak_cooldown_minutes: minutes,

  daily_profit_target_percent: percent.describe('Reaching it ends the day’s entries'),
  weekly_profit_target_percent: percent,
  profit_floor_trigger_percent: percent.describe('The day’s profit that arms the floor'),
  profit_floor_percent: percent.describe('The day’s profit to keep'),
  profit_floor_trail_percent: percent.describe('The share of peak profit that may be given back'),

  max_trades_per_day: count,
  max_open_positions: count.describe('Pending orders count'),
  max_open_per_symbol: count,
  max_lots_per_symbol: lots,
  max_currency_exposure_percent: z.number().positive().max(1e6).nullable().describe('Value held one way, of equity'),
  count_foreign_trades: z.boolean(),

  news_blackout_impact: z.enum(BLACKOUT_IMPACTS).nullable().describe('This impact and above'),
  news_minutes_before: minutes,
  news_minutes_after: minutes,
  news_currencies: names.describe('Codes such as USD; null for all'),

  day_start_time: z
    .string()
    .regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'expected a time such as 00:00 or 17:00')
    .nullable(),
  day_start_zone: z.string().trim().min(1).max(60).nullable().describe('An IANA zone, or an offset such as UTC+3'),

  initial_capital: amount,
  start_date: z
    .string()
    .refine((text) => z.iso.date().safeParse(text).success, 'expected a date such as 2025-03-01')
    .nullable(),
  highest_opening_balance: amount.describe('From before the broker’s history begins'),
  challenge_target_percent: percent,
  challenge_min_trading_days: count,
  challenge_max_best_day_percent: percent,
});

export type Limits = z.infer<typeof limitsSchema>;
export type LimitName = keyof Limits;

export const LIMIT_NAMES = limitsSchema.keyof().options;

/** They describe one account, so the global limits cannot hold them. */
export const ACCOUNT_FACTS = [
  'initial_capital',
  'start_date',
  'highest_opening_balance',
  'challenge_target_percent',
  'challenge_min_trading_days',
  'challenge_max_best_day_percent',
] as const satisfies LimitName[];

export const NO_LIMITS: Limits = {
  require_stop_loss: false,
  max_risk_per_trade_percent: null,
  max_lots: null,
  min_reward_to_risk: null,
  max_spread_points: null,
  allowed_symbols: null,
  max_daily_loss_percent: null,
  daily_loss_basis: 'opening_balance',
  max_weekly_loss_percent: null,
  max_overall_loss_percent: null,
  overall_loss_trails: false,
  max_loss_streak: null,
  loss_streak_cooldown_minutes: 60,
  daily_profit_target_percent: null,
  weekly_profit_target_percent: null,
  profit_floor_trigger_percent: null,
  profit_floor_percent: null,
  profit_floor_trail_percent: null,
  max_trades_per_day: null,
  max_open_positions: null,
  max_open_per_symbol: null,
  max_lots_per_symbol: null,
  max_currency_exposure_percent: null,
  count_foreign_trades: true,
  news_blackout_impact: null,
  news_minutes_before: 2,
  news_minutes_after: 2,
  news_currencies: null,
  day_start_time: null,
  day_start_zone: null,
  initial_capital: null,
  start_date: null,
  highest_opening_balance: null,
  challenge_target_percent: null,
  challenge_min_trading_days: null,
  challenge_max_best_day_percent: null,
};

export const DEFAULT_GLOBAL_LIMITS: Limits = {
  ...NO_LIMITS,
  require_stop_loss: true,
  max_risk_per_trade_percent: 1,
  max_daily_loss_percent: 3,
  max_open_positions: 5,
};

export const LIMIT_LABELS: Record<LimitName, string> = {
  require_stop_loss: 'Stop-loss required',
  max_risk_per_trade_percent: 'Risk per trade (%)',
  max_lots: 'Lots per order',
  min_reward_to_risk: 'Least reward to risk',
  max_spread_points: 'Widest spread (points)',
  allowed_symbols: 'Allowed symbols',
  max_daily_loss_percent: 'Daily loss (%)',
  daily_loss_basis: 'Daily loss is a share of',
  max_weekly_loss_percent: 'Weekly loss (%)',
  max_overall_loss_percent: 'Overall loss (%)',
  overall_loss_trails: 'Overall floor trails',
  max_loss_streak: 'Losses in a row',
  loss_streak_cooldown_minutes: 'Cool-down (minutes)',
  daily_profit_target_percent: 'Daily profit target (%)',
  weekly_profit_target_percent: 'Weekly profit target (%)',
  profit_floor_trigger_percent: 'Profit floor arms at (%)',
  profit_floor_percent: 'Profit to keep (%)',
  profit_floor_trail_percent: 'Give back from the peak (%)',
  max_trades_per_day: 'Trades per day',
  max_open_positions: 'Open positions',
  max_open_per_symbol: 'Open positions per symbol',
  max_lots_per_symbol: 'Lots per symbol',
  max_currency_exposure_percent: 'Exposure per currency (%)',
  count_foreign_trades: 'Count trades made elsewhere',
  news_blackout_impact: 'News blackout',
  news_minutes_before: 'Minutes before news',
  news_minutes_after: 'Minutes after news',
  news_currencies: 'News currencies',
  day_start_time: 'Day starts at',
  day_start_zone: 'Time zone',
  initial_capital: 'Initial capital',
  start_date: 'Start date',
  highest_opening_balance: 'Highest opening balance so far',
  challenge_target_percent: 'Challenge target (%)',
  challenge_min_trading_days: 'Least trading days',
  challenge_max_best_day_percent: 'Best day’s share of profit (%)',
};

export const pickLimits = (limits: Limits, picked: readonly LimitName[]): Partial<Limits> =>
  Object.fromEntries(picked.map((name) => [name, limits[name]]));

export function spellLimit(name: LimitName, value: Limits[LimitName]): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return value.join(', ') || 'none';
  if (value !== null) return name === 'daily_loss_basis' ? String(value).replaceAll('_', ' ') : String(value);
  if (name === 'allowed_symbols' || name === 'news_currencies') return 'all';
  return name.startsWith('day_start') || ACCOUNT_FACTS.some((fact) => fact === name) ? 'not set' : 'off';
}
