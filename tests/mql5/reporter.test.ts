import { describe, expect, it, onTestFinished } from 'vitest';
import { startMt5Desk } from '../mt5/mt5-desk';
import { canRunMql5 } from './compile';
import { attachReporter } from './reporter';

const BANDS = { symbol: 'eurusd', timeframe: 'H1', indicator: 'mine\\bands.ex5' } as const;
const US = { currency: 'USD', country: 'US' };

/** The server is 2 hours ahead of UTC, and it is Wednesday 14 January, 10:00 UTC. */
async function start() {
  const desk = await startMt5Desk();
  const reporter = await attachReporter(desk.terminal);
  onTestFinished(reporter.kill);
  reporter.state.events = [
    { ...US, at: '2026-01-13T15:30', name: 'CPI m/m', kinds: [3, 1, 0, 1, 0], figures: [300_000, -100_000, 0] },
    { currency: 'JPY', country: 'JP', at: '2026-01-12T00:00', name: 'Coming of Age Day', kinds: [0, 2, 1, 0, 0] },
    { ...US, at: '2026-01-15T15:30', name: 'Jobless Claims', kinds: [2, 1, 0, 0, 1], figures: [215e6, 208e6, null] },
    { currency: 'EUR', country: 'DE', at: '2026-01-16T09:00', name: 'CPI m/m', kinds: [1, 1, 0, 1, 0] },
    { ...US, at: '2026-01-18T09:00', name: 'Next week', kinds: [1, 0, 0, 0, 0] },
  ];
  return { ...desk, ...reporter, reported: reporter.state };
}

describe.skipIf(!canRunMql5)('the reporter', () => {
  it('lists the Expert Advisors on the charts, and says when it is gone', async () => {
    const { agent, during, remove } = await start();
    expect((await during(agent('list_account_strategies', {}))).experts).toEqual([
      { name: 'CountersignReporter', symbol: 'EURUSD', timeframe: 'H1', ours: true },
      { name: 'Grid mästare', symbol: 'XAUUSD', timeframe: 'M15', ours: false },
    ]);
    await remove();
    await expect(agent('list_account_strategies', {})).rejects.toThrow('The reporter is not running');
  });

  it('gives the calendar in UTC, with its figures, and the trader can import it', async () => {
    const { agent, trader, during } = await start();
    const { events } = await during(agent('get_terminal_calendar', {}));
    expect(events).toMatchObject([
      { title: 'Coming of Age Day', impact: 'holiday', all_day: true, day: '2026-01-12' },
      { time: '2026-01-13T13:30:00Z', impact: 'high', forecast: '0.3%', previous: '-0.1%', actual: '0%' },
      { impact: 'medium', forecast: '215K', actual: null },
      { title: 'DE CPI m/m', currency: 'EUR', impact: 'low' },
    ]);
    const filtered = await during(agent('get_terminal_calendar', { currencies: ['usd'], min_impact: 'high' }));
    expect(filtered.events).toEqual([events[1]]);

    expect(await during(trader('import_terminal_calendar', {}))).toEqual({ events: 5, weeks: 1 });
    expect(await agent('get_economic_calendar', {})).toMatchObject({ complete: true, events });
  });

  it('never passes a missing calendar off as a quiet one', async () => {
    const { agent, during, reported } = await start();
    reported.events = null;
    await expect(during(agent('get_terminal_calendar', {}))).rejects.toThrow(/could not give its calendar.*5401/);
    reported.events = [];
    await expect(during(agent('get_terminal_calendar', {}))).rejects.toThrow('calendar is empty');
  });

  it('waits for an installed indicator, gives its buffers, and releases it', async () => {
    const { agent, during, reported } = await start();
    expect((await agent('list_custom_indicators', {})).indicators).toEqual([{ name: 'Mine/Bands' }]);
    const inputs = [20, 2.5, { double: 2 }, true, 'close', ''];
    const [values, charts] = await during(
      Promise.all([
        agent('compute_custom_indicator', { ...BANDS, inputs, count: 3 }),
        agent('list_account_strategies', {}),
      ]),
    );
    expect(values.rows).toEqual([
      ['2026-01-14T08:00:00Z', 1.098, null],
      ['2026-01-14T09:00:00Z', 1.099, 0],
      ['2026-01-14T10:00:00Z', 1.1, null],
    ]);
    expect(charts.experts).toHaveLength(2);
    expect(reported.created.map((call) => call.join(' '))).toEqual([
      'EURUSD 16385 TYPE_STRING=\\Indicators\\Mine\\Bands.ex5 TYPE_INT=20 TYPE_DOUBLE=2.50 TYPE_DOUBLE=2.00 TYPE_BOOL=1 TYPE_STRING=close TYPE_STRING=',
    ]);
    expect(reported.handles).toBe(0);
  });

  it('runs nothing that is not installed, and says why an indicator gave no values', async () => {
    const { agent, during, reported, clock, onTimer } = await start();
    for (const indicator of ['../Experts/Countersign/CountersignGuard', 'Mine/Source only'])
      await expect(agent('compute_custom_indicator', { ...BANDS, indicator })).rejects.toThrow(
        'list_custom_indicators',
      );
    await expect(agent('compute_custom_indicator', { ...BANDS, inputs: ['a\n.'] })).rejects.toThrow('inputs');
    expect(reported.created).toEqual([]);

    reported.loading = -1;
    await expect(during(agent('compute_custom_indicator', BANDS))).rejects.toThrow(/could not load.*4802/);
    reported.loading = 1e6;
    const slow = agent('compute_custom_indicator', BANDS);
    await expect.poll(() => onTimer().then(() => reported.handles), { timeout: 20_000 }).toBe(1);
    clock.sleep(20_000);
    await expect(during(slow)).rejects.toThrow('gave no values in 20 seconds');
    expect(reported.handles).toBe(0);
  });
});
