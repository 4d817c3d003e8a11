import { Box, useComputedColorScheme } from '@mantine/core';
import { useEffect, useRef, useState } from 'react';
import type { Candle } from '#shared/catalogue/fields';
import { type Market, StillDrawings } from './chart/drawings';
import { Overlay } from './chart/overlay';
import { createPainter, type Painter } from './chart/painter';
import type { ChartLevel } from './chart/series';
import { barsOf } from './trade-chart';

interface Props {
  candles: Candle[];
  levels: ChartLevel[];
  digits: number;
  height: number;
  market: Market;
}

const STILL = {
  layout: { fontSize: 10 },
  // Only the levels are labelled: on so short an axis, other prices would run into their tags.
  localization: { tickmarksPriceFormatter: (prices: number[]) => prices.map(() => '') },
  grid: { vertLines: { visible: false }, horzLines: { visible: false } },
  timeScale: { visible: false, lockVisibleTimeRangeOnResize: true },
  rightPriceScale: { borderVisible: false, entireTextOnly: true, scaleMargins: { top: 0.1, bottom: 0.1 } },
  handleScroll: false,
  handleScale: false,
};

/** A small, still chart of recent candles that always has room for a trade's levels. */
export function LevelChart({ candles, levels, digits, height, market }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const scheme = useComputedColorScheme('dark');
  const [painter, setPainter] = useState<Painter>();
  const levelsKey = JSON.stringify(levels);

  useEffect(() => {
    const made = createPainter(box.current as HTMLElement, { scheme, digits, fit: true });
    made.chart.applyOptions(STILL);
    made.candles.applyOptions({ priceLineVisible: false, lastValueVisible: false });
    made.setLevels(JSON.parse(levelsKey));
    setPainter(made);
    return () => made.chart.remove();
  }, [scheme, digits, levelsKey]);

  useEffect(() => {
    painter?.setSeries({ bars: barsOf(candles), studies: [], origin: candles });
    if (candles.length > 0) painter?.chart.timeScale().setVisibleLogicalRange({ from: 0, to: candles.length * 1.3 });
  }, [painter, candles]);

  return (
    <Box pos="relative" style={{ isolation: 'isolate' }} aria-hidden>
      {/* Above the drawings, so that nothing that an agent draws can cover the order's levels. */}
      <Box ref={box} h={height} pos="relative" style={{ zIndex: 4 }} />
      {painter && (
        <Overlay painter={painter}>
          <StillDrawings market={market} digits={digits} />
        </Overlay>
      )}
    </Box>
  );
}
