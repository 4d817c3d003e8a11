import type { Arguments } from '#shared/catalogue';
import type { Drawing } from '#shared/catalogue/drawings';
import { labelOf, type Shape, type Stroke, shapesOf } from '#shared/drawing-geometry';
import { useOperation } from '../../api/client';
import { capitalised } from '../../format/wording';
import { usePlot } from './overlay';

/** A symbol in one kind of prices, which is what a drawing belongs to. */
export type Market = Arguments<'get_chart_marks'>;

/** A drawing in words, for a list and for those who cannot see it. */
export function describeDrawing({ kind, points, text, author }: Drawing, digits: number): string {
  const prices = points.map(({ price }) => price);
  const [from, to] = (kind === 'zone' ? prices.sort((a, b) => a - b) : prices).map((price) => price.toFixed(digits));
  const place = to ? `from ${from} to ${to}` : `at ${from}`;
  return `${capitalised(kind)} ${place}${author.kind === 'agent' ? `, by ${author.name}` : ''}${text && `: ${text}`}`;
}

export const pathOf = (strokes: Stroke[]): string =>
  strokes.map(({ from, to }) => `M${from.x} ${from.y}L${to.x} ${to.y}`).join('');

export function DrawnShape({ drawing, shape, digits }: { drawing: Drawing; shape: Shape; digits: number }) {
  const { area, dot, strokes, label } = shape;
  const line = { stroke: 'currentColor', strokeWidth: area ? 1 : 1.5 };
  return (
    <g className="drawing" data-author={drawing.author.kind}>
      {area && <rect {...area} fill="currentColor" opacity={0.13} />}
      <path d={pathOf(strokes.filter(({ dashed }) => !dashed))} {...line} />
      <path d={pathOf(strokes.filter(({ dashed }) => dashed))} {...line} strokeDasharray="6 4" />
      {dot && <rect x={dot.x - 3} y={dot.y - 3} width={6} height={6} fill="currentColor" />}
      <text {...label}>{labelOf(drawing, digits)}</text>
    </g>
  );
}

/** A market's drawings on a chart where they are only to be seen. */
export function StillDrawings({ market, digits }: { market: Market; digits: number }) {
  const marks = useOperation('get_chart_marks', market).data;
  const plot = usePlot(marks?.closures);
  const shown = shapesOf(marks?.drawings ?? [], plot, digits);
  if (shown.length === 0) return null;
  return (
    <svg role="img" aria-label={shown.map(({ drawing }) => describeDrawing(drawing, digits)).join('. ')}>
      {shown.map((one) => (
        <DrawnShape key={one.drawing.id} {...one} digits={digits} />
      ))}
    </svg>
  );
}
