import { describe, expect, it } from 'vitest';
import type { OrderInfo } from '../../src/main/markets/brokers/mt5/protocol';
import type { Mt5Options } from '../support/mt5';
import { startMt5Desk } from './mt5-desk';

type Desk = Awaited<ReturnType<typeof exposed>>;

/** 100,000 USD, a 3% daily limit, a flatten at its breach, and two lots of EURUSD bought in the terminal. */
async function exposed(options?: Mt5Options) {
  const desk = await startMt5Desk(options);
  await desk.trader('set_protections', { on_breach: 'flatten' });
  desk.terminal.byHand({ symbol: 'EURUSD', type: 0, volume: 2, sl: 1.05 });
  await desk.positions();
  const told = async (title: RegExp) => (await desk.messages()).filter((message) => title.test(message.title));
  return {
    ...desk,
    told,
    held: () => desk.terminal.book.positions.map(({ volume }) => volume),
    closes: () => desk.terminal.sent().flatMap(({ position, volume }) => (position ? [volume] : [])),
    breach: () => desk.terminal.setPrice('EURUSD', 1.084),
    flatten: (trade_ids?: string[]) => desk.trader('halt_and_flatten', { close_positions: true, trade_ids }),
    untilTold: (title: RegExp) => desk.beatUntil(async () => (await told(title)).length > 0),
  };
}

describe.each([
  ['a protection', /^A protection acted/, /^A protection failed/, (desk: Desk) => desk.breach()],
  ['Flatten', /^Flatten is done/, /^Flatten is not finished/, (desk: Desk) => desk.flatten()],
])('%s', (_name, met, unmet, start) => {
  it('sends the rest of a close that was partly filled', async () => {
    const desk = await exposed();
    desk.terminal.book.liquidity = 0.5;
    await start(desk);
    await desk.untilTold(met);
    expect([desk.closes(), desk.held()]).toEqual([[2, 1.5], []]);
    expect(await desk.told(met)).toMatchObject([{ body: expect.stringContaining('1 position closed') }]);
    expect(await desk.told(unmet)).toEqual([]);
    expect((await desk.agent('list_trade_requests', {})).requests).toMatchObject([
      { status: 'done' },
      { status: 'failed', reasons: [{ code: 'left_open', message: expect.stringContaining('1.50 lots') }] },
    ]);
  });

  it('says what is left while the rest is refused', async () => {
    const desk = await exposed();
    desk.terminal.book.liquidity = 0.5;
    desk.terminal.next('order_send', (proceed) => proceed());
    desk.terminal.answerNextOrder(10018);
    await start(desk);
    await desk.untilTold(unmet);
    expect(await desk.told(unmet)).toMatchObject([
      {
        severity: 'critical',
        body: expect.stringMatching(/Still open: EURUSD buy of 1.50 lots. The market is closed/),
      },
    ]);
    await desk.untilTold(met);
    expect(desk.held()).toEqual([]);
  });

  it('cancels what still rests of a partly filled order', async () => {
    const desk = await exposed();
    await desk.trader('update_risk_settings', { max_daily_loss_percent: 15 });
    await desk.buy({ order_type: 'limit', price: 1.07, stop_loss: 1.065 });
    desk.terminal.fillPart(desk.terminal.book.orders[0] as OrderInfo, 0.01);
    await desk.trader('update_risk_settings', { max_daily_loss_percent: 3 });
    await start(desk);
    await desk.untilTold(met);
    expect([desk.terminal.book.orders, desk.held()]).toEqual([[], []]);
  });

  it('tries again after closes that timed out, with one critical alert', async () => {
    const desk = await exposed();
    for (let lost = 0; lost < 2; lost++) desk.terminal.answerNextOrder(10012);
    await start(desk);
    await desk.untilTold(met);
    expect([desk.closes(), desk.held()]).toEqual([[2, 2, 2], []]);
    const alerts = await desk.told(new RegExp(`${unmet.source}|^Outcome unknown`));
    expect(alerts.filter(({ severity }) => severity === 'critical')).toHaveLength(1);
    expect((await desk.trader('list_messages', { show: 'needs_action' })).messages).toEqual([]);
  });

  it('waits for a lost close to be settled on a netting account, where a second could open the other side', async () => {
    const desk = await exposed({ hedging: false });
    desk.terminal.answerNextOrder(10012);
    await start(desk);
    await desk.untilTold(unmet);
    await desk.beats(8);
    expect(desk.closes()).toEqual([2]);
    const [question] = (await desk.trader('list_messages', { show: 'needs_action' })).messages;
    await desk.trader('settle_trade_request', { request_id: question?.action?.id as string, outcome: 'not_executed' });
    await desk.untilTold(met);
    expect(desk.held()).toEqual([]);
  });

  it('raises no alarm over a close that takes eleven seconds', async () => {
    const desk = await exposed();
    const slow = desk.terminal.holdNext('order_send');
    const started = start(desk);
    await desk.beatUntil(() => desk.closes().length > 0);
    await desk.clock.advance(11_000);
    slow.release();
    await started;
    await desk.untilTold(met);
    expect([desk.closes(), await desk.told(unmet)]).toEqual([[2], []]);
  });

  it('takes no empty list for a close, and goes on when the position is listed again', async () => {
    const desk = await exposed();
    desk.terminal.account.trade_expert = false;
    await start(desk);
    await desk.untilTold(unmet);
    const held = desk.terminal.book.positions.splice(0);
    await desk.beats(4);
    expect(await desk.told(met)).toEqual([]);
    desk.terminal.book.positions.push(...held);
    desk.terminal.account.trade_expert = true;
    await desk.untilTold(met);
    expect(desk.held()).toEqual([]);
  });

  it('closes in pieces what is larger than the broker’s largest order', async () => {
    const desk = await exposed({ hedging: false });
    desk.terminal.symbol('EURUSD').volume_max = 0.8;
    await desk.clock.advance(5000);
    await start(desk);
    await desk.untilTold(met);
    expect([desk.closes(), desk.held()]).toEqual([[0.8, 0.8, 0.4], []]);
  });

  it('goes on after a restart', async () => {
    const desk = await exposed();
    desk.terminal.answerNextOrder(10018);
    await start(desk);
    await desk.untilTold(unmet);
    await desk.restart(() => desk.terminal.setPrice('EURUSD', 1.1));
    await desk.untilTold(met);
    expect(desk.held()).toEqual([]);
  });
});

describe('a protection whose occasion has passed', () => {
  it('is still pursued, until the trader confirms the protections again', async () => {
    const desk = await exposed();
    desk.terminal.account.trade_expert = false;
    desk.breach();
    await desk.untilTold(/^A protection failed/);
    await desk.trader('update_risk_settings', { max_daily_loss_percent: 10 });
    const sent = desk.closes().length;
    await desk.beatUntil(() => desk.closes().length > sent + 1);

    await desk.trader('set_protections', {});
    await desk.untilTold(/^The app has stopped trying to end 1 trade/);
    desk.terminal.account.trade_expert = true;
    await desk.clock.advance(300_000);
    await desk.beats(3);
    expect(desk.held()).toEqual([2]);
  });
});

describe('the trader’s Flatten', () => {
  it('closes over a protection’s lost close', async () => {
    const desk = await exposed();
    desk.terminal.answerNextOrder(10012);
    desk.breach();
    await desk.untilTold(/^A protection failed/);
    expect((await desk.flatten()).left).toEqual([]);
    expect(desk.held()).toEqual([]);
  });

  it('never joins an earlier one, and covers a position opened since', async () => {
    const desk = await exposed();
    desk.terminal.answerNextOrder(10012);
    expect(await desk.flatten()).toMatchObject({ requests: [{ status: 'unknown' }], left: [{ volume: 2 }] });
    desk.terminal.byHand({ symbol: 'USDJPY', type: 0, volume: 0.3 });
    expect(await desk.flatten()).toMatchObject({ requests: [{ status: 'done' }, { status: 'done' }], left: [] });
    expect(desk.held()).toEqual([]);
  });

  it('covers what its preview listed, and names what it did not', async () => {
    const desk = await exposed();
    const { accounts } = await desk.trader('preview_flatten', {});
    expect(accounts).toMatchObject([{ account_name: 'Broker', money: 'demo', offline: null, trades: [{ volume: 2 }] }]);
    desk.terminal.byHand({ symbol: 'USDJPY', type: 0, volume: 0.3 });
    await desk.flatten(accounts[0]?.trades.map(({ trade_id }) => trade_id));
    expect(desk.held()).toEqual([0.3]);
    expect((await desk.told(/^Flatten is done/))[0]?.body).toMatch(/did not cover .* USDJPY buy of 0.30 lots/);
  });

  it('lists an offline account’s trades as last seen, and closes them when it is back', async () => {
    const desk = await exposed();
    desk.terminal.info.connected = false;
    await desk.beatUntil(async () => !(await desk.view())?.online);
    expect((await desk.trader('preview_flatten', {})).accounts).toMatchObject([
      { offline: expect.stringContaining('no connection'), trades: [{ volume: 2 }] },
    ]);
    const { requests, left } = await desk.flatten();
    expect([requests, left]).toMatchObject([[{ status: 'failed' }], [{ volume: 2 }]]);
    expect(JSON.stringify([requests, await desk.messages()])).not.toContain('on record');
    desk.terminal.info.connected = true;
    await desk.untilTold(/^Flatten is done/);
    expect(desk.held()).toEqual([]);
  });

  it('can be called off, and is not revived by its old record', async () => {
    const desk = await exposed();
    desk.terminal.answerNextOrder(10018);
    await desk.flatten();
    const [row] = desk.sql("select key, value from stored_values where key like 'flatten:%'");
    await desk.trader('call_off_flatten', {});
    expect((await desk.trader('get_flatten', {})).left).toEqual([]);
    await desk.restart(() => desk.sql('update stored_values set value = ? where key = ?', row?.value, row?.key));
    await desk.beatUntil(async () => (await desk.told(/^The app has stopped trying/)).length === 2);
    expect([desk.closes(), desk.held()]).toEqual([[2], [2]]);
  });

  it('closes the rest of a partial fill while the history cannot be read', async () => {
    const desk = await exposed();
    for (let read = 0; read < 100; read++) desk.terminal.failNext('history_deals_get', -1, 'Terminal: Call failed');
    desk.terminal.book.liquidity = 0.5;
    await desk.flatten();
    expect([desk.closes(), desk.held()]).toEqual([[2, 1.5], []]);
  });

  it('says that an order filled before it could be cancelled', async () => {
    const desk = await startMt5Desk();
    await desk.buy({ order_type: 'limit', price: 1.099 });
    desk.terminal.answerNextOrder(10018);
    await desk.trader('halt_and_flatten', { close_positions: false });
    desk.terminal.setPrice('EURUSD', 1.0985);
    await desk.beatUntil(async () => (await desk.messages()).some(({ body }) => body.includes('1 order had filled')));
    expect(desk.terminal.book.positions).toHaveLength(1);
  });

  it('records no denial where there is nothing to do', async () => {
    const desk = await startMt5Desk();
    expect(await desk.trader('halt_and_flatten', { close_positions: true })).toEqual({ requests: [], left: [] });
    expect((await desk.agent('list_trade_requests', {})).requests).toEqual([]);
  });
});

it('says that a protection has not finished, when the terminal stays away after a restart', async () => {
  const desk = await exposed();
  desk.terminal.state.closedAt = desk.terminal.wallNow();
  desk.breach();
  await desk.untilTold(/^A protection failed/);
  await desk.restart(desk.terminal.quit);
  await desk.untilTold(/cannot be judged/);
  expect(await desk.told(/cannot be judged/)).toMatchObject([
    { severity: 'critical', body: expect.stringMatching(/^A protection has not finished/) },
  ]);
});
