import { describe, expect, it, onTestFinished } from 'vitest';
import { latestBars } from '#engine/bars';
import { DAY_MS, HOUR_MS } from '#shared/units';
import { startSidecar } from '../../src/main/markets/brokers/mt5/sidecar';
import { manualClock } from '../support/manual-clock';
import { NOW } from '../support/rig';
import { BUY, launchFor, startBareBroker } from './bare-broker';
import { pythonPath } from './terminal';

const symbol = 'EURUSD';

describe('sending', () => {
  it('bounds an entry by its worst price, and leaves a requote to be judged again', async () => {
    const { terminal, buy } = await startBareBroker();
    terminal.symbol(symbol).trade_exemode = 1;
    terminal.answerNextOrder(10004);
    expect(await buy({}, 1.1004)).toMatchObject({ outcome: 'requoted' });
    terminal.setPrice(symbol, 1.1002);
    expect(await buy({}, 1.1004)).toMatchObject({ outcome: 'done', price: 1.1003 });
    terminal.setPrice(symbol, 1.1006);
    expect(await buy({}, 1.1004)).toEqual({ outcome: 'requoted', message: 'The price changed.' });
    expect(terminal.sent().map(({ deviation }) => deviation)).toEqual([30, 10]);
  });

  it('lets no other call come between an order’s price and its sending', async () => {
    const { terminal, buy, reader } = await startBareBroker();
    const [price, history] = [terminal.holdNext('symbol_info_tick'), terminal.holdNext('history_deals_get')];
    const bought = buy({}, 1.1004);
    await price.reached;
    const deals = reader.deals(0);
    price.release();
    await history.reached;
    const sentBeforeTheRead = terminal.sent().length;
    terminal.setPrice(symbol, 1.11);
    history.release();
    expect(await bought).toMatchObject({ outcome: 'done', price: 1.1001 });
    expect(sentBeforeTheRead).toBe(1);
    await deals;
  });

  it('answers for a close only once the terminal’s lists have caught up with it', async () => {
    const { terminal, open, send, reader } = await startBareBroker();
    const ticket = await open();
    terminal.next('order_send', (proceed) => {
      const stale = terminal.book.positions.map((held) => ({ ...held, price_current: 1.1, profit: 0 }));
      for (let look = 0; look < 2; look++) terminal.next('positions_get', () => stale);
      return proceed();
    });
    expect(await send({ kind: 'close', ticket, symbol, volume: 1 })).toMatchObject({ outcome: 'done' });
    expect((await reader.state()).positions).toEqual([]);
  });

  it('calls an answer unknown whenever the order may have gone through, and sends it once', async () => {
    const { terminal, buy } = await startBareBroker();
    const doubtful = [10008, 10009, 10011, 10012, 10023, 10028, 10031, 10099];
    for (const retcode of doubtful) {
      terminal.answerNextOrder(retcode);
      expect(await buy(), String(retcode)).toMatchObject({ outcome: 'unknown' });
    }
    terminal.failNext('order_send', -1, 'Terminal: Call failed');
    expect(await buy()).toMatchObject({ outcome: 'unknown' });
    terminal.failNext('order_send', -2, 'Invalid "comment" argument');
    expect(await buy()).toMatchObject({ outcome: 'refused' });
    terminal.next('order_send', (proceed) => ({ ...(proceed() as object), price: 0, deal: 0 }));
    expect(await buy()).toMatchObject({ outcome: 'done', price: null, volume: 1 });

    const hung = terminal.holdNext('order_send');
    const cutOff = buy();
    await hung.reached;
    terminal.quit();
    expect(await cutOff).toMatchObject({ outcome: 'unknown' });
    expect(await buy()).toMatchObject({ outcome: 'refused' });
    expect(terminal.sent()).toHaveLength(doubtful.length + 4);
  });

  it('confirms the login at the last moment, and after a read', async () => {
    const { terminal, buy, offlineReason, controls, reader } = await startBareBroker();
    const { login } = terminal.account;
    const switchDuring = (call: 'symbol_info_tick' | 'positions_get') =>
      terminal.next(call, (proceed) => Object.assign(terminal.account, { login: 7 }) && proceed());
    switchDuring('positions_get');
    await expect(reader.state()).rejects.toThrow(/now logged in to StandIn-Demo\/7/);
    expect(offlineReason()).toMatch(/now logged in/);

    terminal.account.login = login;
    await controls.status();
    // Between the reply to the last read and the order.
    terminal.next('symbol_info_tick', (proceed) => {
      terminal.next('account_info', (read) => [read(), Object.assign(terminal.account, { login: 7 })][0]);
      return proceed();
    });
    expect(await buy()).toMatchObject({ outcome: 'refused', message: expect.stringContaining('now logged in') });
    expect(terminal.sent()).toEqual([]);
  });

  it('respects what the symbol does not allow', async () => {
    const { terminal, buy, open, send, feed } = await startBareBroker();
    const ticket = await open({ stopLoss: 1.0997 });
    Object.assign(terminal.symbol(symbol), { trade_freeze_level: 50, expiration_mode: 1, trade_mode: 2 });
    const refusal = (words: RegExp) => ({ outcome: 'refused', message: expect.stringMatching(words) });
    expect(await send({ kind: 'close', ticket, symbol, volume: 1 })).toEqual(refusal(/frozen.*50 points/));
    expect(await buy({ type: 'limit', price: 1.098, expiresAt: NOW + DAY_MS })).toEqual(refusal(/no expiry/));
    terminal.symbol(symbol).order_mode = 15;
    expect(await buy()).toEqual(refusal(/unprotected/));
    expect(await feed.contract(symbol)).toMatchObject({
      entrySides: ['sell'],
      minStopDistance: 0.0001,
      marginRate: 0.01,
    });
  });
});

describe('the sidecar', () => {
  it('is restarted with back-off', async () => {
    const { terminal, clock, offlineReason, feed } = await startBareBroker();
    let beat = () => {};
    feed.subscribe(async () => beat());
    async function second() {
      await Promise.all([new Promise<void>((resolve) => (beat = resolve)), clock.advance(1000)]);
      await clock.advance(0);
    }
    const attempts = () => terminal.calls.filter(([name]) => name === 'initialize').length - 1;
    terminal.quit();
    const seen = [];
    for (let count = 0; count < 8; count++) seen.push(await second().then(attempts));
    expect(seen).toEqual([0, 1, 1, 2, 2, 2, 2, 3]);
    terminal.state.running = true;
    for (let count = 0; count < 8; count++) await second();
    expect([attempts(), offlineReason()]).toEqual([4, null]);
  });

  it('is ended when it hangs, and only the order that it was given is in doubt', async () => {
    const { terminal, login } = await startBareBroker();
    const clock = manualClock(NOW);
    const sidecar = startSidecar(launchFor(terminal.path), login, clock);
    onTestFinished(sidecar.stop);
    await sidecar.call('status', {});
    const hung = terminal.holdNext('order_send');
    const send = () => sidecar.call('send', { request: { action: 1, symbol, sl: 0 } }).catch((error) => error);
    const both = Promise.all([send(), send()]);
    await hung.reached;
    await clock.advance(HOUR_MS);
    expect(await both).toMatchObject([{ inDoubt: true }, { inDoubt: false }]);
  });

  it('says when Python lacks the package, and skips lines that are not replies', async () => {
    const { terminal } = await startBareBroker();
    const launch = launchFor(terminal.path);
    const script = launch.command.at(-1) as string;
    const bare = startSidecar({ ...launch, command: [pythonPath(), '-S', script] }, null, manualClock(NOW));
    await expect(bare.call('status', {})).rejects.toThrow(/cannot load the MetaTrader5 package/);
    const noise = 'import subprocess, sys; print("wine: hello", flush=True); subprocess.run(sys.argv[1:])';
    const noisy = startSidecar(
      { ...launch, command: [pythonPath(), '-c', noise, ...launch.command] },
      null,
      manualClock(NOW),
    );
    onTestFinished(noisy.stop);
    expect((await noisy.call('status', {})).terminal.connected).toBe(true);
  });
});

describe('history', () => {
  it('downloads each closed bar once, and leaves no hole after a pause or a short download', async () => {
    const { terminal, feed, clock } = await startBareBroker();
    const hours = async (count: number) => [...(await feed.bars(symbol, 'H1', latestBars(count))).time];
    const lastHours = (count: number) =>
      Array.from({ length: count }, (_, index) => clock.now() - (count - 1 - index) * HOUR_MS);
    terminal.state.barsLoaded = 40;
    expect(await hours(100)).toEqual(lastHours(40));
    terminal.state.barsLoaded = 1000;
    clock.sleep(30 * HOUR_MS);
    expect(await hours(200)).toEqual(lastHours(200));

    terminal.calls.length = 0;
    const range = await feed.bars(symbol, 'H1', { from: NOW - 50 * HOUR_MS, to: NOW, limit: 2, keep: 'first' });
    expect([...range.time]).toEqual([NOW - 50 * HOUR_MS, NOW - 49 * HOUR_MS]);
    expect(terminal.calls.filter(([name]) => name === 'copy_rates_from').map((call) => call[4])).toEqual([3]);
  });

  it('fits its pages to a small "Max bars in chart", and gives all that the terminal keeps', async () => {
    const { terminal, feed } = await startBareBroker();
    terminal.info.maxbars = 5000;
    expect((await feed.bars(symbol, 'M1', latestBars(8000))).time).toHaveLength(5000);
  });

  it('does not call a refused download "still loading"', async () => {
    const { terminal, feed } = await startBareBroker();
    terminal.failNext('copy_rates_from', -3, 'Terminal: Out of memory');
    await expect(feed.bars(symbol, 'H1', latestBars(5))).rejects.toThrow(/-3: Terminal: Out of memory/);
  });

  it('gives a long stretch of moves as minutes, in order', async () => {
    const { feed } = await startBareBroker();
    const moves = await feed.moves(BUY.symbol, NOW - HOUR_MS - 1, NOW);
    expect(moves.map(({ end }) => (NOW - end) / 60_000)).toEqual([
      ...Array.from({ length: 60 }, (_, index) => 59 - index),
      0,
    ]);
  });
});
