import { z } from 'zod';
import { accountId, listed, marketSource, notes, paging, symbol, time } from './fields';
import { family } from './operation';
import { researchOperations } from './research';

const operation = family('News');

/** Weakest first. */
export const IMPACTS = ['holiday', 'low', 'medium', 'high'] as const;
export type Impact = (typeof IMPACTS)[number];

/** A week of the feed is about 20,000 characters. */
export const MAX_CALENDAR_CHARS = 800_000;

export const eventSchema = z.object({
  time: z.string(),
  currency: z.string(),
  impact: z.enum(IMPACTS),
  title: z.string(),
  all_day: z.boolean(),
  /** The date of an all-day event, as YYYY-MM-DD. */
  day: z.string().optional(),
  forecast: z.string().nullable(),
  previous: z.string().nullable(),
  actual: z.string().nullable(),
});
export type EventView = z.infer<typeof eventSchema>;

const filters = {
  symbol: symbol.optional().describe('Only this symbol’s currencies'),
  currencies: z.array(z.string().trim().length(3)).max(20).optional(),
  min_impact: z.enum(IMPACTS).optional(),
  account_id: accountId,
  limit: paging.limit.default(50),
  cursor: paging.cursor,
};

const events = {
  ...marketSource,
  market_time: z.string(),
  from: z.string(),
  to: z.string(),
  events: z.array(eventSchema),
  complete: z.boolean(),
  ...listed,
};

const status = z.object({
  feed: z.enum(['on', 'off', 'offline']),
  fetched_at: z.string().nullable(),
  error: z.string().nullable(),
  weeks: z.number(),
  first_week: z.string().nullable(),
  last_week: z.string().nullable(),
});

export const newsOperations = {
  get_economic_calendar: operation({
    description:
      'Lists economic events in a time range, this week by default. When complete is false, part of the range ' +
      'is not in the calendar, so no events does not mean no news.',
    access: 'read',
    input: {
      week_of: time.optional().describe('Any time in the wanted week, instead of from'),
      from: time.optional(),
      to: time.optional().describe('Exclusive; a week after from if omitted'),
      ...filters,
    },
    output: events,
  }),
  get_todays_news: operation({
    description: 'Lists the economic events of the account’s present market day, past ones too.',
    access: 'read',
    input: { timezone: z.string().max(60).default('UTC').describe('Whose day, such as Europe/London'), ...filters },
    output: events,
  }),
  get_upcoming_events: operation({
    description: 'Lists the next economic events. Check it before an entry. If complete is false, some may be missing.',
    access: 'read',
    core: true,
    input: {
      hours: z.number().positive().max(336).default(24),
      ...filters,
      min_impact: z.enum(IMPACTS).default('medium'),
    },
    output: events,
  }),
  get_calendar_status: operation({
    description: 'Says which weeks the calendar holds, and how its last refresh went.',
    access: 'person',
    input: {},
    output: { status },
  }),
  refresh_calendar: operation({
    description: 'Fetches this week’s calendar now, unless the feed was asked in the last five minutes.',
    access: 'person',
    openWorld: true,
    input: {},
    output: { status },
  }),
  set_calendar_feed: operation({
    description: 'Switches the calendar’s automatic refresh on or off.',
    access: 'person',
    input: { enabled: z.boolean() },
    output: { status },
  }),
  import_calendar: operation({
    description:
      'Imports the text of a ForexFactory JSON or XML export. A whole week in it replaces the stored events of the currencies, impacts and days that it has.',
    access: 'person',
    input: {
      content: z.string().max(MAX_CALENDAR_CHARS, 'the file is too large; import a few months at a time'),
      timezone: z.string().max(60).default('UTC').describe('The zone of times that name none'),
    },
    output: { events: z.number(), weeks: z.number(), from: z.string(), to: z.string(), notes },
  }),
  ...researchOperations,
};
