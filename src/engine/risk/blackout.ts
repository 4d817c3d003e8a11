import { type Reason, reason } from '#shared/denials';
import { BLACKOUT_IMPACTS } from '#shared/limit-descriptors';
import { isListed } from '#shared/limit-kinds';
import type { Limits } from '#shared/limits';
import { countedCurrencies } from '#shared/news-currencies';
import { type EpochMs, MINUTE_MS, toIso } from '#shared/units';
import type { SymbolSpec } from '../market';

export interface NewsEvent {
  time: EpochMs;
  currency: string;
  impact: 'low' | 'medium' | 'high' | 'holiday';
  title: string;
  /** It has no set time, so no window can be put around it. */
  allDay?: boolean;
}

export interface NewsSource {
  between(from: EpochMs, to: EpochMs): NewsEvent[];
  /** Whether the events around a time are known. */
  covers(time: EpochMs): boolean;
}

export interface Blackout {
  event: NewsEvent;
  from: EpochMs;
  to: EpochMs;
}

type Currencies = Pick<SymbolSpec, 'baseCurrency' | 'profitCurrency'>;

/** The calendar files what concerns every market under `ALL`. */
export const affects = ({ currency }: NewsEvent, { baseCurrency, profitCurrency }: Currencies): boolean =>
  isListed([baseCurrency, profitCurrency, 'ALL'], currency);

export const nameOfEvent = ({ currency, title, time }: NewsEvent): string => `${currency} ${title} at ${toIso(time)}`;

export const hasBlackout = (sets: readonly Limits[]): boolean =>
  sets.some(({ news_blackout_impact }) => news_blackout_impact !== null);

/** The windows that are open at `time` or open within `aheadMs` of it, the last to end first. */
export function blackoutsNear(sets: readonly Limits[], news: NewsSource, time: EpochMs, aheadMs = 0): Blackout[] {
  const windows = sets.flatMap((limits) => {
    if (limits.news_blackout_impact === null) return [];
    const impacts: string[] = BLACKOUT_IMPACTS.slice(BLACKOUT_IMPACTS.indexOf(limits.news_blackout_impact));
    const [before, after] = [limits.news_minutes_before * MINUTE_MS, limits.news_minutes_after * MINUTE_MS];
    return news
      .between(time - after - 1, time + before + aheadMs + 1)
      .filter(({ impact, allDay }) => !allDay && impacts.includes(impact))
      .filter(({ currency }) => currency === 'ALL' || isListed(limits.news_currencies, currency))
      .map((event) => ({ event, from: event.time - before, to: event.time + after }));
  });
  return windows.filter(({ from, to }) => from <= time + aheadMs && time <= to).sort((a, b) => b.to - a.to);
}

/** The windows that block entries at `time`. A protection closes trades only for the currencies that were named. */
export function entryBlackouts(sets: readonly Limits[], news: NewsSource, time: EpochMs): Blackout[] {
  const counted = sets.map((set) => ({ ...set, news_currencies: countedCurrencies(set.news_currencies) }));
  return blackoutsNear(counted, news, time);
}

export const checkCalendar = (sets: readonly Limits[], news: NewsSource, time: EpochMs): Reason[] =>
  hasBlackout(sets) && !news.covers(time) ? [reason('calendar_outdated')] : [];

export function checkBlackout(sets: readonly Limits[], news: NewsSource, symbol: Currencies, time: EpochMs): Reason[] {
  if (!hasBlackout(sets)) return [];
  const outdated = checkCalendar(sets, news, time);
  if (outdated.length > 0) return outdated;
  const window = entryBlackouts(sets, news, time).find(({ event }) => affects(event, symbol));
  if (!window) return [];
  return [reason('news_blackout', `${nameOfEvent(window.event)} blocks entries until ${toIso(window.to)}.`)];
}
