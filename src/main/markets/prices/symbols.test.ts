import { describe, expect, it } from 'vitest';
import { exportedBars } from '../../../../tests/support/files';
import { startRig } from '../../../../tests/support/rig';
import { brokerNamesFor } from '../brokers/symbol-names';

describe('symbol names', () => {
  it.each([
    ['eur/usd', ['EURUSD.a', 'EURGBP.a'], ['EURUSD.a']],
    ['EURUSD', ['EURUSD', 'EURUSDm'], ['EURUSD']],
    ['EURUSD', ['EURUSD.raw', 'EURUSDm'], ['EURUSD.raw', 'EURUSDm']],
    ['NAS100', ['US100.cash', 'US30.cash'], ['US100.cash']],
    ['BTCUSD', ['BTCUSDT'], []],
    ['US30', ['US3000'], []],
  ])('%s among %j means %j', (wanted, names, expected) => {
    expect(brokerNamesFor(wanted, names)).toEqual(expected);
  });

  it('are checked against the broker, and grouped', async () => {
    const { agent } = await startRig();
    expect(await agent('check_symbol', { symbol: 'gold' })).toMatchObject({ symbol: 'XAUUSD', tradable: true });
    const typo = await agent('check_symbol', { symbol: 'GBPUDS' });
    expect(typo).toMatchObject({ symbol: null, tradable: false, candidates: ['GBPUSD'] });
    const { presets } = await agent('list_symbol_presets', {});
    expect(presets).toContainEqual({ name: 'metals', symbols: ['XAUUSD'], missing: ['XAGUSD'] });
  });
});

describe('market hours', () => {
  it('never end on the simulated market', async () => {
    const { agent } = await startRig();
    const hours = await agent('get_market_hours', { symbol: 'EURUSD' });
    expect(hours).toMatchObject({ is_open: true, next_open: null, next_close: null, open_sessions: ['London'] });
    expect(hours.weekly_hours.map(({ open, close }) => `${open}-${close}`)).toEqual(Array(7).fill('00:00-24:00'));
  });

  it('are read off the bars, on the broker’s clock, through a holiday', async () => {
    const { agent, trader, folder } = await startRig();
    const everyHour = exportedBars(Array(24 * 33).fill(1.1), { start: '2025-01-06T00:00:00Z', minutes: 60 });
    const isTraded = (row: string) => {
      const [day = '', time = ''] = row.split('\t');
      const weekday = new Date(day.replaceAll('.', '-')).getUTCDay();
      return weekday % 6 !== 0 && time !== '00:00:00' && day !== '2025.01.20';
    };
    const path = folder.write('bars.csv', everyHour.split('\r\n').filter(isTraded).join('\n'));
    await trader('import_history', { path, symbol: 'XAUUSD', timezone: 'NY+7' });
    await trader('start_replay', { from: '2025-01-31T12:00:00Z', paused: true });

    const hours = await agent('get_market_hours', { symbol: 'XAUUSD' });
    const weekdays = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday'];
    expect(hours.weekly_hours).toEqual(weekdays.map((day) => ({ day, open: '01:00', close: '24:00' })));
    expect(hours).toMatchObject({ next_close: '2025-01-31T22:00:00Z', next_open: '2025-02-02T23:00:00Z' });
  });
});
