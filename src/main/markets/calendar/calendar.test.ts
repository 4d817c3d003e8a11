import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { UTC, zoneNamed } from '#engine/zones';
import { toIso } from '#shared/units';
import { calendarWeek } from '../../../../tests/support/calendar';
import { exportedBars, realFile, TEST_DATA } from '../../../../tests/support/files';
import { NOW, startRig } from '../../../../tests/support/rig';
import { readExport } from './read-export';

const titles = ({ events }: { events: { title: string }[] }) => events.map(({ title }) => title);

const xmlEvent = (date: string, time: string, impact = 'High') =>
  `<?xml version="1.0"?><weeklyevents><event><title>S&amp;P PMI</title><country>usd</country>
   <date><![CDATA[${date}]]></date><time><![CDATA[${time}]]></time><impact>${impact}</impact>
   <forecast /><previous>5.0</previous></event></weeklyevents>`;

describe('the calendar', () => {
  it('lists what is ahead for a symbol, and says when it cannot know', async () => {
    const { agent, trader, restart } = await startRig();
    expect(await agent('get_upcoming_events', {})).toMatchObject({ events: [], complete: false });

    const content = calendarWeek(NOW, [
      { date: '2026-01-14T04:00:00-05:00', title: 'Past', country: 'EUR' },
      { date: '2026-01-14T08:30:00-05:00' },
      { date: '2026-01-14T09:00:00-05:00', title: 'Tankan', country: 'JPY' },
      { date: '2026-01-14T21:00:00-05:00', title: 'OPEC', country: 'All', impact: 'Medium' },
    ]);
    expect(await trader('import_calendar', { content })).toMatchObject({ events: 9, weeks: 1, notes: [] });
    await restart();

    const ahead = await agent('get_upcoming_events', { symbol: 'eurusd' });
    expect(titles(ahead)).toEqual(['CPI m/m', 'OPEC']);
    expect(ahead).toMatchObject({ complete: true, events: [{ time: '2026-01-14T13:30:00Z' }, {}] });
    expect(titles(await agent('get_todays_news', { min_impact: 'medium' }))).toEqual(['Past', 'CPI m/m', 'Tankan']);
    expect(titles(await agent('get_todays_news', { timezone: 'UTC-5', currencies: ['jpy'] }))).toEqual([
      'Tankan',
      'OPEC',
    ]);
    expect((await agent('get_upcoming_events', { hours: 168 })).complete).toBe(false);
  });

  it('moves a rescheduled event, and keeps other weeks', async () => {
    const { agent, trader } = await startRig();
    for (const date of ['2026-01-07T13:30:00Z', '2026-01-14T13:30:00Z', '2026-01-15T13:30:00Z']) {
      await trader('import_calendar', { content: calendarWeek(date, [{ date }]) });
    }
    const { events } = await agent('get_economic_calendar', {
      from: '2026-01-05',
      to: '2026-01-17',
      min_impact: 'high',
    });
    expect(events.map(({ time }) => time)).toEqual(['2026-01-07T13:30:00Z', '2026-01-15T13:30:00Z']);
  });

  const weekdaysOf = (country: string, impact: string, title: string, days = [12, 13, 14, 15, 16]) =>
    days.map((day) => ({ date: `2026-01-${day}T14:00:00Z`, country, impact, title: `${title} ${day}` }));
  const HIGH_USD = weekdaysOf('USD', 'High', 'CPI');
  const WHOLE = [...HIGH_USD, ...weekdaysOf('USD', 'Low', 'Oil'), ...weekdaysOf('EUR', 'High', 'ZEW')];

  it.each([
    ['one currency', WHOLE.filter(({ country }) => country === 'USD'), 5],
    ['one impact', WHOLE.filter(({ impact }) => impact === 'High'), 5],
    ['four days', WHOLE.filter(({ title }) => !title.endsWith('16')), 3],
  ])('loses nothing to a file of %s, and says what it kept', async (_filter, events, kept) => {
    const { agent, trader } = await startRig();
    await trader('import_calendar', { content: JSON.stringify(WHOLE) });
    const { notes } = await trader('import_calendar', { content: JSON.stringify(events) });
    expect(notes).toEqual([expect.stringContaining(`${kept} stored events were kept`)]);
    expect((await agent('get_economic_calendar', {})).events).toHaveLength(15);
  });

  it('names the events that a file removes, and the few currencies of a week that it makes known', async () => {
    const { trader } = await startRig();
    const notesOf = async (events: object[]) =>
      (await trader('import_calendar', { content: JSON.stringify(events) })).notes;
    expect(await notesOf(HIGH_USD)).toEqual([expect.stringMatching(/only USD.*blackout/)]);
    expect(await notesOf(HIGH_USD.toSpliced(2, 1))).toEqual([expect.stringMatching(/removed.*USD CPI 14/)]);
  });

  it.each(['America/Los_Angeles', 'America/New_York', 'UTC', 'Asia/Tokyo'])(
    'keeps an all-day event on its own date in %s',
    async (timezone) => {
      const { agent, trader } = await startRig();
      const allDay = (title: string, date: string) => ({ title, date, time: 'All Day', country: 'USD', impact: 'Low' });
      const holiday = (country: string, date: string) => ({ title: country, date, country, impact: 'Holiday' });
      const content = JSON.stringify([
        allDay('Yesterday', '01-13-2026'),
        allDay('Today', '01-14-2026'),
        allDay('Tomorrow', '01-15-2026'),
        holiday('JPY', '2026-01-13T19:00:00-05:00'),
        holiday('EUR', '2026-01-14T02:00:00-05:00'),
        holiday('CNY', '2026-01-14T19:01:00-05:00'),
      ]);
      await trader('import_calendar', { content });
      const today = await agent('get_todays_news', { timezone });
      expect(titles(today)).toEqual(['JPY', 'Today', 'EUR']);
      expect(today.events.map(({ day }) => day)).toEqual(Array(3).fill('2026-01-14'));
    },
  );

  it('does not take one event for a whole week', async () => {
    const { agent, trader } = await startRig();
    expect(await trader('import_calendar', { content: xmlEvent('01-14-2026', '1:30pm') })).toMatchObject({ weeks: 0 });
    expect(await agent('get_economic_calendar', {})).toMatchObject({ complete: false, events: [{ title: 'S&P PMI' }] });
  });

  it('shows a replay no figure before it was published', async () => {
    const { agent, trader, folder } = await startRig();
    const path = folder.write('bars.csv', exportedBars(Array.from({ length: 12 }, () => 1.1)));
    await trader('import_history', { path, symbol: 'EURUSD' });
    for (const date of ['2025-03-04T10:30:00Z', '2025-03-11T10:30:00Z']) {
      const content = calendarWeek(date, [{ date, forecast: '1', previous: '2', actual: '3' }]);
      await trader('import_calendar', { content });
    }
    const figures = async () =>
      (await agent('get_economic_calendar', { to: '2025-03-15', min_impact: 'high' })).events.map(
        ({ forecast, previous, actual }) => [forecast, previous, actual],
      );

    await trader('start_replay', { from: '2025-03-04T10:20:00Z', paused: true });
    expect(await figures()).toEqual([
      ['1', '2', null],
      [null, null, null],
    ]);
    await trader('step_replay', { bars: 3 });
    expect(await figures()).toEqual([
      ['1', '2', '3'],
      [null, null, null],
    ]);
  });
});

describe('an export', () => {
  it.each([
    ['12-10-2023', '11:50pm', 'UTC', '2023-12-10T23:50:00Z'],
    ['12/10/2023', '12:01 AM', 'UTC', '2023-12-10T00:01:00Z'],
    ['2023-07-10', '08:30', 'America/New_York', '2023-07-10T12:30:00Z'],
    ['12-10-2023', 'All Day', 'UTC', '2023-12-10T05:00:00Z'],
  ])('reads %s %s in %s', (date, time, zone, expected) => {
    const [event] = readExport(`\uFEFF${xmlEvent(date, time)}`, zoneNamed(zone));
    expect(toIso(event?.time ?? 0)).toBe(expected);
    expect(event).toMatchObject({ currency: 'USD', forecast: null, previous: '5.0', allDay: time === 'All Day' });
  });

  it.each([
    [xmlEvent('25-12-2023', '1:00pm'), /Event 1.*"25-12-2023" is not a date with the month/],
    [xmlEvent('12-10-2023', 'noonish'), /"noonish" is not a time/],
    [xmlEvent('12-10-2023', '1:00pm', 'Severe'), /impact "Severe"/],
    [xmlEvent('12-10-2023', '1:00pm').slice(0, -20), /not a whole JSON or XML/],
    ['<html><body>Request denied</body></html>', /no events/],
    ['[{"title":"CPI"}]', /Event 1.*country/],
    [' \n', /It is empty/],
  ])('is refused with the cause (%#)', (text, message) => {
    expect(() => readExport(text, UTC)).toThrow(message);
  });

  it.skipIf(!TEST_DATA).each([
    ['xml', 107, 'Federal Funds Rate', '2023-12-13T19:00:00Z'],
    ['json', 108, 'Non-Farm Employment Change', '2025-04-04T12:30:00Z'],
  ])('reads a real week as %s', async (format, events, title, time) => {
    const { agent, trader } = await startRig();
    const content = readFileSync(realFile(`calendar/ff_calendar_thisweek.${format}`), 'utf8');
    expect(await trader('import_calendar', { content })).toMatchObject({ events, weeks: 1, notes: [] });
    const found = await agent('get_economic_calendar', { from: time });
    expect(found.events).toContainEqual(expect.objectContaining({ title, time, impact: 'high' }));
  });
});
