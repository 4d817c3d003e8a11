import { UNKNOWN } from '../../kit/components/figures';

/** One call often costs less than a cent. */
export const formatCost = (usd: number | null, estimated = false): string =>
  usd === null ? UNKNOWN : `${estimated ? 'about ' : ''}${usd.toFixed(usd > 0 && usd < 0.1 ? 3 : 2)} USD`;

export const ESTIMATED = 'counts no tokens, so its cost is an estimate, and budgets are held to that.';

export const formatLatency = (ms: number | null): string => {
  if (ms === null) return UNKNOWN;
  return ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`;
};

const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumFractionDigits: 1 });

export const formatTokens = (input: number, output: number): string =>
  `${COMPACT.format(input)} in, ${COMPACT.format(output)} out`;
