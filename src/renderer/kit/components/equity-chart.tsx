import { Box, useComputedColorScheme } from '@mantine/core';
import { AreaSeries, BaselineSeries, createChart, type UTCTimestamp } from 'lightweight-charts';
import { useEffect, useRef } from 'react';
import { formatAmount } from '#shared/money';
import type { CurvePointView } from '#shared/performance';
import { formatNumber } from '../format/figures';
import { wallTime } from '../format/times';
import { chartLayout } from '../theme/chart-layout';
import { PALETTE } from '../theme/theme';

interface Props {
  points: CurvePointView[];
  currency: string;
  label?: string;
  height?: number;
  /** From this time on, the curve is drawn in another colour. */
  heldOutFrom?: string | undefined;
  /** Spaces the points by their times. A backtest keeps more of them while it gains, which would shrink its losses. */
  byTime?: boolean;
}

/** The chart wants rising whole seconds, and several trades can close in one. */
export function risingSeconds(points: readonly (readonly [string, ...unknown[]])[]): UTCTimestamp[] {
  let previous = Number.NEGATIVE_INFINITY;
  return points.map(([iso]) => {
    previous = Math.max(previous + 1, Math.floor(wallTime(Date.parse(iso)) / 1000));
    return previous as UTCTimestamp;
  });
}

function rowsOf(points: CurvePointView[]) {
  const times = risingSeconds(points);
  return points.map(([iso, value, drawdown], index) => ({ time: times[index] as UTCTimestamp, iso, value, drawdown }));
}

const BLANKS = 10_000;

/** The chart gives each time the same width, so many evenly spaced blanks put the points in proportion. */
function blanksAcross(rows: { time: UTCTimestamp }[]) {
  const [first, last] = [rows[0]?.time ?? 0, rows.at(-1)?.time ?? 0];
  const step = Math.max(1, Math.ceil((last - first) / BLANKS));
  const length = Math.floor((last - first) / step);
  return Array.from({ length }, (_, index) => ({ time: (first + index * step) as UTCTimestamp }));
}

export const curveOptions = (colours: (typeof PALETTE)[keyof typeof PALETTE]) => ({
  autoSize: true,
  layout: { ...chartLayout(colours), panes: { separatorColor: colours.line, enableResize: false } },
  localization: { locale: 'en-GB', priceFormatter: formatNumber },
  grid: { vertLines: { visible: false }, horzLines: { color: colours.line } },
  timeScale: {
    borderVisible: false,
    timeVisible: true,
    rightOffsetPixels: 70,
    lockVisibleTimeRangeOnResize: true,
    minBarSpacing: 0.01,
  },
  rightPriceScale: { borderVisible: false, entireTextOnly: true },
  handleScroll: false,
  handleScale: false,
});

/** A balance or equity curve, with its drawdown in a pane beneath. */
export function EquityChart({ points, currency, label = 'Equity', height = 280, heldOutFrom, byTime }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const colours = PALETTE[useComputedColorScheme('dark')];

  useEffect(() => {
    const chart = createChart(box.current as HTMLElement, curveOptions(colours));
    const rows = rowsOf(points);
    const amber = { lineColor: colours.warn, topColor: `${colours.warn}40`, bottomColor: `${colours.warn}00` };
    const common = { lineWidth: 2, priceLineVisible: false } as const;
    chart
      .addSeries(AreaSeries, {
        ...common,
        title: label,
        lineColor: colours.accent,
        topColor: `${colours.accent}40`,
        bottomColor: `${colours.accent}00`,
      })
      .setData(rows.map(({ time, iso, value }) => ({ time, value, ...(heldOutFrom && iso >= heldOutFrom && amber) })));
    chart
      .addSeries(
        BaselineSeries,
        { ...common, lineWidth: 1, title: 'Drawdown', topLineColor: colours.down, bottomLineColor: colours.down },
        1,
      )
      .setData(rows.map(({ time, drawdown }) => ({ time, value: 0 - drawdown })));
    if (byTime) chart.addSeries(AreaSeries, common).setData(blanksAcross(rows));
    chart.panes()[0]?.setStretchFactor(3);
    chart.panes()[1]?.setStretchFactor(1);
    chart.timeScale().fitContent();
    return () => chart.remove();
  }, [points, colours, label, heldOutFrom, byTime]);

  const amount = (point?: CurvePointView) => formatAmount(point?.[1] ?? 0, currency);
  const description = `${label} from ${amount(points[0])} to ${amount(points.at(-1))}, and its drawdown`;
  return <Box ref={box} h={height} role="img" aria-label={description} />;
}
