import { isAbsolute } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { latestBars } from '#engine/bars';
import { volumeForRisk } from '#engine/pricing';
import { createPython } from '../../src/main/markets/brokers/mt5/python';
import { startSidecar } from '../../src/main/markets/brokers/mt5/sidecar';
import { tempFolder } from '../support/files';
import { manualClock } from '../support/manual-clock';
import { addTerminal } from '../support/mt5';
import { ROOT } from '../support/processes';
import { NOW, startRig } from '../support/rig';
import { launchFor, startBareBroker } from './bare-broker';
import { connectStandIn } from './connection';
import { startMt5Desk } from './mt5-desk';
import { standInCommand } from './terminal';

const symbol = 'EURUSD';

/** Each of these went wrong for the users of some other bridge to MetaTrader 5. */
describe('known pitfalls', () => {
  it('1. sends a fresh price, and takes success from the retcode', async () => {
    const { terminal, buy } = await startBareBroker();
    terminal.symbol(symbol).trade_exemode = 1;
    terminal.setPrice(symbol, 1.101);
    expect(await buy()).toMatchObject({ outcome: 'done', price: 1.1011 });
    expect(terminal.sent()).toMatchObject([{ price: 1.1011 }]);
    terminal.answerNextOrder(10015);
    expect(await buy()).toEqual({ outcome: 'refused', message: expect.stringMatching(/that price.*10015/) });
  });

  it('2. chooses the filling from the execution mode and the mask', async () => {
    const { terminal, buy } = await startBareBroker();
    const cases = [
      [0, 0],
      [1, 2],
      [2, 1],
      [2, 2],
      [2, 3],
      [3, 2],
      [3, 4],
    ];
    for (const [trade_exemode, filling_mode] of cases) {
      Object.assign(terminal.symbol(symbol), { trade_exemode, filling_mode });
      expect(await buy()).toMatchObject({ outcome: 'done' });
    }
    expect(terminal.sent().map(({ type_filling }) => type_filling)).toEqual([0, 0, 0, 1, 0, 1, 2]);
  });

  it('3. does not take the mask for the filling type', async () => {
    const { terminal, buy } = await startBareBroker();
    expect(terminal.byHand({ symbol, volume: 1, type_filling: terminal.symbol(symbol).filling_mode })).toBeUndefined();
    await buy();
    expect(terminal.sent()).toMatchObject([{ type_filling: 1 }]);
  });

  it('4. closes with the filling that it opens with', async () => {
    const { terminal, open, send } = await startBareBroker();
    expect(await send({ kind: 'close', ticket: await open(), symbol, volume: 1 })).toMatchObject({ outcome: 'done' });
    expect(terminal.sent()).toMatchObject([{ type_filling: 1 }, { type_filling: 1 }]);
  });

  it('5. names the position in a close, so that no second one opens', async () => {
    const { terminal, open, send } = await startBareBroker();
    const ticket = await open();
    const opposite = terminal.byHand({ symbol, type: 1, volume: 1 });
    expect(terminal.book.positions).toHaveLength(2);
    await send({ kind: 'close', ticket, symbol, volume: 1 });
    expect(terminal.book.positions).toMatchObject([{ ticket: opposite }]);
  });

  it('6. asks for history with positional dates, and reports a failure as one', async () => {
    const { terminal, reader } = await startBareBroker();
    expect(await reader.deals(0)).toMatchObject([{ kind: 'transfer', profit: 100_000_00 }]);
    terminal.failNext('history_deals_get', -2, 'Invalid arguments');
    await expect(reader.deals(0)).rejects.toThrow(/error -2: Invalid arguments/);
    terminal.failNext('positions_get', -1, 'Terminal: Call failed');
    await expect(reader.state()).rejects.toMatchObject({ code: 'unavailable' });
  });

  it('7. finds a stop’s deal although the broker’s clock is ahead', async () => {
    const { terminal, open, reader } = await startBareBroker({
      serverClock: (utc) => utc + 12 * 3_600_000,
      timezone: 'UTC+12',
    });
    const ticket = await open();
    terminal.setPrice(symbol, 1.09);
    expect((await reader.deals(NOW)).at(-1)).toMatchObject({ ticket, reason: 'stop_loss', time: NOW });
  });

  it('8. converts each time by its own offset, and takes no deals for an answer', async () => {
    const [winter, summer] = [Date.parse('2026-03-06T12:00Z'), Date.parse('2026-03-10T12:00Z')];
    const { clock, open, reader } = await startBareBroker({ now: winter });
    expect(await reader.deals(winter)).toEqual([]);
    await open();
    clock.sleep(summer - winter);
    await open();
    expect((await reader.deals(winter)).map(({ time }) => time)).toEqual([winter, summer]);
  });

  it('9. does not pass a failed download off as an empty one', async () => {
    const { terminal, feed } = await startBareBroker();
    terminal.failNext('copy_rates_from', -10002, 'IPC recv failed');
    await expect(feed.bars(symbol, 'H1', latestBars(50))).rejects.toThrow(/-10002: IPC recv failed/);
    expect((await feed.bars(symbol, 'H1', latestBars(50))).time).toHaveLength(50);
  });

  it('10. names the switch that blocks orders', async () => {
    const { terminal, agent, buy } = await startMt5Desk();
    const fixes = async () => (await agent('check_terminals', {})).checks.flatMap(({ fix }) => fix ?? []);
    const switches = [
      [terminal.info, 'trade_allowed', /Press Algo Trading/],
      [terminal.info, 'tradeapi_disabled', /external Python API/],
      [terminal.account, 'trade_allowed', /investor password/],
      [terminal.account, 'trade_expert', /allow Expert Advisors/],
    ] as [Record<string, unknown>, string, RegExp][];
    for (const [owner, name, fix] of switches) {
      owner[name] = !owner[name];
      expect(await fixes()).toEqual([expect.stringMatching(fix)]);
      owner[name] = !owner[name];
    }
    terminal.info.tradeapi_disabled = true;
    expect(await buy()).toMatchObject({
      status: 'failed',
      reasons: [{ message: expect.stringMatching(/Python API/) }],
    });
  });

  it('11. waits longer than the terminal does, without blocking the app', async () => {
    const folder = tempFolder();
    onTestFinished(folder.remove);
    const clock = manualClock(NOW);
    const terminal = await addTerminal({ folder, clock });
    const slow = terminal.holdNext('initialize');
    const sidecar = startSidecar(launchFor(terminal.path), null, clock);
    onTestFinished(sidecar.stop);
    const status = sidecar.call('status', {});
    await slow.reached;
    await clock.advance(Number(terminal.calls[0]?.[2]) + 1000);
    slow.release();
    expect((await status).account?.login).toBe(terminal.account.login);
  });

  it('12. always passes a path, and says so when no terminal is there', async () => {
    const rig = await startRig();
    const terminal = await addTerminal(rig);
    const probe = (path: string) => rig.trader('probe_terminal', { path, command: standInCommand() });
    await expect(probe(rig.folder.file('Nothing'))).rejects.toThrow(
      /No terminal could be started at .*Nothing.*-10003/,
    );
    await probe(terminal.path.replace(/.terminal64\.exe$/, ''));
    expect(terminal.calls[0]?.slice(0, 2)).toEqual(['initialize', terminal.path]);
  });

  it('13. starts with no PATH, from absolute paths, and with no password or key', async () => {
    const rig = await startRig({ env: { PATH: '', COUNTERSIGN_OFFLINE: '1' } });
    const terminal = await addTerminal(rig);
    await connectStandIn(rig.trader, terminal);
    expect(terminal.calls[0]?.[3]).toEqual({});
    await expect(connectStandIn(rig.trader, terminal, { command: ['wine'] })).rejects.toThrow(
      /wine could not be started/,
    );

    const python = createPython({
      databasePath: rig.databasePath,
      installDir: ROOT,
      env: { OPENAI_API_KEY: 'k', A: 'b' },
    });
    const launch = python.launch(terminal.path, ['wine']) as ReturnType<typeof launchFor>;
    expect([isAbsolute(launch.command[1] ?? ''), launch.env]).toEqual([true, { A: 'b' }]);
  });

  it('14. takes names from the broker, suggests near ones, and adds them to Market Watch', async () => {
    const { agent } = await startMt5Desk({ suffix: 'm' });
    await expect(agent('get_quote', { symbol: 'BTC/USDT' })).rejects.toThrow(/BTCUSD!/);
    expect(await agent('get_quote', { symbol: 'btcusd!' })).toMatchObject({ bid: 90_000, feed: 'broker' });
  });

  it('15. gives agents the specification and sizing, and sends the stop with the entry', async () => {
    const { agent, buy, terminal } = await startMt5Desk();
    expect(JSON.stringify(await agent('get_symbol_info', { symbol: 'USDJPY' }))).toContain('"volume_step":0.01');
    await buy({ symbol: 'USDJPY', risk_percent: 0.5, stop_loss: 149, take_profit: 153 });
    // 1.012 yen on 100,000 dollars is 679.19 USD a lot at 149.
    expect(terminal.sent()).toMatchObject([{ volume: 0.73, sl: 149, tp: 153 }]);
  });

  it('16. pages long history, says when it is loading, and keeps orders out of its way', async () => {
    const { terminal, feed, buy } = await startBareBroker();
    terminal.state.barsLoaded = 0;
    await expect(feed.bars(symbol, 'M1', latestBars(6000))).rejects.toThrow(/still loading/);
    terminal.state.barsLoaded = 6000;
    const download = terminal.holdNext('copy_rates_from');
    const bars = feed.bars(symbol, 'M1', latestBars(6000));
    await download.reached;
    expect(await buy()).toMatchObject({ outcome: 'done' });
    download.release();
    expect([...(await bars).time]).toEqual(Array.from({ length: 6000 }, (_, index) => NOW - (5999 - index) * 60_000));
    expect(terminal.calls.filter(([name, , , , count]) => name === 'copy_rates_from' && Number(count) > 5001)).toEqual(
      [],
    );
  });

  it('17. sizes on the terminal’s own calculation when the tick value is wrong, within the lot cap', async () => {
    const { terminal, feed, doubts } = await startBareBroker();
    Object.assign(terminal.symbol('XAUUSD'), { tickValueError: 0.1, volume_max: 5 });
    const gold = await feed.contract('XAUUSD');
    expect(volumeForRisk(gold, 'buy', 2600, 2590, 1007_00)).toBe(1);
    expect(volumeForRisk(gold, 'buy', 2600, 2590, 100_000_00)).toBe(5);
    expect(doubts).toEqual([expect.stringMatching(/lists 0.1 USD a tick.*works out 1\./)]);
  });
});
