import { counted as withNoun } from '#shared/format';
import { formatAmount } from '#shared/money';

export const UNKNOWN = '–';

const formatter = (options: Intl.NumberFormatOptions) => new Intl.NumberFormat('en-US', options).format;

/** Rounded to a whole number: `12,500`. */
export const formatCount = formatter({ maximumFractionDigits: 0 });

/** `12,500.25`, and `12,500` where there is no fraction. */
export const formatNumber = formatter({ maximumFractionDigits: 2 });

/** `12.5K` */
export const formatCompact = formatter({ notation: 'compact', maximumFractionDigits: 1 });

/** `+12.5K` */
export const formatCompactChange = formatter({
  notation: 'compact',
  maximumSignificantDigits: 3,
  signDisplay: 'exceptZero',
});

export const counted = (count: number, noun: string): string => withNoun(count, noun, formatCount);

export const formatPrice = (price: number | null, digits: number): string => price?.toFixed(digits) ?? UNKNOWN;

/** A price as someone set it: at the symbol's digits, or with more if they gave more. */
export const formatSetPrice = (price: number, digits: number | undefined): string =>
  formatter({ useGrouping: false, minimumFractionDigits: digits, maximumFractionDigits: 10 })(price);

export const formatFigure = (value: number | null, unit = '', digits = 2): string =>
  value === null ? UNKNOWN : `${value.toFixed(digits).replace(/^-(?=[0.]+$)/, '')}${unit}`;

export const formatSum = (value: number | null | undefined, currency: string): string =>
  typeof value === 'number' ? formatAmount(value, currency) : UNKNOWN;

/** 0.7 reads `70%`. */
export const formatShare = formatter({ style: 'percent' });

export const formatChange = (value: number | null, unit: string): string =>
  `${value !== null && value > 0 ? '+' : ''}${formatFigure(value, unit)}`;

export const formatR = (multiple: number | null): string => formatChange(multiple, 'R');

export const formatInterval = (interval: number[] | null, unit = '', digits = 0): string | undefined =>
  interval?.map((end) => formatFigure(end, unit, digits)).join(' to ');

export function formatBytes(bytes: number): string {
  const power = bytes < 1e6 ? 1 : bytes < 1e9 ? 2 : 3;
  return formatFigure(bytes / 1000 ** power, ` ${'KMG'[power - 1]}B`, 1);
}

/** One call of a model often costs less than a cent. */
export const formatCost = (usd: number | null, estimated = false): string =>
  usd === null ? UNKNOWN : `${estimated ? 'about ' : ''}${formatFigure(usd, ' USD', usd > 0 && usd < 0.1 ? 3 : 2)}`;

export const formatLatency = (ms: number | null): string =>
  ms === null || ms < 1000 ? formatFigure(ms, ' ms', 0) : formatFigure(ms / 1000, ' s', 1);

export const formatTokens = (input: number, output: number): string =>
  `${formatCompact(input)} in, ${formatCompact(output)} out`;
