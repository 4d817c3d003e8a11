import type { Drawing } from './catalogue/drawings';
import { type EpochMs, fromIso, HOUR_MS } from './units';

/** A time in which the market was shut, and for which a chart therefore has no room. */
export type Closure = [from: EpochMs, to: EpochMs];

/** The shortest time between recent bars. */
function stepOf(times: Float64Array): number {
  const recent = [...times.subarray(-20)];
  const steps = recent.slice(1).map((time, index) => time - (recent[index] as number));
  return steps.length > 0 ? Math.min(...steps) : HOUR_MS;
}

export function closuresIn(times: Float64Array): Closure[] {
  const step = stepOf(times);
  const closures: Closure[] = [];
  times.forEach((time, index) => {
    const earlier = times[index - 1] ?? time;
    // A day on which the clocks change is longer than the others, and has no gap.
    if (time - earlier > 1.5 * step) closures.push([earlier + step, time]);
  });
  return closures;
}

const openBetween = (from: EpochMs, to: EpochMs, closures: readonly Closure[]) =>
  closures.reduce((open, [start, end]) => open - Math.max(0, Math.min(end, to) - Math.max(start, from)), to - from);

export type Axis = ReturnType<typeof axisOf>;

/**
 * Places times among a chart's bars, of which there is at least one. A chart leaves out weekends, so a line is straight
 * in bars and not in time. `closures` lets a short chart count the bars that it lacks, and so agree with a long one.
 */
export function axisOf(times: Float64Array, closures: readonly Closure[] = []) {
  const last = times.length - 1;
  const timeOf = (index: number) => times[index] as number;
  const step = stepOf(times);
  const openPerBar = (last > 0 && closures.length > 0 && openBetween(timeOf(0), timeOf(last), closures) / last) || step;

  return {
    step,

    /** In bars from the first, with a fraction for a time inside one. */
    indexAt(time: EpochMs): number {
      if (time < timeOf(0)) return -openBetween(time, timeOf(0), closures) / openPerBar;
      if (time >= timeOf(last)) return last + openBetween(timeOf(last), time, closures) / openPerBar;
      let [before, after] = [0, last];
      while (after - before > 1) {
        const middle = (before + after) >> 1;
        if (timeOf(middle) <= time) before = middle;
        else after = middle;
      }
      return before + Math.min(1, (time - timeOf(before)) / step);
    },

    /** The reverse of `indexAt`. */
    timeAt(index: number): EpochMs {
      if (index >= 0 && index <= last) return Math.round(timeOf(Math.floor(index)) + (index % 1) * step);
      if (index > last) return Math.round(timeOf(last) + (index - last) * openPerBar);
      let time = timeOf(0) + index * openPerBar;
      for (const [start, end] of closures.toReversed()) if (end > time && end <= timeOf(0)) time -= end - start;
      return Math.round(time);
    },
  };
}

/** Where a line stands at a place on the axis. One whose ends fall on the same place has no slope. */
export function priceOnLine({ points: [a, b = a] }: Pick<Drawing, 'points'>, axis: Axis, index: number): number {
  const [from, to] = [a, b].map((point) => axis.indexAt(fromIso(point?.time ?? ''))) as [number, number];
  const [start, end] = [a?.price ?? 0, b?.price ?? 0];
  return to === from ? end : start + ((end - start) * (index - from)) / (to - from);
}

/** A chart's plot, in pixels. */
export interface Plot {
  axis: Axis;
  x(index: number): number;
  y(price: number): number;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface Spot {
  x: number;
  y: number;
}

export interface Stroke {
  from: Spot;
  to: Spot;
  dashed?: boolean;
}

export interface Shape {
  strokes: Stroke[];
  area?: Spot & { width: number; height: number };
  dot?: Spot;
  /** Where each of the drawing's points is. One without a time is in the middle of what shows of the drawing. */
  anchors: Spot[];
  /** The lower left corner of its label. */
  label: Spot;
}

/** The part of a stroke from left to right that lies in the plot. */
function clipped({ from, to, dashed }: Stroke, { left, right, top, bottom }: Plot): Stroke[] {
  let [start, end] = [0, 1];
  for (const [origin, run, low, high] of [
    [from.x, to.x - from.x, left, right],
    [from.y, to.y - from.y, top, bottom],
  ] as const) {
    if (run === 0 && (origin < low || origin > high)) return [];
    const shares = run === 0 ? [0, 1] : [(low - origin) / run, (high - origin) / run];
    [start, end] = [Math.max(start, Math.min(...shares)), Math.min(end, Math.max(...shares))];
  }
  const at = (share: number) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
  return start < end ? [{ from: at(start), to: at(end), ...(dashed && { dashed }) }] : [];
}

/** In pixels. `letter` is a little over the average width of one. */
export const LABEL = { gap: 5, height: 16, letter: 6.5 };

/**
 * A drawing as it lies on a plot, with room for `label`. Null when none of it is in view. The screens and the images both
 * draw from this.
 */
export function shapeOf({ kind, points }: Pick<Drawing, 'kind' | 'points'>, plot: Plot, label = ''): Shape | null {
  const labelBy = ({ x, y }: Spot): Spot => ({
    x: Math.max(plot.left, Math.min(x, plot.right - LABEL.gap - label.length * LABEL.letter)) + LABEL.gap,
    y: Math.max(Math.min(y, plot.bottom) - LABEL.gap, plot.top + LABEL.height),
  });
  const xs = points.map(({ time }) => (time === undefined ? undefined : plot.x(plot.axis.indexAt(fromIso(time)))));
  const [first = plot.left, second = plot.right] = xs.filter((x) => x !== undefined).sort((a, b) => a - b);
  const [left, right] = [Math.max(first, plot.left), Math.min(second, plot.right)];
  const anchors = points.map(({ price }, index) => ({ x: xs[index] ?? (left + right) / 2, y: plot.y(price) }));
  const [a, b = a] = anchors.toSorted((one, other) => one.x - other.x) as [Spot, Spot?];

  if (kind === 'note') {
    const shows = a.x >= plot.left && a.x <= plot.right && a.y >= plot.top && a.y <= plot.bottom;
    return shows ? { strokes: [], dot: a, anchors, label: labelBy(a) } : null;
  }
  if (kind === 'line') {
    const beyond = { x: plot.right, y: b.y + ((b.y - a.y) * (plot.right - b.x)) / (b.x - a.x) };
    const runsOn = a.x < b.x && b.x < plot.right;
    const whole = [{ from: a, to: b }, ...(runsOn ? [{ from: b, to: beyond, dashed: true }] : [])];
    const strokes = whole.flatMap((stroke) => clipped(stroke, plot));
    const start = strokes[0]?.from;
    // Under a rising line, which would strike through it.
    const drop = b.y < a.y ? LABEL.height + LABEL.gap : 0;
    return start ? { strokes, anchors, label: labelBy({ x: start.x, y: start.y + drop }) } : null;
  }
  const [top, bottom] = [Math.max(Math.min(a.y, b.y), plot.top), Math.min(Math.max(a.y, b.y), plot.bottom)];
  if (left > right || top > bottom) return null;
  return {
    strokes: anchors.flatMap(({ y }) => clipped({ from: { x: left, y }, to: { x: right, y } }, plot)),
    ...(kind === 'zone' && { area: { x: left, y: top, width: right - left, height: bottom - top } }),
    anchors,
    label: labelBy({ x: left, y: top }),
  };
}

const LABEL_LETTERS = 48;

export const briefly = (words: string, letters: number): string =>
  words.length > letters ? `${words.slice(0, letters - 1)}…` : words;

/** What is written beside a drawing. An agent's is named first, so that its text cannot pass for the trader's. */
export function labelOf({ kind, points, text, author }: Drawing, digits: number): string {
  const words = text.replace(/\s+/g, ' ');
  const own = [briefly(words, LABEL_LETTERS), kind === 'level' && points[0]?.price.toFixed(digits)]
    .filter(Boolean)
    .join(' ');
  return [author.kind === 'agent' && author.name.slice(0, 24), own].filter(Boolean).join(': ');
}

interface Placed {
  drawing: Drawing;
  words: string;
  shape: Shape;
}

/** Where a crowded label tries to go: under its line, and then along it. */
const DETOURS = [0, 160, 320].flatMap((x) => [0, LABEL.height + 2].map((y) => ({ x, y })));
const TEXT_HEIGHT = 11;

const isFlat = ({ from, to }: Stroke) => from.y === to.y;

/** The drawings in view. Where there is room, each label is clear of the others, and of levels and zones' edges. */
export function shapesOf(drawings: readonly Drawing[], plot: Plot, digits: number): Placed[] {
  const shown = drawings.flatMap((drawing) => {
    const words = labelOf(drawing, digits);
    const shape = shapeOf(drawing, plot, words);
    return shape ? { drawing, words, shape } : [];
  });
  const flat = shown.flatMap(({ shape }) => shape.strokes.filter(isFlat));
  const written: (Spot & { width: number })[] = [];
  for (const { words, shape } of shown.filter(({ words }) => words)) {
    const width = words.length * LABEL.letter;
    const meets = (x: number, left: number, right: number) => x < right && x + width > left;
    const isStruck = ({ x, y }: Spot) =>
      flat.some(({ from, to }) => from.y < y && from.y > y - TEXT_HEIGHT && meets(x, from.x, to.x));
    const end = shape.strokes.find(isFlat)?.to.x ?? plot.left;
    const free = DETOURS.map(({ x, y }) => ({ x: shape.label.x + x, y: shape.label.y + y }))
      .filter(({ x, y }) => y < plot.bottom && (x === shape.label.x || x + width <= end))
      .filter(
        ({ x, y }) =>
          !written.some((other) => Math.abs(other.y - y) < TEXT_HEIGHT && meets(x, other.x, other.x + other.width)),
      );
    shape.label = free.find((spot) => !isStruck(spot)) ?? free[0] ?? shape.label;
    written.push({ ...shape.label, width });
  }
  return shown;
}
