/** A plain number is accepted as any unit, but one unit is never accepted as another. */
type Unit<Name> = number & { readonly __unit?: Name };

export type Lots = Unit<'Lots'>;
export type Price = Unit<'Price'>;
export type EpochMs = Unit<'EpochMs'>;
/** Whole minor units (cents) of an account's currency. */
export type Money = Unit<'Money'>;

export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;
export const WEEK_MS = 7 * DAY_MS;
export const YEAR_MS = 365 * DAY_MS;

/** The start of the UTC day. */
export const midnightOf = (time: EpochMs): EpochMs => Math.floor(time / DAY_MS) * DAY_MS;

export const toIso = (time: EpochMs): string => new Date(time).toISOString().replace('.000Z', 'Z');

export const toIsoOrNull = (time: EpochMs | null): string | null => (time === null ? null : toIso(time));

/** Reads a time that a schema has accepted. One without an offset is UTC, never the PC's zone. */
export const fromIso = (text: string): EpochMs => Date.parse(/T[\d:.]+$/.test(text) ? `${text}Z` : text);

export const formatLots = (volume: number): string =>
  Number(volume.toFixed(2)) === volume ? volume.toFixed(2) : String(volume);
