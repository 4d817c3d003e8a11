interface Backoff {
  firstMs: number;
  longestMs?: number;
}

/** The pause after a number of failures in a row: it starts at `firstMs` and doubles up to `longestMs`. */
export const backoffMs = (failures: number, { firstMs, longestMs = Infinity }: Backoff): number =>
  Math.min(longestMs, firstMs * 2 ** (failures - 1));
