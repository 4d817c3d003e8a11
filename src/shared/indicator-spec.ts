import { z } from 'zod';

export const PRICE_SOURCES = ['close', 'open', 'high', 'low', 'median', 'typical', 'weighted'] as const;
export type PriceSource = (typeof PRICE_SOURCES)[number];

/** An indicator and its parameters. The engine's `resolveIndicator` checks the names and ranges. */
export const indicatorSpec = z.strictObject({
  name: z.string().trim().min(1).max(40).describe('Such as sma, ema, rsi, macd, atr, adx, bollinger, pivots, swings'),
  params: z.record(z.string(), z.number()).optional().describe('Such as {"period":50}; defaults if omitted'),
  source: z.enum(PRICE_SOURCES).optional(),
});
export type IndicatorSpec = z.infer<typeof indicatorSpec>;

export const INDICATOR_CATEGORIES = ['trend', 'momentum', 'volatility', 'volume', 'levels'] as const;
export type IndicatorCategory = (typeof INDICATOR_CATEGORIES)[number];

export const PLOT_STYLES = ['line', 'histogram', 'dots'] as const;
export type PlotStyle = (typeof PLOT_STYLES)[number];
