import { affects } from '#engine/risk/blackout';
import { SYSTEM } from '#shared/actor';
import type { Handlers } from '#shared/catalogue';
import type { SentimentContent } from '#shared/catalogue/sentiment';
import { AppError } from '#shared/errors';
import { DAY_MS } from '#shared/units';
import { resolveSymbol } from '../../markets/brokers/symbols';
import { type Calendar, eventView } from '../../markets/calendar/calendar';
import type { Moment } from './moment';

const CALENDAR_DAYS = 3;
const MAX_EVENTS = 60;
const RESULTS_PER_QUERY = 5;

interface Source {
  title: string;
  url: string | null;
  text: string;
}

export interface SourceNeeds {
  calendar: Calendar;
  web: { handlers: Handlers<'web_search' | 'web_fetch'> };
}

interface Found {
  sources: Source[];
  missing: string[];
}

async function fromCalendar(calendar: Calendar, wantedSymbol: string, { feed, asOf }: Moment): Promise<Found> {
  const contract = await feed.contract(await resolveSymbol(feed, wantedSymbol));
  const [from, to] = [asOf - CALENDAR_DAYS * DAY_MS, asOf + CALENDAR_DAYS * DAY_MS];
  const events = calendar.between(from, to, asOf).filter((event) => event.impact !== 'low' && affects(event, contract));
  const text = events
    .slice(0, MAX_EVENTS)
    .map((event) => JSON.stringify(eventView(event)))
    .join('\n');
  return {
    sources: text ? [{ title: 'Economic calendar', url: null, text }] : [],
    missing: [
      ...(calendar.coversRange(from, to)
        ? []
        : [`The calendar does not cover all of the ${CALENDAR_DAYS} days either side.`]),
      ...(events.length > MAX_EVENTS ? [`Only the first ${MAX_EVENTS} of ${events.length} events were read.`] : []),
    ],
  };
}

/** One source that fails is a gap in the report, not the end of it. */
const tolerating = (what: string, read: () => Promise<Found>): Promise<Found> =>
  read().catch((error) => {
    if (error instanceof AppError) return { sources: [], missing: [`${what} failed. ${error.message}`] };
    throw error;
  });

/** A package's sources as they stood at a moment. The web has no past, so only a live moment reads it. */
export async function readSources(
  { calendar, web }: SourceNeeds,
  wanted: SentimentContent,
  moment: Moment,
  signal: AbortSignal,
): Promise<Found> {
  const context = { actor: SYSTEM, signal };
  const search = (query: string) =>
    tolerating(`The search for "${query}"`, async () => {
      const { results, notes } = await web.handlers.web_search({ query, count: RESULTS_PER_QUERY }, context);
      return {
        sources: results.map(({ title, url, snippet }) => ({ title: title || url, url, text: snippet })),
        missing: notes.map((note) => `The search for "${query}" was partial. ${note}`),
      };
    });
  const read = (address: string) =>
    tolerating(`Reading ${address}`, async () => {
      const { title, url, text } = await web.handlers.web_fetch({ url: address, offset: 0 }, context);
      return { sources: [{ title: title || url, url, text }], missing: [] };
    });
  const usesWeb = wanted.queries.length + wanted.urls.length > 0;
  const leftOut: Found = {
    sources: [],
    missing: usesWeb ? ['Web sources were left out, since they cannot be read as they were then.'] : [],
  };

  const parts = await Promise.all([
    ...(wanted.include_calendar ? [fromCalendar(calendar, wanted.symbol, moment)] : []),
    ...(moment.isLive ? [...wanted.urls.map(read), ...wanted.queries.map(search)] : [leftOut]),
  ]);
  return { sources: parts.flatMap(({ sources }) => sources), missing: parts.flatMap(({ missing }) => missing) };
}
