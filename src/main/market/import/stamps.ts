import { DateTime } from 'luxon';
import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../shared/units';

/** A date as a wall time under each reading. The two differ only for spellings such as 01/02/2025. */
export interface Day {
  dayFirst: number | null;
  monthFirst: number | null;
}

const PLAIN_DATES = ['yyyy M d', 'yyyyMMdd', 'd MMM yyyy', 'd MMMM yyyy', 'MMM d yyyy', 'MMMM d yyyy', 'd MMM yy'];

function firstMatch(text: string, formats: string[]): number | null {
  for (const format of formats) {
    const date = DateTime.fromFormat(text, format, { zone: 'utc', locale: 'en-US' });
    if (date.isValid && date.year >= 1970 && date.year <= 2100) return date.toMillis();
  }
  return null;
}

export function parseDay(text: string): Day {
  const words = text.replace(/[-./,\s]+/g, ' ').trim();
  const plain = firstMatch(words, PLAIN_DATES);
  return {
    dayFirst: plain ?? firstMatch(words, ['d M yyyy', 'd M yy']),
    monthFirst: plain ?? firstMatch(words, ['M d yyyy', 'M d yy']),
  };
}

const TIME_OF_DAY = /^(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]0+)?)?\s*([ap]m)?$/i;

/** Milliseconds since midnight. */
export function parseTimeOfDay(text: string): number | null {
  const [, hours, minutes, seconds = '0', half] = TIME_OF_DAY.exec(text) ?? [];
  if (hours === undefined || Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 59)
    return null;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hours);
  return hour * HOUR_MS + Number(minutes) * MINUTE_MS + Number(seconds) * SECOND_MS;
}

/** Splits a cell that holds a date and perhaps a time. */
export function splitStamp(text: string): [date: string, time: string | undefined] {
  const [, date, time] = /^(.*?)[\sT]+(\d{1,2}:.*)$/.exec(text) ?? [];
  return [date ?? text, time];
}
