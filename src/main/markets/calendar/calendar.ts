import { and, eq, gte, lt, sql } from 'drizzle-orm';
import { dateIn, type Zone, zoneNamed } from '#engine/zones';
import type { Actor } from '#shared/actor';
import type { EventView } from '#shared/catalogue/news';
import { HOME_ZONES } from '#shared/news-currencies';
import { type EpochMs, toIso } from '#shared/units';
import type { Uses } from '../../platform/events/foundation';
import { missingFrom, type Replacement, spokenForBy } from './replacing';
import { type CalendarEvent, calendarEvents, calendarWeeks } from './tables';
import { FEED_ZONE, weekEnd, weekStart, wholeWeeks } from './weeks';

type Source = 'fetched' | 'imported';

export type CalendarStore = ReturnType<typeof createCalendar>;
export type Calendar = CalendarStore['calendar'];

/** A list's filter. With no currency named, every event passes. */
export const isOfCurrencies = ({ currency }: Pick<CalendarEvent, 'currency'>, wanted: readonly string[]): boolean =>
  wanted.length === 0 || currency === 'ALL' || wanted.includes(currency);

/** Where a currency's all-day events begin and end. */
export function homeZoneOf(currency: string): Zone {
  const home = HOME_ZONES[currency];
  return home ? zoneNamed(home) : FEED_ZONE;
}

/** The date of an all-day event, which is the same for every reader: a holiday is on its own country's date. */
export const dayOf = ({ time, currency }: Pick<CalendarEvent, 'time' | 'currency'>): string =>
  dateIn(homeZoneOf(currency), time);

export const eventView = ({ time, allDay, ...rest }: CalendarEvent): EventView => ({
  time: toIso(time),
  ...rest,
  all_day: allDay,
  ...(allDay && { day: dayOf({ time, ...rest }) }),
});

/** A later week's "previous" is a result that may not be out yet, and its forecast was made knowing that result. */
function knownAt(asOf: EpochMs | undefined, event: CalendarEvent): CalendarEvent {
  if (asOf === undefined || event.time >= weekEnd(asOf))
    return { ...event, forecast: null, previous: null, actual: null };
  const publishedAt = event.allDay ? weekEnd(event.time) : event.time;
  return publishedAt <= asOf ? event : { ...event, actual: null };
}

export function createCalendar({ db, changes }: Uses<'db' | 'changes'>) {
  const { time, currency, title } = calendarEvents;
  const inRange = db
    .select()
    .from(calendarEvents)
    .where(and(gte(time, sql.placeholder('from')), lt(time, sql.placeholder('to'))))
    .orderBy(time, currency, title)
    .prepare();
  const storedWeeks = () => db.select().from(calendarWeeks).orderBy(calendarWeeks.start).all();
  // Risk rules ask on every price update.
  const knownWeeks = new Set(storedWeeks().map(({ start }) => start));

  const calendar = {
    /** The events in [from, to), oldest first. Figures are null, except those published by the market time `asOf`. */
    between: (from: EpochMs, to: EpochMs, asOf?: EpochMs): CalendarEvent[] =>
      inRange.all({ from, to }).map((event) => knownAt(asOf, event)),
    /** False when that market time's week was never loaded, so that an empty answer means nothing. */
    covers: (at: EpochMs): boolean => knownWeeks.has(weekStart(at)),
    coversRange(from: EpochMs, to: EpochMs): boolean {
      let at = from;
      while (at < to && calendar.covers(at)) at = weekEnd(at);
      return at >= to;
    },
  };

  /** Clears what a week's new list replaces, so that a rescheduled event does not stand twice. */
  function makeRoom(start: EpochMs, listed: CalendarEvent[], source: Source): Replacement {
    const stored = inRange.all({ from: start, to: weekEnd(start) });
    const isReplaced = source === 'fetched' ? () => true : spokenForBy(listed);
    const replaced = stored.filter(isReplaced);
    for (const event of replaced) {
      db.delete(calendarEvents)
        .where(and(eq(time, event.time), eq(currency, event.currency), eq(title, event.title)))
        .run();
    }
    db.insert(calendarWeeks).values({ start }).onConflictDoNothing().run();
    return {
      kept: stored.filter((event) => !isReplaced(event)),
      removed: missingFrom(listed, replaced),
      onlyCurrencies: knownWeeks.has(start) ? null : [...new Set(listed.map((event) => event.currency))],
    };
  }

  /** Gives the weeks that the events cover whole, each with what became of its stored events. */
  function store(events: CalendarEvent[], actor: Actor, source: Source): Map<EpochMs, Replacement> {
    const byWeek = Map.groupBy(events, (event) => weekStart(event.time));
    return changes.commit(() => {
      const weeks = new Map(
        wholeWeeks(events).map((start) => [start, makeRoom(start, byWeek.get(start) ?? [], source)]),
      );
      for (const event of events) {
        db.insert(calendarEvents)
          .values(event)
          .onConflictDoUpdate({ target: [time, currency, title], set: event })
          .run();
      }
      changes.record(actor, `calendar.${source}`, 'calendar', { events: events.length });
      for (const start of weeks.keys()) knownWeeks.add(start);
      return weeks;
    });
  }

  return { calendar, store, weeks: (): EpochMs[] => storedWeeks().map(({ start }) => start) };
}
