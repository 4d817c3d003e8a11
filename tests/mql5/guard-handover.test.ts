import { describe, expect, it } from 'vitest';
import { canRunMql5 } from './compile';
import { type GuardedDesk, startGuardedDesk } from './guarded-desk';

/** The terminal dies while the guard waits for the broker, and the app starts with the status left at `acting`. */
async function dieWhileClosing(desk: GuardedDesk): Promise<void> {
  const reached = Promise.withResolvers<void>();
  desk.guard().next(() => new Promise(() => reached.resolve()));
  await desk.away(async () => {
    desk.lose(3100);
    void desk.run(1);
    await reached.promise;
    await desk.guard().kill();
  });
  await desk.watchFor(2);
}

describe.skipIf(!canRunMql5)('a guard that died while it was closing', () => {
  it('holds up no close on a hedging account', async () => {
    const desk = await startGuardedDesk({ hedging: true });
    desk.buyTwoLots();
    await dieWhileClosing(desk);
    const trade_id = (await desk.positions())[0]?.trade_id ?? '';
    expect(await desk.trader('change_trade', { trade_id, action: 'close' })).toMatchObject({ status: 'done' });
    expect(desk.terminal.book.positions).toEqual([]);
  });

  it('holds up no tighter stop on a netting account, and a close for a minute', async () => {
    const desk = await startGuardedDesk({ hedging: false });
    desk.buyTwoLots();
    await dieWhileClosing(desk);
    const trade_id = (await desk.positions())[0]?.trade_id ?? '';
    await desk.trader('change_trade', { trade_id, action: 'modify', stop_loss: 1.08 });
    await desk.watchFor(2);
    expect(desk.terminal.book.positions).toMatchObject([{ sl: 1.08 }]);
    await desk.clock.advance(60_000);
    await desk.untilFlat();
  });
});

describe.skipIf(!canRunMql5)('with a broker that answers late', () => {
  it('the guard is still yielded to when its answers add up to more than a minute', async () => {
    const desk = await startGuardedDesk({ hedging: false });
    const { terminal, guard } = desk;
    terminal.byHand({ symbol: 'USDJPY', type: 0, volume: 0.1 });
    desk.buyTwoLots();
    const [reached, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    guard().next(
      (proceed) => {
        desk.clock.sleep(58_000);
        return proceed();
      },
      async (proceed) => {
        reached.resolve();
        await released.promise;
        return proceed();
      },
    );
    let closing: Promise<void> | undefined;
    await desk.away(() => {
      desk.lose(3100);
      closing = desk.run(1);
      return reached.promise;
    });
    await desk.watchFor(10);
    expect(JSON.stringify((await desk.status()).breaches)).toContain('the app waits for it');
    released.resolve();
    await closing;
    await desk.story();
    expect(terminal.sent()).toEqual([]);
  });

  it.each([
    [10008, true, 'the guard acted', 'The guard closed 2.00 lots'],
    [10012, true, 'the guard acted', 'The guard closed 2.00 lots'],
    [10012, false, 'what the guard saw', 'The guard tried to close 2.00 lots'],
  ])('the story follows the deals: code %i, carried out %s', async (retcode, isCarriedOut, title, body) => {
    const desk = await startGuardedDesk({ hedging: true });
    desk.buyTwoLots();
    for (let tries = 0; tries < 10; tries++)
      desk.guard().next((proceed) => ({ ...(isCarriedOut && proceed()), retcode, volume: 0 }));
    await desk.away(async () => {
      desk.lose(3100);
      await desk.run(1);
    });
    expect(await desk.story()).toMatchObject({
      title: expect.stringContaining(title),
      body: expect.stringContaining(body),
    });
  });
});

it.skipIf(!canRunMql5)('tells of each equal part of a close', async () => {
  const desk = await startGuardedDesk();
  desk.buyTwoLots();
  await desk.away(async () => {
    desk.terminal.symbol('EURUSD').volume_max = 1;
    desk.lose(3100);
    await desk.run(2);
  });
  expect((await desk.story()).body.match(/closed 1.00 lots/g)).toHaveLength(2);
});
