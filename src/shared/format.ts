import { type EpochMs, toIso } from './units';

/** `2024-03-04`, in UTC. For another zone's date, pass its wall time. */
export const formatDate = (time: EpochMs): string => toIso(time).slice(0, 10);

/** `09:30`, in UTC. */
export const formatClock = (time: EpochMs): string => toIso(time).slice(11, 16);

/** `2024-03-04 09:30`, in UTC. */
export const formatMinute = (time: EpochMs): string => `${formatDate(time)} ${formatClock(time)}`;

/** A price at its symbol's digits, or `none` for a level that is not set. */
export const formatLevel = (price: number | null, digits: number): string => price?.toFixed(digits) ?? 'none';

/** `1 trade`, `2 trades`. */
export const counted = (count: number, noun: string, write: (count: number) => string = String): string =>
  `${write(count)} ${noun}${count === 1 ? '' : 's'}`;

/** The number that `toFixed` would print. */
export const toDecimals = (value: number, decimals: number): number => Number(value.toFixed(decimals));

/** The number that `toPrecision` would print. */
export const toFigures = (value: number, figures: number): number => Number(value.toPrecision(figures));
