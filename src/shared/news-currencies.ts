/** The currencies that the calendar's feed has events for, each with the zone in which its holidays are dated. */
export const HOME_ZONES: Record<string, string> = {
  USD: 'America/New_York',
  EUR: 'Europe/Berlin',
  GBP: 'Europe/London',
  JPY: 'Asia/Tokyo',
  CHF: 'Europe/Zurich',
  CAD: 'America/Toronto',
  AUD: 'Australia/Sydney',
  NZD: 'Pacific/Auckland',
  CNY: 'Asia/Shanghai',
};

export const FEED_CURRENCIES = Object.keys(HOME_ZONES);

/** An imported calendar may hold any of them. `ALL` is among them, as the code of the Albanian lek. */
export const CURRENCIES = new Set(Intl.supportedValuesOf('currency'));

/** Why a list of news currencies would let news through that it was meant to catch. Null for a sound one. */
export function faultInNewsCurrencies(names: readonly string[] | null): string | null {
  if (names === null) return null;
  const usual = FEED_CURRENCIES.join(', ');
  const unknown = names.find((name) => !CURRENCIES.has(name.toUpperCase()));
  if (unknown) return `${unknown} is not a currency. The calendar has events for ${usual}.`;
  return names.some((name) => FEED_CURRENCIES.includes(name.toUpperCase()))
    ? null
    : `Name at least one of ${usual}, or no event would count.`;
}

/** Whose news blocks entries. A list that was stored with a mistake leaves that in doubt, so everyone's does. */
export const countedCurrencies = (names: string[] | null) => (faultInNewsCurrencies(names) ? null : names);
