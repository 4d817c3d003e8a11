import { expect, onTestFinished } from 'vitest';
import { calendarWeek } from '../../support/calendar';
import { NOW } from '../../support/rig';
import { startSite } from '../../support/site';
import { having, test } from './connected';

const titlesOf = ({ events }: { events: { title: string }[] }) => events.map(({ title }) => title);

export function outsideTools() {
  test('read the calendar by week, by day and ahead', async ({ app: { call, trader } }) => {
    const content = calendarWeek(NOW, [
      { date: '2026-01-14T08:00:00Z', title: 'Earlier' },
      { date: '2026-01-14T13:30:00Z', title: 'Later' },
      { date: '2026-01-16T13:30:00Z', title: 'Friday' },
    ]);
    await trader('import_calendar', { content });
    const euro = { symbol: 'EURUSD' };
    expect(titlesOf(await call('get_economic_calendar', euro))).toEqual(['Earlier', 'Later', 'Friday']);
    expect(titlesOf(await call('get_todays_news', euro))).toEqual(['Earlier', 'Later']);
    expect(titlesOf(await call('get_upcoming_events', euro))).toEqual(['Later']);
  });

  test('search the web, and read what is found', async ({ app: { call, trader } }) => {
    const site = await startSite(({ url }, response) => {
      const results = [{ title: 'Rates', url: `${site.origin}/rates`, content: 'On hold.' }];
      response.writeHead(200, { 'content-type': 'text/plain' });
      response.end(url === '/rates' ? 'The bank held its rate.' : JSON.stringify({ results }));
    });
    onTestFinished(site.close);
    await trader('set_search_settings', { service: 'searxng', address: site.origin });
    const { results } = await call('web_search', { query: 'ECB' });
    await trader('set_search_settings', { service: null });
    expect(results).toMatchObject([{ title: 'Rates', snippet: 'On hold.' }]);
    expect(await call('web_fetch', { url: results[0]?.url ?? '' })).toMatchObject({
      untrusted: true,
      text: 'The bank held its rate.',
    });
  });

  test('tell the trader, now or at a price', async ({ app: { call } }) => {
    const message = 'The range has broken.';
    expect((await call('emit_alert', { message })).status).toBe('emitted');
    expect((await call('emit_alert', { message })).status).toBe('duplicate');
    expect((await call('list_messages', {})).messages).toContainEqual(having({ quoted: `Claude: ${message}` }));

    const { alert } = await call('create_price_alert', { symbol: 'EURUSD', price: 9 });
    expect((await call('list_alerts', {})).alerts).toMatchObject([
      { id: alert.id, condition: 'above', state: 'armed' },
    ]);
    await call('delete_alert', { alert_id: alert.id });
    expect((await call('list_alerts', {})).alerts).toEqual([]);
  });
}
