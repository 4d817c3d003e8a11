import './overlay.css';
import { Box } from '@mantine/core';
import { createContext, type ReactNode, use, useRef } from 'react';
import { useStore } from 'zustand';
import { axisOf, type Closure, type Spot } from '#shared/drawing-geometry';
import type { Painter, View } from './painter';
import type { ChartLevel } from './series';

type Pointer = { clientX: number; clientY: number };

const ViewContext = createContext<(View & { spotOf(pointer: Pointer): Spot }) | null>(null);

const within = (value: number, most: number) => Math.min(most, Math.max(0, value));

/** In pixels, as the chart writes a level's title against its right edge. */
const TITLE = { height: 18, padding: 14, letter: 5 };
const SOLID = 'linear-gradient(#000 0 0)';

/** A CSS mask that leaves out the levels' titles, so that no drawing strikes through one. */
function aroundTitles(levels: ChartLevel[], { high, low, height }: View): string {
  const holes = levels.flatMap(({ title, price }) => {
    if (price === null) return [];
    const top = ((high - price) / (high - low)) * height - TITLE.height / 2;
    return `${SOLID} right 0 top ${top}px / ${TITLE.padding + title.length * TITLE.letter}px ${TITLE.height}px no-repeat`;
  });
  return holes.length > 0 ? [`${SOLID} subtract`, ...holes].join() : 'none';
}

/** Lies over a chart's candles, and follows them as they are moved and scaled. It lets the pointer through. */
export function Overlay({
  painter,
  levels = [],
  children,
}: {
  painter: Painter;
  levels?: ChartLevel[];
  children: ReactNode;
}) {
  const { view } = useStore(painter.shown);
  const box = useRef<HTMLDivElement>(null);
  if (!view) return null;
  const { width, height } = view;

  function spotOf({ clientX, clientY }: Pointer): Spot {
    const { left, top } = (box.current as HTMLElement).getBoundingClientRect();
    return { x: within(clientX - left, width - 1), y: within(clientY - top, height - 1) };
  }

  return (
    <Box
      ref={box}
      className="chart-overlay"
      w={width}
      h={height}
      style={{ '--around-titles': aroundTitles(levels, view) }}
    >
      <ViewContext value={{ ...view, spotOf }}>{children}</ViewContext>
    </Box>
  );
}

export type LivePlot = ReturnType<typeof usePlot>;

/** For what lies in an `Overlay`: from bars and prices to pixels, and back. */
export function usePlot(closures?: readonly Closure[]) {
  const view = use(ViewContext);
  if (!view) throw new Error('usePlot needs an Overlay around it');
  const { times, firstX, pitch, high, low, width, height, spotOf } = view;
  const pricePerPixel = (high - low) / height;
  return {
    axis: axisOf(times, closures),
    x: (index: number) => firstX + index * pitch,
    y: (price: number) => (high - price) / pricePerPixel,
    indexAt: (x: number) => (x - firstX) / pitch,
    priceAt: (y: number) => high - y * pricePerPixel,
    left: 0,
    right: width,
    top: 0,
    bottom: height,
    pitch,
    pricePerPixel,
    spotOf,
  };
}
