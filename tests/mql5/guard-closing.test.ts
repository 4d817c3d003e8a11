import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { BREAKOUT } from '../plans/desk';
import { canRunMql5, SOURCES } from './compile';
import { attachGuard } from './guard';
import { type GuardedDesk, startGuardedDesk } from './guarded-desk';

const refuse = (retcode: number) => () => ({ retcode, volume: 0 });

/** Two lots are open, the app is away, and the next look finds the floor passed. */
async function atTheFloor(hedging: boolean, then: (desk: GuardedDesk) => Promise<void>) {
  const desk = await startGuardedDesk({ hedging });
  desk.buyTwoLots();
  await desk.away(async () => {
    desk.lose(3100);
    await then(desk);
  });
  return desk;
}

it('only one line of MQL5 sends anything', () => {
  const sources = globSync('*', { cwd: SOURCES }).map((file) => readFileSync(join(SOURCES, file), 'utf8'));
  expect(sources.join().match(/OrderSend\w*|#import|#include </g)).toEqual(['OrderSend']);
});

describe.skipIf(!canRunMql5)('the guard never opens a trade', () => {
  it('when a partial fill has yet to show on a netting account', () =>
    atTheFloor(false, async ({ terminal, guard, run }) => {
      guard().state.staleList = terminal.api.positions_get();
      terminal.book.liquidity = 0.5;
      await run(15);
      // The fill arrives as two deals, and the list shows the first.
      guard().state.staleList = terminal.api.positions_get().map((position) => ({ ...position, volume: 1.8 }));
      await run(15);
      guard().state.staleList = null;
      await run(1);
      expect(guard().sent.map(({ volume }) => volume)).toEqual([2, 1.5]);
      expect(terminal.book.positions).toEqual([]);
    }));

  it('when another’s close is on its way', () =>
    atTheFloor(false, async ({ terminal, guard, run }) => {
      guard().state.inFlight = [{ ticket: 7, symbol: 'EURUSD', type: 1, magic: 0, position_id: 0 }];
      await run(5);
      expect(guard().sent).toEqual([]);
      terminal.byHand({ symbol: 'EURUSD', type: 1, volume: 0.6 });
      guard().state.inFlight = [];
      await run(1);
      expect(guard().sent).toMatchObject([{ volume: 1.4 }]);
    }));

  it.each([true, false])('when the stop was hit just before its close, with hedging %s', (hedging) =>
    atTheFloor(hedging, async ({ terminal, guard, run }) => {
      guard().next((proceed) => {
        terminal.setPrice('EURUSD', 1.04);
        return proceed();
      });
      await run(5);
      expect(guard().sent).toHaveLength(1);
      expect(terminal.book.positions).toEqual([]);
    }),
  );

  it.each([true, false])('whatever the broker does, and it ends flat, with hedging %s', async (hedging) => {
    const desk = await startGuardedDesk({ hedging });
    const { terminal, guard } = desk;
    await desk.protect({ on_breach: 'nothing', flatten_daily_at: '21:00' });
    terminal.symbol('EURUSD').volume_max = 1.5;
    const trade = fc.record({
      symbol: fc.constantFrom('EURUSD', 'USDJPY'),
      type: fc.constantFrom(0, 1),
      volume: fc.constantFrom(0.3, 0.7, 1.5),
    });
    const mishap = fc.record({
      retcode: fc.constantFrom(null, 10004, 10006, 10008, 10012, 10031, 0),
      liquidity: fc.constantFrom(0.1, 0.2, 9),
      lags: fc.boolean(),
    });
    const days = await fc.sample(
      fc.tuple(fc.array(trade, { minLength: 2, maxLength: 5 }), fc.array(mishap, { maxLength: 5 })),
      {
        seed: 18,
        numRuns: 12,
      },
    );
    await desk.away(async () => {
      for (const [day, [trades, mishaps]] of days.entries()) {
        for (const each of trades) terminal.byHand(each);
        if (day % 3 === 0) terminal.rollOver();
        let lagsUntil = 0;
        for (const { retcode, liquidity, lags } of mishaps) {
          guard().next((proceed) => {
            if (retcode === 10004 || retcode === 10006) return { retcode, volume: 0 };
            if (lags) lagsUntil = desk.clock.now() + 30_000;
            if (lags) guard().state.staleList ??= terminal.api.positions_get();
            terminal.book.liquidity = liquidity;
            const answer = proceed();
            terminal.book.liquidity = Number.POSITIVE_INFINITY;
            return retcode === null ? answer : { retcode, volume: 0 };
          });
        }
        desk.jumpTo(`2026-01-${14 + day}T21:00:00Z`);
        for (let look = 0; look < 60 && (terminal.book.positions.length > 0 || guard().state.staleList); look++) {
          await desk.run(1, 10_000);
          if (desk.clock.now() >= lagsUntil) guard().state.staleList = null;
        }
        expect(terminal.book.positions).toEqual([]);
      }
    });
    expect(guard().sent.length).toBeGreaterThan(30);
    expect(guard().sent.filter(({ action, position }) => action !== 1 || !position)).toEqual([]);
  });
});

describe.skipIf(!canRunMql5)('when the broker refuses, the guard', () => {
  it('waits 2 seconds, and then twice as long each time up to 2 minutes', () =>
    atTheFloor(true, async ({ terminal, guard, run }) => {
      guard().next(...Array.from({ length: 8 }, () => refuse(10006)));
      await run(190, 2000);
      const times = guard().sent.map(({ at }) => at / 1000);
      expect(times.slice(1).map((time, index) => time - (times[index] ?? 0))).toEqual([2, 4, 8, 16, 32, 64, 120, 120]);
      expect(terminal.book.positions).toEqual([]);
    }));

  it('makes about 30 requests an hour, however many trades are stuck', () =>
    atTheFloor(true, async ({ terminal, guard, run }) => {
      for (let more = 0; more < 3; more++) terminal.byHand({ symbol: 'USDJPY', type: 0, volume: 0.1 });
      guard().next(...Array.from({ length: 500 }, () => refuse(10029)));
      await run(30, 60_000);
      const before = guard().sent.length;
      await run(64, 60_000);
      expect(guard().sent.length - before).toBe(32);
    }));

  it('asks a closed market once, and closes at its first tick even though equity has recovered', () =>
    atTheFloor(true, async ({ terminal, guard, run, lose }) => {
      terminal.state.closedAt = terminal.wallNow();
      await run(48, 3_600_000);
      expect(guard().sent).toHaveLength(1);
      lose(0);
      terminal.state.closedAt = null;
      await run(1);
      expect(terminal.book.positions).toEqual([]);
    }));

  it('leaves the rest to the returning app, which blocks entries although equity has recovered', async () => {
    const desk = await atTheFloor(true, async ({ guard, run, lose }) => {
      guard().next(...Array.from({ length: 50 }, () => refuse(10006)));
      await run(3);
      lose(0);
    });
    expect((await desk.story()).body).toMatch(/tried to close 2.00 lots .* rejected .* has taken over the 1 trade/);
    await desk.bothUntil(() => desk.terminal.book.positions.length === 0);
    expect(desk.terminal.sent()).toMatchObject([{ volume: 2, magic: 7428663 }]);
    expect((await desk.buy({ volume: 0.1 })).reasons).toMatchObject([{ code: 'daily_loss' }]);
  });

  it('finishes what the app had begun', async () => {
    const desk = await startGuardedDesk();
    desk.buyTwoLots();
    for (let tries = 0; tries < 20; tries++) desk.terminal.answerNextOrder(10006);
    desk.lose(3100);
    await desk.beatUntil(() => desk.terminal.sent().length > 0);
    desk.lose(0);
    await desk.away(() => desk.run(1));
    expect(desk.guard().sent).toMatchObject([{ volume: 2 }]);
  });
});

describe.skipIf(!canRunMql5)('the guard', () => {
  it.each([true, false])('cancels the other alternative and nothing else, with hedging %s', async (hedging) => {
    const desk = await startGuardedDesk({ hedging });
    const { book, setPrice, byHand } = desk.terminal;
    await desk.buy(BREAKOUT);
    const foreign = byHand({ action: 5, symbol: 'USDJPY', type: 2, volume: 1, price: 140, type_filling: 2 });
    await desk.away(async () => {
      await desk.run(2);
      expect(book.orders).toHaveLength(3);
      setPrice('EURUSD', 1.1025);
      await desk.run(1);
      expect(book.orders).toMatchObject([{ ticket: foreign }]);
      expect(book.positions).toHaveLength(1);
    });
    expect((await desk.story()).body).toMatch(/alternatives had filled. The guard cancelled an order in EURUSD/);
    const { trades } = await desk.agent('list_active_trades', {});
    expect(trades.map(({ symbol, status }) => `${symbol} ${status}`).sort()).toEqual(['EURUSD open', 'USDJPY pending']);
  });

  it('cancels the alternative of a trade that came and went between two looks', async () => {
    const desk = await startGuardedDesk();
    await desk.buy(BREAKOUT);
    await desk.away(async () => {
      for (const price of [1.1025, 1.0985]) desk.terminal.setPrice('EURUSD', price);
      await desk.run(1);
      expect(desk.terminal.book).toMatchObject({ orders: [], positions: [] });
    });
  });

  it('cancels only Countersign’s orders where that is what was agreed', async () => {
    const desk = await startGuardedDesk();
    const { book, byHand } = desk.terminal;
    await desk.protect({ on_breach: 'cancel_orders' });
    await desk.buy({ order_type: 'stop', price: 1.12, stop_loss: 1.117 });
    const foreign = byHand({ action: 5, symbol: 'USDJPY', type: 2, volume: 1, price: 140, type_filling: 2 });
    desk.buyTwoLots();
    await desk.away(async () => {
      desk.lose(3100);
      await desk.run(3);
      expect(book).toMatchObject({ orders: [{ ticket: foreign }], positions: [{ volume: 2 }] });
    });
  });

  it('is yielded to by an app that wakes up while it is closing', async () => {
    const desk = await startGuardedDesk({ hedging: false });
    const { terminal, guard } = desk;
    desk.buyTwoLots();
    await desk.briefed();
    const [trade] = await desk.positions();
    const [reached, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    guard().next(async (proceed) => {
      reached.resolve();
      await released.promise;
      return proceed();
    });
    let closing: Promise<void> | undefined;
    await desk.restart(() => {
      desk.lose(3100);
      closing = desk.run(1);
      return reached.promise;
    });
    await desk.watchFor(5);
    expect(JSON.stringify((await desk.status()).breaches)).toContain('the app waits for it');
    const byTrader = desk.trader('change_trade', {
      trade_id: trade?.trade_id ?? '',
      action: 'partial_close',
      volume: 0.5,
    });
    await desk.beatUntil(() => desk.sql("select 1 from trade_requests where status = 'sending'").length > 0);
    await desk.watchFor(3);
    released.resolve();
    await closing;
    await desk.story();
    expect((await byTrader).status).not.toBe('done');
    expect(terminal.sent()).toEqual([]);
    expect(terminal.book.positions).toEqual([]);
  });

  it('acts from one chart only', () =>
    atTheFloor(false, async ({ terminal, run }) => {
      const second = await attachGuard(terminal);
      onTestFinished(second.kill);
      for (let look = 0; look < 5; look++) await second.onTimer().then(() => run(1));
      expect(second.sent).toEqual([]);
      expect(second.chart.comment).toContain('running on another chart');
    }));

  it('does nothing on another login', () =>
    atTheFloor(true, async ({ terminal, guard, run }) => {
      terminal.account.login++;
      await run(15);
      expect(guard().sent).toEqual([]);
      terminal.account.login--;
    }));
});
