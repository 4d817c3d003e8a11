import type { Money } from './units';

const MINOR_DIGITS: Record<string, number> = { JPY: 0, KRW: 0, VND: 0, CLP: 0, BTC: 8, ETH: 8 };

const minorDigits = (currency: string): number => MINOR_DIGITS[currency] ?? 2;

export const minorPerMajor = (currency: string): number => 10 ** minorDigits(currency);

/** Rounds half away from zero. The nudge keeps 100.49999999999999 (1.005 × 100) a half. */
export const roundMoney = (minor: number): Money =>
  minor < 0 ? 0 - Math.round(1e-6 - minor) : Math.round(minor + 1e-6);

export const toMinor = (major: number, currency: string): Money => roundMoney(major * minorPerMajor(currency));

export const toMajor = (money: Money, currency: string): number => money / minorPerMajor(currency);

export const toMajorOrNull = (money: Money | null, currency: string): number | null =>
  money === null ? null : toMajor(money, currency);

const formats = new Map<string, Intl.NumberFormat>();

/** Formats major units, as operations carry them: `-1,234.50 USD`. */
export function formatAmount(major: number, currency: string): string {
  const digits = minorDigits(currency);
  const format =
    formats.get(currency) ??
    new Intl.NumberFormat('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits });
  formats.set(currency, format);
  return `${format.format(major)} ${currency}`;
}

export const formatMoney = (money: Money, currency: string): string => formatAmount(toMajor(money, currency), currency);

/** `part` as a percentage of `whole`, to two decimals. */
export const percentOf = (part: number, whole: number): number => Math.round((part / whole) * 10_000) / 100;

export const sum = <T>(items: readonly T[], pick: (item: T) => number): number =>
  items.reduce((total, item) => total + pick(item), 0);
