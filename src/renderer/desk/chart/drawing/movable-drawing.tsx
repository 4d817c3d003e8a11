import { type KeyboardEvent, useEffect, useRef, useState } from 'react';
import type { Drawing } from '#shared/catalogue/drawings';
import { LABEL, labelOf, type Shape, shapeOf } from '#shared/drawing-geometry';
import { fromIso, toIso } from '#shared/units';
import { DrawnShape, describeDrawing, pathOf } from '../../../kit/components/chart/drawings';
import type { LivePlot } from '../../../kit/components/chart/overlay';
import { isSame } from '../../../kit/format/numbers';
import { keyStep, onGrid, type PriceGrid, useDrag } from '../use-drag';

/** Bars to the right, and steps up. */
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const KEYS = 'The arrows move it, Enter edits it and Delete removes it.';

interface Props {
  drawing: Drawing;
  /** How it lies among the others, until it is moved. */
  resting: Shape | undefined;
  plot: LivePlot;
  grid: PriceGrid;
  selected: boolean;
  onSelect(): void;
  onMove(moved: Drawing): void;
  onEdit(): void;
  onDelete(): void;
}

/** A drawing that moves as a whole or by either of its points, under the pointer or the arrow keys. */
export function MovableDrawing({ drawing, resting, plot, grid, selected, onSelect, onMove, onEdit, onDelete }: Props) {
  const [moved, setMoved] = useState<Drawing | null>(null);
  const drag = useDrag(plot);
  const whole = useRef<SVGGElement>(null);
  useEffect(() => {
    const group = whole.current?.parentElement;
    if (selected && !group?.contains(document.activeElement)) whole.current?.focus();
  }, [selected]);
  const now = moved ?? drawing;
  const words = labelOf(now, grid.digits);
  const shape = moved ? shapeOf(moved, plot, words) : resting;
  if (!shape) return null;

  /** Moves one point, or all of them. It never leaves the view, where it could not be brought back. */
  function shift(from: Drawing, point: number | null, bars: number, rise: number): void {
    const later = (time: string) =>
      bars === 0 ? time : toIso(plot.axis.timeAt(plot.axis.indexAt(fromIso(time)) + bars));
    const points = from.points.map((own, index) =>
      point === null || point === index
        ? { price: onGrid(own.price + rise, grid), ...(own.time && { time: later(own.time) }) }
        : own,
    );
    if (shapeOf({ ...from, points }, plot)) setMoved({ ...from, points });
  }

  function cancel(): void {
    drag.abandon();
    setMoved(null);
  }

  function drop(): void {
    if (moved && !isSame(moved.points, drawing.points)) onMove(moved);
    setMoved(null);
  }

  const handleOf = (point: number | null) => ({
    role: 'button',
    tabIndex: 0,
    className: 'drawing-handle',
    'aria-description': KEYS,
    onFocus: onSelect,
    onBlur: cancel,
    onDoubleClick: onEdit,
    onKeyDown(event: KeyboardEvent): void {
      const [bars, rise] = ARROWS[event.key] ?? [0, 0];
      if (bars || rise) shift(now, point, bars * (event.shiftKey ? 10 : 1), rise * keyStep(plot, grid, event));
      else if (event.key === 'Enter') onEdit();
      else if (event.key === 'Delete' || event.key === 'Backspace') onDelete();
      else if (event.key === 'Escape') cancel();
      else return;
      event.preventDefault();
    },
    // A key that is held down makes one move to undo.
    onKeyUp: (event: KeyboardEvent) => event.key in ARROWS && drop(),
    ...drag.handlers({
      move: (to, from) =>
        shift(drawing, point, Math.round((to.x - from.x) / plot.pitch), (from.y - to.y) * plot.pricePerPixel),
      drop,
      cancel,
    }),
  });

  const { label, strokes, anchors, dot } = shape;
  return (
    <g className="drawing" data-author={drawing.author.kind} data-selected={selected || undefined}>
      <DrawnShape drawing={now} shape={shape} digits={grid.digits} />
      <g ref={whole} aria-label={describeDrawing(now, grid.digits)} {...handleOf(null)}>
        <path d={dot ? `M${dot.x} ${dot.y}h0` : pathOf(strokes)} />
        <rect x={label.x} y={label.y - 12} width={words.length * LABEL.letter} height={14} />
      </g>
      {selected &&
        anchors.length > 1 &&
        (['First', 'Second'] as const).map((name, point) => (
          <circle
            key={name}
            cx={anchors[point]?.x}
            cy={anchors[point]?.y}
            r={5}
            aria-label={`${name} point`}
            {...handleOf(point)}
          />
        ))}
    </g>
  );
}
