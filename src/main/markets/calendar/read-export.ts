import { XMLParser } from 'fast-xml-parser';
import { DateTime } from 'luxon';
import { z } from 'zod';
import type { Zone } from '#engine/zones';
import type { Impact } from '#shared/catalogue/news';
import { AppError, messageOf } from '#shared/errors';
import { faultsOf } from '#shared/field-faults';
import type { CalendarEvent } from './tables';
import { FEED_ZONE } from './weeks';

const IMPACT_WORDS = new Map<string, Impact>([
  ['high', 'high'],
  ['medium', 'medium'],
  ['low', 'low'],
  ['holiday', 'holiday'],
  ['non-economic', 'holiday'],
]);

const DATE_FORMATS = ['M-d-yyyy', 'yyyy-M-d'];
const TIME_FORMATS = ['h:mma', 'h:mm:ssa', 'H:mm', 'H:mm:ss'];
const NO_SET_TIME = /^(allday|tentative|day\d+|)$/i;
const AS_WALL_TIME = { zone: 'utc', locale: 'en-US' };

const words = z.string().trim().max(200);
const figure = z
  .union([words, z.number().transform(String)])
  .nullish()
  .transform((text) => text || null);

const row = z.object({
  title: words.min(1),
  country: words.regex(/^[a-z]{3}$/i, 'expected a three-letter currency'),
  date: words,
  time: words.optional(),
  impact: words,
  forecast: figure,
  previous: figure,
  actual: figure,
});

const xml = new XMLParser({
  parseTagValue: false,
  htmlEntities: true,
  transformTagName: (name) => name.toLowerCase(),
  isArray: (name) => name === 'event',
});

function rowsIn(text: string): unknown[] {
  if (text === '') throw new AppError('bad_file', 'It is empty. Expected ForexFactory’s weekly export.');
  let rows: unknown;
  try {
    rows = text.startsWith('<') ? xml.parse(text, true).weeklyevents?.event : JSON.parse(text);
  } catch (error) {
    throw new AppError('bad_file', `This is not a whole JSON or XML calendar: ${messageOf(error).slice(0, 200)}`);
  }
  if (Array.isArray(rows) && rows.length > 0) return rows;
  throw new AppError('bad_file', 'It holds no events. Expected ForexFactory’s weekly export, as JSON or XML.');
}

const wallTime = (text: string, formats: string[]) =>
  formats.map((format) => DateTime.fromFormat(text, format, AS_WALL_TIME)).find((parsed) => parsed.isValid);

function whenOf({ date, time }: z.infer<typeof row>, zone: Zone): Pick<CalendarEvent, 'time' | 'allDay'> {
  if (time === undefined) {
    const stamp = DateTime.fromISO(date.replace(' ', 'T'), AS_WALL_TIME);
    if (!stamp.isValid || !date.includes(':')) throw new Error(`"${date}" is not an ISO 8601 date and time`);
    const hasOffset = /:\d\d(\.\d+)?(Z|[+-]\d\d(:?\d\d)?)$/i.test(date);
    return { time: hasOffset ? stamp.toMillis() : zone.toUtc(stamp.toMillis()), allDay: false };
  }
  const day = wallTime(date.replace(/[/.]/g, '-'), DATE_FORMATS);
  if (!day) throw new Error(`"${date}" is not a date with the month or the year first`);
  const clock = time.replace(/\s/g, '');
  if (NO_SET_TIME.test(clock)) return { time: FEED_ZONE.toUtc(day.toMillis()), allDay: true };
  const hour = wallTime(clock, TIME_FORMATS);
  if (!hour) throw new Error(`"${time}" is not a time of day`);
  return { time: zone.toUtc(day.set({ hour: hour.hour, minute: hour.minute }).toMillis()), allDay: false };
}

function eventOf(given: unknown, zone: Zone): CalendarEvent {
  const fields = Object.entries(given ?? {}).map(([key, value]) => [key.trim().toLowerCase(), value]);
  const { data, error } = row.safeParse(Object.fromEntries(fields), { reportInput: true });
  if (!data)
    throw new AppError('bad_file', `${error.issues[0]?.path.join('.')}: ${error.issues[0]?.message}`, faultsOf(error));
  const impact = IMPACT_WORDS.get(data.impact.toLowerCase());
  if (!impact) throw new Error(`the impact "${data.impact}" is not High, Medium, Low or Holiday`);
  const { title, forecast, previous, actual } = data;
  const when = whenOf(data, zone);
  const allDay = when.allDay || impact === 'holiday';
  return { time: when.time, allDay, currency: data.country.toUpperCase(), title, impact, forecast, previous, actual };
}

/** Reads ForexFactory's export, oldest first. One bad event refuses it all: a skipped one could be the one that matters. */
export const readExport = (text: string, zone: Zone): CalendarEvent[] =>
  rowsIn(text.trim())
    .map((given, index) => {
      try {
        return eventOf(given, zone);
      } catch (error) {
        const ofEvent = (fault: string) => `Event ${index + 1} cannot be read: ${fault} Nothing was stored.`;
        const plain = error instanceof AppError ? error.forTrader.plain : undefined;
        throw new AppError('bad_file', ofEvent(`${messageOf(error)}.`), { plain: plain && ofEvent(plain) });
      }
    })
    .sort((a, b) => a.time - b.time);
