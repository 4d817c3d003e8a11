import { DAY_MS, HOUR_MS } from '#shared/units';

export interface ScriptedEvent {
  /** ISO 8601. */
  date: string;
  title?: string;
  country?: string;
  impact?: string;
  forecast?: string;
  previous?: string;
  actual?: string;
}

/** The text of ForexFactory's JSON for the week around `midweek`: these events, and a minor Swiss one each weekday. */
export function calendarWeek(midweek: string | number, events: ScriptedEvent[] = []): string {
  const day = new Date(midweek);
  const sunday = day.setUTCHours(0, 0, 0, 0) - day.getUTCDay() * DAY_MS;
  const minor = [1, 2, 3, 4, 5].map((weekday) => ({
    date: new Date(sunday + weekday * DAY_MS + 7 * HOUR_MS).toISOString(),
    title: 'Cantonal Survey',
    country: 'CHF',
    impact: 'Low',
  }));
  const usual = { title: 'CPI m/m', country: 'USD', impact: 'High', forecast: '', previous: '' };
  return JSON.stringify([...minor, ...events].map((event) => ({ ...usual, ...event })));
}
