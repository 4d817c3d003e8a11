import type { Observation } from '../../shared/catalogue/data-packages';

/** Leaves room under the 60 KB that a result may take. */
const MAX_BYTES = 55_000;

export const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/**
 * Prices cost far more than prose's four characters a token: the usual tokenizers cut digits into threes, and
 * give each mark between them a token. This counts in the same way.
 */
export const estimateTokens = (value: unknown): number =>
  JSON.stringify(value).match(/\d{1,3}|_?\p{L}{1,10}|[^\s\d\p{L}]{1,3}/gu)?.length ?? 0;

/** Drops the oldest candles of each series, in proportion, until the observation fits in a tool's result. */
export function fitToResult(observation: Observation): Observation {
  const excess = bytesOf(observation) - MAX_BYTES;
  if (excess <= 0) return observation;
  const { timeframes, references, notes } = observation;
  const candleBytes = bytesOf([...timeframes, ...references].map(({ candles }) => candles));
  const share = Math.max(0, 1 - excess / candleBytes);
  const shorten = <Series extends { candles: unknown[] }>(series: Series): Series => ({
    ...series,
    candles: series.candles.slice(-Math.max(1, Math.floor(series.candles.length * share))),
  });
  const note = `To fit in one result, each series keeps its latest ${Math.floor(share * 100)}% of candles. Call get_candles for more.`;
  return {
    ...observation,
    timeframes: timeframes.map(shorten),
    references: references.map(shorten),
    notes: [...notes, note],
  };
}
