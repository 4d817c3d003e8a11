import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Bars } from '#engine/bars';
import type { Drawing } from '#shared/catalogue/drawings';
import { type Plot, shapesOf } from '#shared/drawing-geometry';
import { INK, write } from './pane';

/** The prices of the levels and zones that are worth making room for. A far one would squash the candles flat. */
export function nearPrices(drawings: readonly Drawing[], bars: Bars): number[] {
  const [low, high] = [Math.min(...bars.low), Math.max(...bars.high)];
  const reach = (high - low) / 2;
  return drawings
    .flatMap(({ kind, points }) => (kind === 'level' || kind === 'zone' ? points.map(({ price }) => price) : []))
    .filter((price) => price > low - reach && price < high + reach);
}

export function paintDrawings(ctx: SKRSContext2D, drawings: readonly Drawing[], plot: Plot, digits: number): void {
  for (const { drawing, words, shape } of shapesOf(drawings, plot, digits)) {
    const { area, dot, strokes, label } = shape;
    const ink = INK[drawing.author.kind];
    ctx.fillStyle = `${ink}22`;
    if (area) ctx.fillRect(area.x, area.y, area.width, area.height);
    ctx.fillStyle = ink;
    ctx.strokeStyle = ink;
    ctx.lineWidth = 2;
    for (const { from, to, dashed } of strokes) {
      ctx.setLineDash(dashed ? [6, 4] : []);
      ctx.beginPath();
      ctx.moveTo(from.x, from.y);
      ctx.lineTo(to.x, to.y);
      ctx.stroke();
    }
    ctx.setLineDash([]);
    if (dot) ctx.fillRect(dot.x - 3, dot.y - 3, 6, 6);
    write(ctx, words, label.x, label.y - 5, ink);
  }
}
