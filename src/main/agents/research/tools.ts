import Papa from 'papaparse';
import { z } from 'zod';
import { at, type Bars, rowsOf, sliceBars, toCandles } from '#engine/bars';
import { resolveIndicator, roundValue } from '#engine/indicators/registry';
import { AppError } from '#shared/errors';
import { sum } from '#shared/money';
import { toIso } from '#shared/units';
import { type Material, STUDIED_TIMEFRAMES } from './material';

export const MAX_ROWS = 150;
const EVENT_COLUMNS = ['currency', 'impact', 'title', 'forecast', 'previous', 'actual'] as const;
const USUAL_ROWS = 30;

/** Flat and nullable, with no records or ranges, since that is what every provider's structured output accepts. */
export const toolRequest = z.object({
  tool: z.enum(['candles', 'indicator', 'range_by_hour', 'calendar']),
  timeframe: z.enum(STUDIED_TIMEFRAMES).nullable(),
  count: z.number().nullable(),
  indicator: z.string().nullable(),
  params: z.array(z.object({ name: z.string(), value: z.number() })).nullable(),
});
export type ToolRequest = z.infer<typeof toolRequest>;

const table = (columns: string[], rows: unknown[][]) => `${Papa.unparse([columns, ...rows], { newline: '\n' })}\n`;

export const candleTable = (bars: Bars): string =>
  table(['time', 'open', 'high', 'low', 'close', 'volume'], toCandles(bars));

function barsOn({ series }: Material, timeframe: ToolRequest['timeframe']): Bars {
  const bars = timeframe && series.get(timeframe);
  if (bars) return bars;
  throw new AppError('invalid_input', `timeframe must be one of ${[...series.keys()].join(', ')}.`);
}

const rowsWanted = ({ count }: ToolRequest) => Math.min(MAX_ROWS, Math.max(1, Math.round(count ?? USUAL_ROWS)));

const TOOLS: Record<ToolRequest['tool'], (material: Material, request: ToolRequest) => string> = {
  candles: (material, request) => candleTable(sliceBars(barsOn(material, request.timeframe), -rowsWanted(request))),

  indicator(material, request) {
    const bars = barsOn(material, request.timeframe);
    const params = Object.fromEntries((request.params ?? []).map(({ name, value }) => [name, value]));
    const indicator = resolveIndicator({ name: request.indicator ?? '', params });
    const columns = Object.values(indicator.compute(bars, material.zone));
    const rows = [...bars.time.entries()]
      .slice(-rowsWanted(request))
      .map(([index, time]) => [
        toIso(time),
        ...columns.map((column) => roundValue(indicator, at(column, index), material.digits)),
      ]);
    return table(['time', ...indicator.outputs], rows);
  },

  range_by_hour(material) {
    const byHour = Map.groupBy(rowsOf(barsOn(material, 'H1')), ({ time }) => new Date(time).getUTCHours());
    const rows = [...byHour]
      .sort(([a], [b]) => a - b)
      .map(([hour, bars]) => [
        hour,
        bars.length,
        (sum(bars, ({ high, low }) => high - low) / bars.length).toFixed(material.digits),
        Math.round(sum(bars, ({ spread }) => spread) / bars.length),
      ]);
    return table(['hour_utc', 'bars', 'mean_range', 'mean_spread_points'], rows);
  },

  calendar: ({ events }) =>
    table(
      ['time', ...EVENT_COLUMNS],
      events.slice(-MAX_ROWS).map((event) => [toIso(event.time), ...EVENT_COLUMNS.map((column) => event[column])]),
    ),
};

export function describeRequest(request: ToolRequest): string {
  const { tool, timeframe, indicator, params } = request;
  if (tool === 'calendar') return 'Calendar';
  if (tool === 'range_by_hour') return 'Range by hour';
  const what =
    tool === 'candles' ? [tool] : [indicator, ...(params ?? []).map(({ name, value }) => `${name}=${value}`)];
  return `${[timeframe, ...what].join(' ').slice(0, 100)}, last ${rowsWanted(request)}`;
}

/** A bad request is answered with what was wrong, so that the model can ask again. */
export function runTool(material: Material, request: ToolRequest): string {
  try {
    return TOOLS[request.tool](material, request);
  } catch (error) {
    if (error instanceof AppError) return `Refused: ${error.message}\n`;
    throw error;
  }
}
