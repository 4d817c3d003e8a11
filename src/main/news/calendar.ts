import { and, gte, lt, sql } from 'drizzle-orm';
import type { SymbolSpec } from '../../engine/market';
import type { Actor } from '../../shared/actor';
import type { EventView } from '../../shared/catalogue/news';
import { type EpochMs, toIso } from '../../shared/units';
import type { Uses } from '../events/foundation';
import { type CalendarEvent, calendarEvents, calendarWeeks } from './tables';
import { weekEnd, weekStart, wholeWeeks } from './weeks';

export type CalendarStore = ReturnType<typeof createCalendar>;
export type Calendar = CalendarStore['calendar'];

export const currenciesOf = (symbol: Pick<SymbolSpec, 'baseCurrency' | 'profitCurrency'>): string[] => [
  symbol.baseCurrency,
  symbol.profitCurrency,
];

export const affects = (event: Pick<CalendarEvent, 'currency'>, currencies: readonly string[]): boolean =>
  event.currency === 'ALL' || currencies.includes(event.currency);

export const eventView = ({ time, allDay, ...rest }: CalendarEvent): EventView => ({
  time: toIso(time),
  ...rest,
  all_day: allDay,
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

  /** A whole week replaces the stored one, so that a rescheduled event does not stand twice. Returns those weeks. */
  function store(events: CalendarEvent[], actor: Actor, source: 'fetched' | 'imported'): EpochMs[] {
    const weeks = wholeWeeks(events);
    changes.commit(() => {
      for (const start of weeks) {
        db.delete(calendarEvents)
          .where(and(gte(time, start), lt(time, weekEnd(start))))
          .run();
        db.insert(calendarWeeks).values({ start }).onConflictDoNothing().run();
      }
      for (const event of events) {
        db.insert(calendarEvents)
          .values(event)
          .onConflictDoUpdate({ target: [time, currency, title], set: event })
          .run();
      }
      changes.record(actor, `calendar.${source}`, 'calendar', { events: events.length });
      for (const start of weeks) knownWeeks.add(start);
    });
    return weeks;
  }

  return { calendar, store, weeks: (): EpochMs[] => storedWeeks().map(({ start }) => start) };
}
