import { barEnd, barStart } from '#engine/resample';
import { FEED_CURRENCIES } from '#shared/news-currencies';
import type { CalendarEvent } from './tables';
import { FEED_ZONE } from './weeks';

/** An unfiltered week has events in most of the feed's currencies. */
const FEW_CURRENCIES = 3;
const MOST_NAMED = 5;

/** What storing a whole week did to the calendar. */
export interface Replacement {
  /** Stored events that the new list says nothing about. */
  kept: CalendarEvent[];
  /** Stored events that it would have listed, and does not. */
  removed: CalendarEvent[];
  /** The currencies of a week that was not known before. */
  onlyCurrencies: string[] | null;
}

const nameOf = ({ currency, title }: CalendarEvent) => `${currency} ${title}`;

/** A file may have been filtered, so it speaks only for the currencies, impacts and days that it has. */
export function spokenForBy(listed: CalendarEvent[]): (stored: CalendarEvent) => boolean {
  const currencies = new Set(listed.map(({ currency }) => currency));
  const impacts = new Set(listed.map(({ impact }) => impact));
  const times = listed.map(({ time }) => time);
  const [from, to] = [barStart(Math.min(...times), 'D1', FEED_ZONE), barEnd(Math.max(...times), 'D1', FEED_ZONE)];
  return ({ currency, impact, time }) => currencies.has(currency) && impacts.has(impact) && from <= time && time < to;
}

/** Those of `stored` that `listed` does not have at any time. */
export function missingFrom(listed: CalendarEvent[], stored: CalendarEvent[]): CalendarEvent[] {
  const names = new Set(listed.map(nameOf));
  return stored.filter((event) => !names.has(nameOf(event)));
}

export function notesOn(weeks: Replacement[]): string[] {
  const kept = weeks.flatMap((week) => week.kept).length;
  const removed = weeks.flatMap((week) => week.removed).map(nameOf);
  const few = weeks.find(({ onlyCurrencies: only }) => only && only.length <= FEW_CURRENCIES)?.onlyCurrencies;
  const more = removed.length > MOST_NAMED ? `, and ${removed.length - MOST_NAMED} more` : '';
  const others = FEED_CURRENCIES.filter((currency) => !few?.includes(currency));
  return [
    kept > 0 &&
      `${kept} stored ${kept === 1 ? 'event was' : 'events were'} kept, of a currency, impact or day that the file lacks.`,
    removed.length > 0 &&
      `These events were removed, since the file no longer lists them: ${removed.slice(0, MOST_NAMED).join(', ')}${more}.`,
    few &&
      `A new week has only ${few.join(', ')} events, so a news blackout takes it as quiet for ${others.join(', ')}. ` +
        'Import it unfiltered if you trade those.',
  ].filter((note) => typeof note === 'string');
}
