import { z } from 'zod';

const figure = z.number().nullable();

/** The low and high ends of a 95% confidence interval. */
export const intervalSchema = z.array(z.number()).nullable();

const streak = z.object({ count: z.number(), amount: z.number() });
const drawdown = z.object({
  absolute: z.number(),
  maximal: z.number(),
  maximal_percent: figure,
  relative_percent: figure,
});

/** The figures of a list of closed trades, live or backtested. One that the trades do not define is null. */
export const performanceSchema = z.object({
  trades: z.number(),
  wins: z.number(),
  losses: z.number(),
  small_sample: z.boolean(),
  net_pnl: z.number(),
  return_percent: figure,
  gross_profit: z.number(),
  gross_loss: z.number(),
  profit_factor: figure,
  win_rate_percent: figure,
  win_rate_interval: intervalSchema,
  expectancy: figure,
  expectancy_interval: intervalSchema,
  average_r: figure,
  average_win: figure,
  average_loss: figure,
  largest_win: z.number(),
  largest_loss: z.number(),
  average_hold_minutes: figure,
  longest_win_streak: streak,
  longest_loss_streak: streak,
  balance_drawdown: drawdown,
  equity_drawdown: drawdown.nullable(),
  recovery_factor: figure,
  sharpe: figure,
  sortino: figure,
});

export type PerformanceView = z.infer<typeof performanceSchema>;

export const groupSchema = z.object({
  key: z.string(),
  trades: z.number(),
  net_pnl: z.number(),
  win_rate_percent: z.number(),
  win_rate_interval: intervalSchema,
  small_sample: z.boolean(),
});

export type GroupView = z.infer<typeof groupSchema>;

/** Time, value and drawdown. */
export const curvePointSchema = z.tuple([z.string(), z.number(), z.number()]);

export type CurvePointView = z.infer<typeof curvePointSchema>;
