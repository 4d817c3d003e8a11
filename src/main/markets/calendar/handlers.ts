import { barEnd, barStart } from '#engine/resample';
import { dateIn, type Zone, zoneNamed } from '#engine/zones';
import type { HandlersFor } from '#shared/catalogue';
import { IMPACTS, type Impact, type newsOperations } from '#shared/catalogue/news';
import type { researchOperations } from '#shared/catalogue/research';
import { DAY_MS, type EpochMs, fromIso, HOUR_MS, toIso, toIsoOrNull } from '#shared/units';
import { type PageRequest, pageOfList } from '../../platform/db/paging';
import { marketSourceOf, type Venues } from '../accounts/venues';
import { resolveSymbol } from '../brokers/symbols';
import { type CalendarStore, dayOf, eventView, isOfCurrencies } from './calendar';
import type { CalendarFeed } from './feed';
import { checkPeriod } from './period';
import { readExport } from './read-export';
import { notesOn } from './replacing';
import { weekEnd, weekStart } from './weeks';

const MAX_RANGE_DAYS = 400;

const INCOMPLETE =
  'The calendar does not hold all of this range, so events may be missing. It learns each week as that week ' +
  'begins, and the trader can import others on the Calendar screen.';

interface Filters extends PageRequest {
  symbol?: string | undefined;
  currencies?: string[] | undefined;
  min_impact?: Impact | undefined;
  account_id?: string | undefined;
}

export function newsHandlers(
  venues: Venues,
  { calendar, store, weeks }: CalendarStore,
  calendarFeed: CalendarFeed,
): HandlersFor<Omit<typeof newsOperations, keyof typeof researchOperations>> {
  /** The events of one day in a zone. All-day ones go by their date, wherever their time falls. */
  const ofDay = (zone: Zone, from: EpochMs, to: EpochMs, now: EpochMs) =>
    calendar
      .between(from - 2 * DAY_MS, to + 2 * DAY_MS, now)
      .filter((event) => (event.allDay ? dayOf(event) === dateIn(zone, from) : from <= event.time && event.time < to));

  async function listEvents(filters: Filters, rangeAt: (now: EpochMs) => [EpochMs, EpochMs], dayZone?: Zone) {
    const venue = venues.get(filters.account_id);
    const { feed } = venue;
    const now = feed.now();
    const [from, to] = rangeAt(now);
    checkPeriod(from, to, MAX_RANGE_DAYS);
    const currencies = (filters.currencies ?? []).map((code) => code.toUpperCase());
    if (filters.symbol) {
      const { baseCurrency, profitCurrency } = await feed.contract(await resolveSymbol(feed, filters.symbol));
      currencies.push(baseCurrency, profitCurrency);
    }
    const floor = IMPACTS.indexOf(filters.min_impact ?? 'holiday');
    const matching = (dayZone ? ofDay(dayZone, from, to, now) : calendar.between(from, to, now))
      .filter((event) => IMPACTS.indexOf(event.impact) >= floor)
      .filter((event) => isOfCurrencies(event, currencies));
    const { events, next_cursor, notes } = pageOfList('events', matching.map(eventView), filters);
    const complete = calendar.coversRange(from, to);
    return {
      ...marketSourceOf(venue),
      market_time: toIso(now),
      from: toIso(from),
      to: toIso(to),
      events,
      complete,
      next_cursor,
      notes: complete ? notes : [INCOMPLETE, ...notes],
    };
  }

  function statusView() {
    const { enabled, fetchedAt, error } = calendarFeed.state();
    const known = weeks();
    const chosen = enabled ? ('on' as const) : ('off' as const);
    return {
      status: {
        feed: calendarFeed.offline ? ('offline' as const) : chosen,
        fetched_at: toIsoOrNull(fetchedAt),
        error,
        weeks: known.length,
        first_week: toIsoOrNull(known[0] ?? null),
        last_week: toIsoOrNull(known.at(-1) ?? null),
      },
    };
  }

  return {
    get_economic_calendar: (input) =>
      listEvents(input, (now) => {
        const inWeek = input.week_of ? fromIso(input.week_of) : now;
        const from = input.from ? fromIso(input.from) : weekStart(inWeek);
        const aWeekOn = input.from ? from + 7 * DAY_MS : weekEnd(inWeek);
        return [from, input.to ? fromIso(input.to) : aWeekOn];
      }),

    get_todays_news(input) {
      const zone = zoneNamed(input.timezone);
      return listEvents(input, (now) => [barStart(now, 'D1', zone), barEnd(now, 'D1', zone)], zone);
    },

    get_upcoming_events: (input) => listEvents(input, (now) => [now, now + input.hours * HOUR_MS]),

    get_calendar_status: statusView,

    async refresh_calendar(_, { actor }) {
      await calendarFeed.refresh(actor);
      return statusView();
    },

    set_calendar_feed({ enabled }, { actor }) {
      calendarFeed.setEnabled(enabled, actor);
      return statusView();
    },

    import_calendar({ content, timezone }, { actor }) {
      const events = readExport(content, zoneNamed(timezone));
      const whole = store(events, actor, 'imported');
      const strays = events.filter(({ time }) => !whole.has(weekStart(time))).length;
      const partial = `${strays} lie in weeks that the file holds only part of. They were added, but do not make those weeks known.`;
      return {
        events: events.length,
        weeks: whole.size,
        from: toIso(events[0]?.time ?? 0),
        to: toIso(events.at(-1)?.time ?? 0),
        notes: [...notesOn([...whole.values()]), ...(strays > 0 ? [partial] : [])],
      };
    },
  };
}
