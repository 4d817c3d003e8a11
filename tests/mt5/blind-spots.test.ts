import { describe, expect, it } from 'vitest';
import { addMt5Account } from '../support/mt5';
import { type ProtectedDesk, startProtectedDesk } from './protected-desk';
import type { StandIn } from './terminal';

const titles = async (desk: ProtectedDesk) => (await desk.riskMessages()).map(({ title }) => title);
const untilTold = (desk: ProtectedDesk, title: string) =>
  desk.beatUntil(async () => (await titles(desk)).includes(title));
const denials = async (desk: ProtectedDesk) =>
  (await desk.agent('preview_trade', { symbol: 'EURUSD', side: 'buy', volume: 0.1, stop_loss: 1.0951 })).reasons;

function holdUnpricedYen(terminal: StandIn): void {
  Object.assign(terminal.symbol('USDJPY'), { tickValueError: 0, profitError: 0 });
  terminal.byHand({ symbol: 'USDJPY', type: 0, volume: 0.1, sl: 149 });
}

describe('a held symbol that the broker cannot price', () => {
  const UNKNOWN = 'Broker: the risk in USDJPY is unknown';

  it('leaves the daily limit to flatten everything, that symbol too', async () => {
    const desk = await startProtectedDesk();
    holdUnpricedYen(desk.terminal);
    desk.buyTwoLots();
    desk.lose(2980);
    await untilTold(desk, UNKNOWN);
    expect(desk.terminal.book.positions).toHaveLength(2);
    desk.lose(3000);
    await desk.untilFlat();
    expect(await desk.status()).toMatchObject({ day_pnl: -3000.8, unpriced_symbols: [], open_risk: 0 });
  });

  it('is told once, also across a restart, denies entries, and is told again when it is priced', async () => {
    const desk = await startProtectedDesk();
    holdUnpricedYen(desk.terminal);
    await untilTold(desk, UNKNOWN);
    await desk.restart();
    await desk.watchFor(20);
    expect(await desk.riskMessages()).toMatchObject([
      { title: UNKNOWN, severity: 'critical', body: expect.stringContaining('what a move in USDJPY is worth') },
    ]);
    const unknownRisk = { code: 'unknown_risk', message: expect.stringContaining('cannot be priced') };
    expect(await desk.status()).toMatchObject({
      open_risk: null,
      open_positions: 1,
      unpriced_symbols: ['USDJPY'],
      breaches: [unknownRisk],
    });
    expect(await denials(desk)).toEqual([unknownRisk]);

    Object.assign(desk.terminal.symbol('USDJPY'), { tickValueError: 1, profitError: 1 });
    await untilTold(desk, 'Broker: the risk in USDJPY is no longer unknown');
    expect((await desk.status()).open_risk).toBeCloseTo(67, 0);
    expect(await denials(desk)).toEqual([]);
  });

  it('denies entries under no limit at all, and never an exit', async () => {
    const desk = await startProtectedDesk();
    await desk.trader('update_risk_settings', { max_daily_loss_percent: null, count_foreign_trades: false });
    holdUnpricedYen(desk.terminal);
    expect(await denials(desk)).toMatchObject([{ code: 'unknown_risk' }]);
    const [position] = await desk.positions();
    await desk.trader('change_trade', { action: 'close', trade_id: position?.trade_id });
    expect(desk.terminal.book.positions).toEqual([]);
  });

  it('on another account denies entries under the global limits, which are still judged', async () => {
    const desk = await startProtectedDesk();
    const other = await addMt5Account(desk);
    holdUnpricedYen(other.terminal);
    expect(await denials(desk)).toMatchObject([
      { code: 'unknown_risk', message: expect.stringMatching(/^Across all demo accounts: .*USDJPY/) },
    ]);
    desk.buyTwoLots();
    other.terminal.byHand({ symbol: 'EURUSD', type: 0, volume: 2 });
    other.terminal.setPrice('EURUSD', 1.07);
    await desk.untilFlat();
    expect(await titles(desk)).toContain('All demo accounts: the daily loss limit is reached');
  });
});

describe('an account that cannot be judged', () => {
  const [BLIND, BACK] = ['Broker: its limits cannot be judged', 'Broker: its limits are judged again'];

  it.each(['positions_get', 'history_deals_get'] as const)(
    'says so once while %s fails, says when it is over, and then acts',
    async (call) => {
      const desk = await startProtectedDesk();
      desk.buyTwoLots();
      await desk.positions();
      desk.terminal.state.failing.add(call);
      await untilTold(desk, BLIND);
      desk.lose(3000);
      await desk.watchFor(15);
      expect(await desk.riskMessages()).toMatchObject([
        { title: BLIND, severity: 'critical', body: expect.stringContaining('Call failed') },
      ]);
      desk.terminal.state.failing.clear();
      await desk.untilFlat();
      await untilTold(desk, BACK);
    },
  );

  it('says nothing of one failed read', async () => {
    const desk = await startProtectedDesk();
    desk.buyTwoLots();
    for (let reads = 0; reads < 2; reads++) desk.terminal.failNext('positions_get', -1, 'Terminal: Call failed');
    await desk.watchFor(15);
    expect(await titles(desk)).toEqual([]);
  });

  it('says so after a minute offline with trades under protection, and when it is back', async () => {
    const desk = await startProtectedDesk();
    desk.buyTwoLots();
    await desk.positions();
    desk.terminal.info.connected = false;
    await desk.watchFor(15);
    expect(await titles(desk)).toEqual([]);
    await desk.clock.advance(60_000);
    await untilTold(desk, BLIND);
    desk.terminal.info.connected = true;
    await untilTold(desk, BACK);
    expect(await titles(desk)).toEqual([BLIND, BACK]);
  });

  it('says that the global limits are not judged while another account cannot be read', async () => {
    const desk = await startProtectedDesk();
    const other = await addMt5Account(desk, { name: 'Other' });
    other.terminal.state.failing.add('positions_get');
    desk.buyTwoLots();
    await desk.restart();
    await untilTold(desk, 'Broker: the global limits cannot be judged on the total');
    expect((await desk.status()).pool_doubt).toMatch(/^Other cannot be read/);
    desk.lose(3000);
    await desk.untilFlat();
    other.terminal.state.failing.clear();
    await untilTold(desk, 'Broker: the global limits are judged on the total again');
    expect((await desk.status()).pool_doubt).toBeNull();
  });

  it('still flattens when a breach cannot be put on record, and says what failed', async () => {
    const desk = await startProtectedDesk();
    desk.buyTwoLots();
    desk.sql(`create trigger refuse before insert on audit_record when new.action = 'risk.breach'
              begin select raise(abort, 'no room for it'); end`);
    desk.lose(3000);
    await desk.untilFlat();
    await untilTold(desk, 'Broker: the risk monitor keeps failing');
    desk.sql('drop trigger refuse');
    await untilTold(desk, 'Broker: the risk monitor works again');
    expect(await titles(desk)).toContain('Broker: the daily loss limit is reached');
    expect(desk.loggedErrors.splice(0)).toContainEqual({ err: expect.objectContaining({ message: 'no room for it' }) });
  });
});
