import { DAY_MS, MINUTE_MS, toIso } from '#shared/units';

type Instant = string | number | Date;

export const LOCAL_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

export const NAMED_ZONES = [...new Set([LOCAL_ZONE, 'UTC', ...Intl.supportedValuesOf('timeZone')])];

/** In the trader's own time zone, unless the options name another. */
function formatter(options: Intl.DateTimeFormatOptions): (time: Instant) => string {
  const { format } = new Intl.DateTimeFormat('en-GB', options);
  return (time) => format(new Date(time));
}

const thisYear = formatter({ day: 'numeric', month: 'short', hour: '2-digit', minute: '2-digit' });
const otherYear = formatter({ dateStyle: 'medium', timeStyle: 'short' });

export const formatTime = (time: Instant): string =>
  (new Date(time).getFullYear() === new Date().getFullYear() ? thisYear : otherYear)(time);

export const exactTime = formatter({ dateStyle: 'medium', timeStyle: 'medium' });

export const formatMonth = formatter({ month: 'long', year: 'numeric' });

/** History is shown in UTC, so that it can be compared with the file and with what agents are told. */
export const utcTime = formatter({ dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' });
export const utcDate = formatter({ dateStyle: 'medium', timeZone: 'UTC' });
export const utcDay = formatter({ weekday: 'long', day: 'numeric', month: 'long', timeZone: 'UTC' });
export const utcMonth = formatter({ month: 'short', year: 'numeric', timeZone: 'UTC' });

export const formatPeriod = (from: string, to: string): string => `${utcDate(from)} to ${utcDate(to)}`;

/** A period whose end is exclusive, as a backtest's is, named by its first and its last day. */
export const formatSpan = (from: string, before: string): string =>
  `${utcDate(from)} to ${utcDate(Math.max(Date.parse(from), Date.parse(before) - 1))}`;

const shiftedDay = (time: string, byMs: number): string => time && toIso(Date.parse(time) + byMs).slice(0, 10);

/** A screen's "Until" includes its day, and an operation's `to` is exclusive. These turn one into the other. */
export const dayAfter = (until: string): string => shiftedDay(until, DAY_MS);
export const lastDayBefore = (to: string): string => shiftedDay(to, -1);

const NEWS_WEEK = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'America/New_York' });

export const formatNewsWeek = (from: string, before: string): string =>
  NEWS_WEEK.formatRange(Date.parse(from), Date.parse(before) - 1);

/** What the trader's clock read at an instant, as though it were UTC. */
export const wallTime = (time: number): number => time - new Date(time).getTimezoneOffset() * MINUTE_MS;

export const toUtcField = (time: number): string => toIso(time).slice(0, 16);

/** As a `datetime-local` field holds it: the trader's own time, with no zone. */
export const toLocalField = (iso?: string | null): string => (iso ? toUtcField(wallTime(Date.parse(iso))) : '');
