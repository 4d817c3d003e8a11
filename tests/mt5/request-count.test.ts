import { describe, expect, it } from 'vitest';
import { HOUR_MS, MINUTE_MS } from '#shared/units';
import { addMt5Account, type Mt5Options } from '../support/mt5';
import { startProtectedDesk } from './protected-desk';

/** The day ends 14 hours after the rig's clock starts. */
async function start(options: Mt5Options = { label: 'challenge' }) {
  const desk = await startProtectedDesk(options);
  const { terminal, clock } = desk;
  return {
    ...desk,
    requests: async () => (await desk.status()).server_requests,
    sent: () => terminal.sent().length,
    /** As if the login had sent this many by now. */
    alreadySent(count: number) {
      const key = `server-requests:${terminal.account.server}/${terminal.account.login}`;
      desk.sql(`replace into stored_values (key, value) values ('${key}', '{"${clock.now()}":${count}}')`);
    },
    /** Jumps ahead, and lets the app finish what it then does. */
    async after(ms: number) {
      await clock.advance(ms);
      for (let looks = 0; looks < 3; looks++) {
        const before = terminal.calls.length;
        await desk.beatUntil(() => terminal.calls.slice(before).some(([name]) => name === 'positions_get'));
        await desk.positions();
      }
    },
    async untilSent(count: number, stepMs = 0) {
      await desk.beatUntil(() => terminal.sent().length >= count || clock.sleep(stepMs));
    },
  };
}

describe('requests to the trade server', () => {
  it('are counted for each login and trading day, across a restart, if they may have left the PC', async () => {
    const desk = await start();
    const other = await addMt5Account(desk, { label: 'personal' });
    desk.terminal.answerNextOrder(10004);
    await desk.buy({ volume: 0.1 });
    desk.terminal.answerNextOrder(10019);
    await desk.buy({ volume: 0.2 });
    desk.terminal.info.trade_allowed = false;
    await desk.buy({ volume: 0.3 });
    expect(desk.sent()).toBe(4);

    await desk.restart();
    await desk.beatUntil(async () => (await desk.view())?.online && (await other.view())?.online);
    expect(await desk.requests()).toEqual({ today: 3, limit: 2000, slowed: false });
    const elsewhere = async (which: object) => (await desk.agent('get_risk_status', which)).server_requests;
    expect(await elsewhere({ account_id: other.accountId })).toEqual({ today: 0, limit: null, slowed: false });
    expect(await elsewhere({ mode: 'virtual' })).toBeNull();

    await desk.trader('update_risk_settings', { account_id: desk.accountId, preset: 'ftmo_2_step' });
    await desk.clock.advance(13 * HOUR_MS - 10 * MINUTE_MS);
    expect((await desk.requests())?.today).toBe(3);
    await desk.clock.advance(10 * MINUTE_MS);
    expect((await desk.requests())?.today).toBe(0);
  });

  it('slow a trail, and neither break-even nor the trader’s own close', async () => {
    const desk = await start();
    const { trade_id } = await desk.buy({ trail_distance_r: 1, break_even_at_r: 1 });
    const stop = () => desk.terminal.book.positions[0]?.sl;
    const rise = (bid: number) => desk.terminal.setPrice('EURUSD', bid);
    desk.alreadySent(1499);
    rise(1.101);
    await desk.beatUntil(() => stop() === 1.096);
    await desk.after(0);

    // A hundred requests are left for 14 hours, which is one in just over eight minutes.
    rise(1.102);
    await desk.after(5 * MINUTE_MS);
    expect(stop()).toBe(1.096);
    await desk.after(4 * MINUTE_MS);
    await desk.beatUntil(() => stop() === 1.097);
    const since = desk.clock.now();
    rise(1.107);
    await desk.beatUntil(() => stop() !== 1.097);
    expect([stop(), desk.clock.now() - since < MINUTE_MS]).toEqual([1.1001, true]);

    desk.alreadySent(2500);
    await desk.after(0);
    expect(await desk.trader('change_trade', { action: 'close', trade_id: trade_id ?? '' })).toMatchObject({
      status: 'done',
    });
    const told = (await desk.riskMessages()).filter(({ title }) => title.includes('requests to its server'));
    expect(told.map(({ severity }) => severity)).toEqual(['warning', 'critical']);
  });

  it('leave a personal account’s trail alone', async () => {
    const desk = await start({ label: 'personal' });
    await desk.buy({ trail_distance_r: 1 });
    desk.alreadySent(2500);
    for (const [bid, stop] of [
      [1.101, 1.096],
      [1.102, 1.097],
    ] as const) {
      desk.terminal.setPrice('EURUSD', bid);
      await desk.beatUntil(() => desk.terminal.book.positions[0]?.sl === stop);
    }
    expect(await desk.requests()).toEqual({ today: 2502, limit: null, slowed: false });
  });
});

describe('with the day’s requests spent, a step that keeps failing', () => {
  type Desk = Awaited<ReturnType<typeof start>>;

  /** The broker refuses all that comes after `prepare`. */
  async function refused(prepare: (desk: Desk) => unknown, begin: (desk: Desk) => unknown) {
    const desk = await start();
    await prepare(desk);
    await desk.positions();
    desk.terminal.calls.length = 0;
    desk.alreadySent(1700);
    desk.terminal.account.trade_expert = false;
    const began = desk.clock.now();
    await begin(desk);
    await desk.untilSent(5, 2000);
    expect(desk.clock.now() - began).toBeLessThan(10 * MINUTE_MS);
    await desk.after(0);
    return desk;
  }
  const byHand = (desk: Desk) => desk.buyTwoLots();
  const flatten = (desk: Desk) => desk.trader('halt_and_flatten', { close_positions: true });
  const removeStop = (desk: Desk) => Object.assign(desk.terminal.book.positions[0] ?? {}, { sl: 0 });

  it.each([
    ['a protection’s close', byHand, (desk: Desk) => desk.lose(3200)],
    ['a stop’s restoring', (desk: Desk) => desk.buy(), removeStop],
  ])('has five attempts at once, and then one an hour: %s', async (_name, prepare, begin) => {
    const desk = await refused(prepare, begin);
    await desk.after(50 * MINUTE_MS);
    expect(desk.sent()).toBe(5);
    await desk.after(10 * MINUTE_MS);
    await desk.untilSent(6);
  });

  it('is not slowed if it is the trader’s Flatten, until the market closes', async () => {
    const desk = await refused(byHand, flatten);
    await desk.after(2 * MINUTE_MS);
    await desk.untilSent(6);
    await desk.after(0);

    desk.terminal.state.closedAt = desk.terminal.wallNow() - HOUR_MS;
    const before = desk.sent();
    await desk.after(10 * MINUTE_MS);
    expect(desk.sent()).toBe(before);
    await flatten(desk);
    expect(desk.sent()).toBe(before + 1);
  });

  it('goes as soon as a closed market opens', async () => {
    const desk = await refused(byHand, (desk) => {
      desk.lose(3200);
      desk.terminal.state.closedAt = desk.terminal.wallNow() - HOUR_MS;
    });
    await desk.after(10 * MINUTE_MS);
    expect(desk.sent()).toBe(5);
    desk.terminal.state.closedAt = null;
    desk.terminal.account.trade_expert = true;
    const opened = desk.clock.now();
    await desk.untilFlat();
    expect(desk.clock.now() - opened).toBeLessThan(MINUTE_MS);
  });
});
