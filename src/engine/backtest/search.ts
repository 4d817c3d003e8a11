import type { SweepMethod } from '#shared/catalogue/backtests';
import type { ParamValues } from '#shared/catalogue/strategies';
import { type Random, seededRandom } from '../random';

/** A parameter, and the values to try for it. */
export interface Axis {
  name: string;
  values: ParamValues[string][];
}

/** For each axis, an index into its values. */
type Point = number[];

/** Yields points to try, and is handed their fitness in the same order. */
type Search = Generator<Point[], void, number[]>;

const GENERATIONS = 8;
const MIN_POPULATION = 8;
const TOURNAMENT = 3;
/** Draws for each new point wanted, after which the space counts as used up. */
const PATIENCE = 50;

export const gridSize = (axes: readonly Axis[]): number => axes.reduce((size, { values }) => size * values.length, 1);

export const paramsAt = (axes: readonly Axis[], point: Point): ParamValues =>
  Object.fromEntries(
    axes.map(({ name, values }, axis) => [name, values[point[axis] as number] as ParamValues[string]]),
  );

const wholeGrid = (axes: readonly Axis[]): Point[] =>
  axes.reduce<Point[]>(
    (points, { values }) => points.flatMap((point) => values.map((_, index) => [...point, index])),
    [[]],
  );

const below = (count: number, random: Random) => Math.floor(random() * count);

function unseen(count: number, seen: Set<string>, draw: () => Point): Point[] {
  const points: Point[] = [];
  for (let tries = 0; points.length < count && tries < count * PATIENCE; tries++) {
    const point = draw();
    if (!seen.has(point.join())) points.push(point);
    seen.add(point.join());
  }
  return points;
}

/** Tournament selection among all that were tried, uniform crossover, and mutation mostly to a near value. */
function childOf(axes: readonly Axis[], ranked: readonly Point[], pool: number, random: Random): Point {
  const pick = () => ranked[Math.min(...Array.from({ length: TOURNAMENT }, () => below(pool, random)))] as Point;
  const parents = [pick(), pick()];
  return axes.map(({ values }, axis) => {
    const gene = parents[below(2, random)]?.[axis] as number;
    if (random() > 1 / Math.max(2, axes.length)) return gene;
    const reach = Math.ceil(values.length * random() ** 3);
    return Math.min(values.length - 1, Math.max(0, gene + (random() < 0.5 ? -reach : reach)));
  });
}

/** The same arguments always give the same points, and none twice. */
export function* search(axes: readonly Axis[], method: SweepMethod, maxRuns: number, seed: number): Search {
  if (method === 'grid' || gridSize(axes) <= maxRuns) {
    yield wholeGrid(axes);
    return;
  }
  const random = seededRandom(seed);
  const seen = new Set<string>();
  const anywhere = () => axes.map(({ values }) => below(values.length, random));
  const population = method === 'random' ? maxRuns : Math.max(MIN_POPULATION, Math.ceil(maxRuns / GENERATIONS));
  const tried: { point: Point; fitness: number }[] = [];

  let points = unseen(Math.min(population, maxRuns), seen, anywhere);
  while (points.length > 0) {
    const fitness = yield points;
    tried.push(...points.map((point, index) => ({ point, fitness: fitness[index] as number })));
    const ranked = tried.sort((a, b) => Math.sign(b.fitness - a.fitness)).map(({ point }) => point);
    const wanted = Math.min(population, maxRuns - tried.length);
    points = unseen(wanted, seen, () => childOf(axes, ranked, Math.min(population, ranked.length), random));
  }
}
