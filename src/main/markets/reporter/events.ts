import type { Impact } from '#shared/catalogue/news';
import { midnightOf } from '#shared/units';
import { fromSeconds } from '../brokers/mt5/mailbox';
import { homeZoneOf } from '../calendar/calendar';
import type { CalendarEvent } from '../calendar/tables';

const IMPACTS: Record<string, Impact> = { CALENDAR_IMPORTANCE_HIGH: 'high', CALENDAR_IMPORTANCE_MODERATE: 'medium' };
const MULTIPLIERS: Record<string, string> = {
  CALENDAR_MULTIPLIER_THOUSANDS: 'K',
  CALENDAR_MULTIPLIER_MILLIONS: 'M',
  CALENDAR_MULTIPLIER_BILLIONS: 'B',
  CALENDAR_MULTIPLIER_TRILLIONS: 'T',
};

/** A row of the reporter's answer. Its time is on the server's clock, and its figures are in millionths. */
export function eventOf([, wall, offset, currency = '', country, name = '', ...rest]: string[]): CalendarEvent {
  const [importance = '', type, timeMode, unit, multiplier = '', ...figures] = rest;
  const suffix = unit === 'CALENDAR_UNIT_PERCENT' ? '%' : (MULTIPLIERS[multiplier] ?? '');
  const [forecast = null, previous = null, actual = null] = figures.map((one) =>
    one ? `${Number(one) / 1e6}${suffix}` : null,
  );
  const allDay = timeMode !== 'CALENDAR_TIMEMODE_DATETIME';
  return {
    time: allDay ? homeZoneOf(currency).toUtc(midnightOf(fromSeconds(wall))) : fromSeconds(wall) - fromSeconds(offset),
    currency,
    // The euro's countries publish figures of the same name.
    title: currency === 'EUR' && country !== 'EU' ? `${country} ${name}` : name,
    impact: type === 'CALENDAR_TYPE_HOLIDAY' ? 'holiday' : (IMPACTS[importance] ?? 'low'),
    allDay,
    forecast,
    previous,
    actual,
  };
}
