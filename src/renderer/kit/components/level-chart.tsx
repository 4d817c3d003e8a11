import { Box, useComputedColorScheme } from '@mantine/core';
import {
  type AutoscaleInfo,
  CandlestickSeries,
  createChart,
  type ISeriesApi,
  LineStyle,
  type UTCTimestamp,
} from 'lightweight-charts';
import { useEffect, useRef, useState } from 'react';
import type { Candle } from '#shared/catalogue/fields';
import { chartLayout } from '../theme/chart-layout';
import { PALETTE } from '../theme/theme';

export interface ChartLevel {
  title: string;
  price: number | null;
  tone: 'up' | 'down' | 'accent' | 'muted';
}

interface Props {
  candles: Candle[];
  levels: ChartLevel[];
  digits: number;
  height: number;
}

const toPoint = ([time, open, high, low, close]: Candle) => ({
  time: (Date.parse(time) / 1000) as UTCTimestamp,
  open,
  high,
  low,
  close,
});

/** A small, still chart of recent candles that always has room for a trade's levels. */
export function LevelChart({ candles, levels, digits, height }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const colours = PALETTE[useComputedColorScheme('dark')];
  const [drawn, setDrawn] = useState<{ series: ISeriesApi<'Candlestick'>; fit(): void }>();
  const levelsKey = JSON.stringify(levels);

  useEffect(() => {
    const chart = createChart(box.current as HTMLElement, {
      autoSize: true,
      layout: { ...chartLayout(colours), fontSize: 10 },
      // Only the levels are labelled: on so short an axis, other prices would run into their tags.
      localization: { locale: 'en-GB', tickmarksPriceFormatter: (prices: number[]) => prices.map(() => '') },
      grid: { vertLines: { visible: false }, horzLines: { visible: false } },
      timeScale: { visible: false, lockVisibleTimeRangeOnResize: true },
      rightPriceScale: { borderVisible: false, scaleMargins: { top: 0.1, bottom: 0.1 } },
      handleScroll: false,
      handleScale: false,
    });
    const shown = (JSON.parse(levelsKey) as ChartLevel[]).flatMap(({ price, ...level }) =>
      price === null ? [] : { price, ...level },
    );
    const prices = shown.map(({ price }) => price);
    const series = chart.addSeries(CandlestickSeries, {
      upColor: colours.up,
      downColor: colours.down,
      wickUpColor: colours.up,
      wickDownColor: colours.down,
      borderVisible: false,
      priceLineVisible: false,
      lastValueVisible: false,
      priceFormat: { type: 'price', precision: digits, minMove: 1 / 10 ** digits },
      autoscaleInfoProvider(ofCandles: () => AutoscaleInfo | null) {
        const range = ofCandles()?.priceRange;
        if (!range) return null;
        return {
          priceRange: { minValue: Math.min(range.minValue, ...prices), maxValue: Math.max(range.maxValue, ...prices) },
        };
      },
    });
    for (const { price, title, tone } of shown) {
      series.createPriceLine({ price, title, color: colours[tone], lineWidth: 1, lineStyle: LineStyle.Dashed });
    }
    setDrawn({
      series,
      fit: () => chart.timeScale().setVisibleLogicalRange({ from: 0, to: series.data().length * 1.3 }),
    });
    return () => chart.remove();
  }, [colours, digits, levelsKey]);

  useEffect(() => {
    drawn?.series.setData(candles.map(toPoint));
    if (candles.length > 0) drawn?.fit();
  }, [drawn, candles]);

  return <Box ref={box} h={height} aria-hidden />;
}
