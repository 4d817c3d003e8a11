import type { MarketObservation } from '#shared/catalogue/observation';

/** Leaves room under the 60 KB that a result may take. */
const MAX_BYTES = 55_000;

/** Images travel beside the JSON, not in it. */
export const textOf = ({ images: _images, ...rest }: MarketObservation): string => JSON.stringify(rest);

function keepLatest<Seen extends MarketObservation>(observation: Seen, percent: number): Seen {
  const latest = <T>(values: T[]) => values.slice(-Math.max(1, Math.floor((values.length * percent) / 100)));
  return {
    ...observation,
    timeframes: observation.timeframes.map((series) => ({
      ...series,
      candles: latest(series.candles),
      indicators: Object.fromEntries(Object.entries(series.indicators).map(([line, values]) => [line, latest(values)])),
    })),
    references: observation.references.map((series) => ({ ...series, candles: latest(series.candles) })),
    notes: [
      ...observation.notes,
      `To fit in one result, each series keeps its latest ${percent}%. Call get_candles or compute_indicator for more.`,
    ],
  };
}

/** Drops the oldest part of every series until the observation fits in a tool's result. */
export function fitToResult<Seen extends MarketObservation>(observation: Seen): Seen {
  const bytesOf = (candidate: Seen) => Buffer.byteLength(textOf(candidate));
  const bytes = bytesOf(observation);
  if (bytes <= MAX_BYTES) return observation;
  const fixedBytes = bytesOf(keepLatest(observation, 0));
  return keepLatest(observation, Math.max(0, Math.floor((100 * (MAX_BYTES - fixedBytes)) / (bytes - fixedBytes))));
}
