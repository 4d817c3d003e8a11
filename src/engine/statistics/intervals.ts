/** A 95% confidence interval. */
export type Interval = [low: number, high: number];

/** Below this many trades a figure is flagged as a small sample. */
export const SMALL_SAMPLE = 30;

const Z = 1.959964;
const T_BY_FREEDOM = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706];

/** Student's two-sided 95% point. Past the table, its series in 1/freedom is right to two decimals. */
const studentT = (freedom: number): number =>
  T_BY_FREEDOM[freedom - 1] ?? Z + 2.372272 / freedom + 2.8225 / freedom ** 2 + 2.55585 / freedom ** 3;

/** Wilson's score interval, which stays within 0 and 1 however small the sample. */
export function shareInterval(hits: number, total: number): Interval | null {
  if (total === 0) return null;
  const centre = hits + Z ** 2 / 2;
  const reach = Z * Math.sqrt((hits * (total - hits)) / total + Z ** 2 / 4);
  const scale = total + Z ** 2;
  return [Math.max(0, (centre - reach) / scale), Math.min(1, (centre + reach) / scale)];
}

export function meanOf(values: readonly number[] | Float64Array): number | null {
  let total = 0;
  for (const value of values) total += value;
  return values.length === 0 ? null : total / values.length;
}

/** Of an even count it is the higher of the middle two, and so always one of the values. */
export const medianOf = (values: readonly number[]): number | null =>
  Float64Array.from(values).sort()[values.length >> 1] ?? null;

/** The sample standard deviation. */
export function deviationOf(values: readonly number[]): number | null {
  const mean = meanOf(values);
  if (mean === null || values.length < 2) return null;
  let squares = 0;
  for (const value of values) squares += (value - mean) ** 2;
  return Math.sqrt(squares / (values.length - 1));
}

export function intervalAround(mean: number, deviation: number, count: number): Interval {
  const reach = (studentT(count - 1) * deviation) / Math.sqrt(count);
  return [mean - reach, mean + reach];
}

export function meanInterval(values: readonly number[]): Interval | null {
  const mean = meanOf(values);
  const deviation = deviationOf(values);
  return mean === null || deviation === null ? null : intervalAround(mean, deviation, values.length);
}

/** Pearson's r, with Fisher's interval. Null with fewer than four pairs, or when either side never varies. */
export function correlationOf(pairs: readonly [number, number][]): { r: number; interval: Interval } | null {
  const xs = pairs.map(([x]) => x);
  const ys = pairs.map(([, y]) => y);
  const varies = (values: number[]) => values.some((value) => value !== values[0]);
  if (pairs.length < 4 || !varies(xs) || !varies(ys)) return null;
  const [meanX, meanY] = [meanOf(xs) ?? 0, meanOf(ys) ?? 0];
  const covariance = pairs.reduce((total, [x, y]) => total + (x - meanX) * (y - meanY), 0) / (pairs.length - 1);
  const r = Math.max(-1, Math.min(1, covariance / ((deviationOf(xs) ?? 0) * (deviationOf(ys) ?? 0))));
  const reach = Z / Math.sqrt(pairs.length - 3);
  return { r, interval: [Math.tanh(Math.atanh(r) - reach), Math.tanh(Math.atanh(r) + reach)] };
}
