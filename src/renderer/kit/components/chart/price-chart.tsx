import { Box, Group, Text, useComputedColorScheme } from '@mantine/core';
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { formatPrice } from '../../format/figures';
import { toneOf } from '../figures';
import { Hint } from '../layout';
import { Overlay } from './overlay';
import { createPainter, type Painter } from './painter';
import { type ChartLevel, type ChartMarker, type ChartSeries, decimalsOf, describeLevels, lineColours } from './series';

/** How far each key moves the left and the right edge, as shares of what is in view. */
const KEY_MOVES: Record<string, [number, number]> = {
  ArrowLeft: [-0.2, -0.2],
  ArrowRight: [0.2, 0.2],
  ArrowUp: [0.2, 0],
  ArrowDown: [-0.25, 0],
};

interface Props {
  /** Names the chart for those who cannot see it. */
  label: string;
  series: ChartSeries;
  digits: number;
  levels: ChartLevel[];
  markers: ChartMarker[];
  height: number | string;
  /** Opens with every bar and level in view, instead of the latest bars. */
  fit?: boolean;
  onNearStart?(): void;
  /** Drawn over the candles; see `usePlot`. */
  children?: ReactNode;
}

function Legend({ series, digits, index }: { series: ChartSeries; digits: number; index: number }) {
  const inks = lineColours(series.studies, useComputedColorScheme('dark'));
  const { bars } = series;
  const figure = (values: Float64Array, decimals: number) =>
    formatPrice(Number.isFinite(values[index]) ? (values[index] as number) : null, decimals);
  const tone = toneOf((bars.close[index] ?? 0) - (bars.open[index] ?? 0));
  return (
    <Group pos="absolute" top={4} left={8} right={76} style={{ zIndex: 3, pointerEvents: 'none', gap: '0 12px' }}>
      <Hint w="100%">
        {(['open', 'high', 'low', 'close'] as const).map((key) => (
          <span key={key}>
            {key.charAt(0).toUpperCase()}{' '}
            <Text span inherit c={tone} mr={6}>
              {figure(bars[key], digits)}
            </Text>{' '}
          </span>
        ))}
      </Hint>
      {series.studies.map((study, at) => (
        <Hint key={study.label}>
          {study.label}
          {study.lines.map(({ name, values }, line) => (
            <Text key={name} span inherit c={inks[at]?.[line]}>
              {` ${figure(values, decimalsOf(study, digits))}`}
            </Text>
          ))}
        </Hint>
      ))}
    </Group>
  );
}

/** Candles that pan and zoom, by pointer or arrow keys, with indicators, levels and markers. */
export function PriceChart({
  label,
  series,
  digits,
  levels,
  markers,
  height,
  fit = false,
  onNearStart,
  children,
}: Props) {
  const box = useRef<HTMLDivElement>(null);
  const live = useRef<Painter>(null);
  const [overlaid, setOverlaid] = useState<Painter>();
  const scheme = useComputedColorScheme('dark');
  const [hovered, setHovered] = useState<number>();
  const reachStart = useEffectEvent(() => onNearStart?.());
  const { length } = series.bars.time;

  useEffect(() => {
    const options = { scheme, digits, fit, onHover: setHovered, onNearStart: () => reachStart() };
    const painter = createPainter(box.current as HTMLElement, options);
    live.current = painter;
    setOverlaid(painter);
    return () => painter.chart.remove();
  }, [scheme, digits, fit]);

  // Callers make these afresh at each render, so what was last painted is compared by value.
  const painted = useRef<Record<string, unknown>>({});
  useEffect(() => {
    const painter = live.current as Painter;
    const { origin } = series;
    const now = { painter, series, origin, length, levels: JSON.stringify(levels), markers: JSON.stringify(markers) };
    const changed = (...keys: (keyof typeof now)[]) =>
      ['painter' as const, ...keys].some((key) => painted.current[key] !== now[key]);
    if (changed('series')) painter.setSeries(series);
    if (changed('levels')) painter.setLevels(levels);
    if (changed('markers', 'origin', 'length')) painter.setMarkers(markers, series);
    if (fit && changed('length')) painter.chart.timeScale().setVisibleLogicalRange({ from: -1, to: length * 1.1 });
    painted.current = now;
  });

  function steer(event: KeyboardEvent): void {
    const scale = live.current?.chart.timeScale();
    const range = scale?.getVisibleLogicalRange();
    const move = KEY_MOVES[event.key];
    if (event.target !== event.currentTarget || !scale || !range || !(move || event.key === 'End')) return;
    event.preventDefault();
    const span = range.to - range.from;
    if (move) scale.setVisibleLogicalRange({ from: range.from + move[0] * span, to: range.to + move[1] * span });
    else scale.scrollToRealTime();
  }

  return (
    <Box
      component="figure"
      aria-label={label}
      aria-description={describeLevels(levels, digits) || undefined}
      tabIndex={0}
      onKeyDown={steer}
      m={0}
      h={height}
      pos="relative"
      style={{ isolation: 'isolate' }}
    >
      <Legend series={series} digits={digits} index={hovered ?? length - 1} />
      <Box ref={box} pos="absolute" inset={0} aria-hidden />
      {overlaid && children && (
        <Overlay painter={overlaid} levels={levels}>
          {children}
        </Overlay>
      )}
    </Box>
  );
}
