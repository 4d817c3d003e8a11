import { describe, expect, it } from 'vitest';
import { startMt5Desk } from '../mt5/mt5-desk';
import { startFollowedDesk } from '../support/copying';
import { codesOf } from '../support/desk';
import { BREAKOUT, startPlanDesk } from './desk';

const FROZEN = 10029;

const SELL_LIMIT = { side: 'sell', order_type: 'limit', price: 1.101, stop_loss: 1.105, take_profit: 1.09 } as const;

const untagLastDeal = ({ terminal }: Awaited<ReturnType<typeof startMt5Desk>>) =>
  Object.assign(terminal.book.deals.at(-1) ?? {}, { comment: '' });

describe('alternatives', () => {
  it('are cancelled when a part of one has filled and been stopped between two looks', async () => {
    const desk = await startMt5Desk();
    const { book, fillPart, setPrice } = desk.terminal;
    await desk.buy(BREAKOUT);
    for (const order of book.orders.slice(0, 1)) fillPart(order, 0.4);
    setPrice('EURUSD', 1.0989);
    await desk.beatUntil(() => book.orders.length === 1);
    expect(book).toMatchObject({ positions: [], orders: [{ type: 4, volume_current: 0.6 }] });
  });

  it('are cancelled when the part that filled has gone, with its closing deal still to come', async () => {
    const desk = await startMt5Desk();
    const { book, state, fillPart, setPrice, answerNextOrder } = desk.terminal;
    await desk.buy(BREAKOUT);
    answerNextOrder(FROZEN);
    for (const order of book.orders.slice(0, 1)) fillPart(order, 0.4);
    await desk.beatUntil(async () => (await desk.messages()).some(({ severity }) => severity === 'critical'));
    state.dealsShown = book.deals.length;
    setPrice('EURUSD', 1.0989);
    await desk.beats(5);
    expect(book).toMatchObject({ positions: [], orders: [{ type: 4, volume_current: 0.6 }] });
  });

  it('leave nothing on a follower when a part of one fills after their time stop has failed', async () => {
    const desk = await startFollowedDesk();
    const { book, fillPart, answerNextOrder, sent } = desk.funded.terminal;
    await desk.open({ ...BREAKOUT, close_at: new Date(desk.clock.now() + 60_000).toISOString() });
    for (const _order of book.orders) answerNextOrder(FROZEN);
    desk.clock.sleep(60_000);
    const failures = async () => (await desk.messages()).filter(({ severity }) => severity === 'critical');
    await desk.beatUntil(async () => (await failures()).length === 2);
    for (const order of book.orders.slice(0, 1)) fillPart(order, 0.2);
    await desk.beatUntil(() => book.orders.length + book.positions.length === 0);
    expect(sent().filter(({ position }) => position)).toMatchObject([{ volume: 0.2 }]);
  });

  it('count on a netting account under the stop of what waits on their own side', async () => {
    const desk = await startPlanDesk([1.1], { holder: 'the app', netting: true });
    await desk.trader('update_risk_settings', { max_daily_loss_percent: 2 });
    await desk.open({ order_type: 'limit', price: 1.099, stop_loss: 1.09, volume: 0.1 });
    await desk.open({ side: 'sell', order_type: 'limit', price: 1.101, stop_loss: 1.11, volume: 0.1 });
    // Each order risks 300 USD under its own stop, and 1,200 under the one that it may get.
    expect(codesOf(await desk.propose(BREAKOUT))).toContain('daily_loss');
  });
});

describe('a request that ends a pending order', () => {
  it('is not done when it was to replace an alternative, and another fills before it can', async () => {
    const desk = await startPlanDesk([1.0975], { holder: 'the app' });
    const replaces = await desk.open(BREAKOUT);
    const card = await desk.propose({ order_type: 'stop', price: 1.103, stop_loss: 1.1, replaces });
    let stepping: Promise<unknown> | undefined;
    desk.tap.nextSend = async (send) => {
      const answer = await send();
      stepping = desk.step();
      await expect.poll(async () => (await desk.book()).positions).toEqual(['sell 1']);
      return answer;
    };
    expect(await desk.approve(card)).toMatchObject({
      status: 'failed',
      legs: [{ status: 'not_sent' }, { status: 'done' }],
    });
    await stepping;
  });

  it('is not done as a flatten when some of the order has filled first', async () => {
    const desk = await startMt5Desk();
    const { terminal } = desk;
    await desk.buy({ order_type: 'limit', price: 1.099 });
    terminal.next('order_send', (proceed) => {
      const remainders = terminal.book.orders.map((order) => ({ ...order, volume_current: 0.7 }));
      for (const order of terminal.book.orders) Object.assign(order, { volume_current: 0.3, volume_initial: 0.3 });
      terminal.setPrice('EURUSD', 1.0985);
      terminal.book.orders.push(...remainders);
      return proceed();
    });
    const outcome = await desk.trader('change_trade', { action: 'flatten' });
    expect([outcome.status, codesOf(outcome).at(-1)]).toEqual(['failed', 'left_open']);
    expect(terminal.book).toMatchObject({ orders: [], positions: [{ volume: 0.3 }] });
  });
});

describe('a close whose reply and tag are lost', () => {
  it('is not credited with what was closed by hand meanwhile', async () => {
    const desk = await startMt5Desk();
    const { terminal } = desk;
    const trade_id = (await desk.buy()).trade_id as string;
    terminal.next('order_send', (proceed) => {
      terminal.byHand({ symbol: 'EURUSD', type: 1, volume: 0.3, position: terminal.book.positions[0]?.ticket });
      terminal.book.liquidity = 0.25;
      proceed();
      untagLastDeal(desk);
      return { retcode: 10012, request: {} };
    });
    const { request_id } = await desk.trader('change_trade', { action: 'partial_close', trade_id, volume: 0.5 });
    expect(await desk.trader('settle_trade_request', { request_id, outcome: 'executed' })).toMatchObject({
      status: 'failed',
      legs: [{ filled_volume: 0.25 }],
    });
  });

  it('is not credited with an earlier fill that the list of positions had yet to show', async () => {
    const desk = await startMt5Desk({ hedging: false });
    const { terminal } = desk;
    const trade_id = (await desk.buy()).trade_id as string;
    await desk.buy({ ...SELL_LIMIT, volume: 0.4 });
    terminal.setPrice('EURUSD', 1.1012);
    const list = (volume: number) => Object.assign(terminal.book.positions[0] ?? {}, { volume });
    list(1);
    terminal.next('order_send', (proceed) => {
      list(0.6);
      terminal.book.liquidity = 0.1;
      proceed();
      untagLastDeal(desk);
      return { retcode: 10012, request: {} };
    });
    const { request_id } = await desk.trader('change_trade', { action: 'partial_close', trade_id, volume: 0.3 });
    expect(await desk.trader('settle_trade_request', { request_id, outcome: 'executed' })).toMatchObject({
      status: 'failed',
      legs: [{ filled_volume: 0.1 }],
    });
  });
});

describe('a net position', () => {
  it('does not give a lost order the deal of a close that lost its tag', async () => {
    const desk = await startMt5Desk({ hedging: false });
    const { terminal } = desk;
    const trade_id = (await desk.buy()).trade_id as string;
    terminal.answerNextOrder(10012);
    const { request_id } = await desk.buy({ ...SELL_LIMIT, volume: 0.5 });
    terminal.next('order_send', (proceed) => {
      const answer = proceed();
      untagLastDeal(desk);
      return answer;
    });
    await desk.trader('change_trade', { action: 'partial_close', trade_id, volume: 0.3 });
    await expect(desk.trader('settle_trade_request', { request_id, outcome: 'executed' })).rejects.toThrow(
      /lists no trade that fits/,
    );
  });

  it('has a close settled whose deal lost its tag, though more was added meanwhile', async () => {
    const desk = await startMt5Desk({ hedging: false });
    const { terminal } = desk;
    const trade_id = (await desk.buy()).trade_id as string;
    terminal.next('order_send', (proceed) => {
      terminal.byHand({ symbol: 'EURUSD', type: 0, volume: 2, sl: 1.0951 });
      const answer = proceed();
      untagLastDeal(desk);
      return answer;
    });
    const { status } = await desk.trader('change_trade', { action: 'partial_close', trade_id, volume: 0.4 });
    expect([status, await desk.positions()]).toMatchObject(['done', [{ volume: 2.6 }]]);
  });

  it('takes with it the copies of all its orders, on a follower that hedges', async () => {
    const desk = await startFollowedDesk({ hedging: false });
    const order = { order_type: 'limit', volume: 0.4 } as const;
    const trade_id = await desk.open({ ...order, price: 1.0995 });
    await desk.open({ ...order, price: 1.099 });
    for (const price of [1.0993, 1.0988])
      for (const { terminal } of [desk, desk.funded]) terminal.setPrice('EURUSD', price);
    await desk.agent('list_positions', { account_id: desk.funded.accountId });
    await desk.trader('change_trade', { action: 'partial_close', trade_id, volume: 0.2 });
    expect(desk.copied()).toEqual([0.2, 0.1]);
    await desk.trader('change_trade', { action: 'close', trade_id });
    expect(desk.copied()).toEqual([]);
  });
});
