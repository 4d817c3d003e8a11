import { setTimeout as pause } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { connectStandIn } from '../../../../../tests/mt5/connection';
import { startFollowedDesk } from '../../../../../tests/support/copying';

type Desk = Awaited<ReturnType<typeof startFollowedDesk>>;

const warningsOn = async (desk: Desk) => (await desk.messages()).filter(({ title }) => title.startsWith('The copy on'));
const closeByHand = ({ terminal }: Desk, volume: number) =>
  terminal.byHand({ symbol: 'EURUSD', type: 1, volume, position: terminal.book.positions[0]?.ticket });

describe('a copy that outlives its leader', () => {
  it('keeps a close from being done when its broker refuses, and gets a card', async () => {
    const desk = await startFollowedDesk();
    const trade_id = await desk.open();
    desk.funded.terminal.answerNextOrder(10018);
    expect(await desk.trader('change_trade', { action: 'close', trade_id })).toMatchObject({
      status: 'failed',
      reasons: [{ message: expect.stringMatching(/^The copy on Funded: The market is closed/) }],
    });
    expect((await desk.messages())[0]).toMatchObject({
      severity: 'warning',
      title: 'Partly done: Close the EURUSD buy of 1.00 lots, on 2 accounts',
      body: expect.stringMatching(/^Funded: Close the EURUSD buy of 0.50 lots: not done/),
    });
    await desk.approve(await desk.nextCard());
    expect(desk.copied()).toEqual([]);
  });

  it('is on the card of a close-all that was asked for while it was on its way', async () => {
    const desk = await startFollowedDesk();
    await desk.open();
    const proposal = await desk.propose({ volume: 0.6 });
    const copy = desk.funded.terminal.holdNext('order_send');
    const approved = desk.approve(proposal);
    await copy.reached;
    const closeAll = {
      action: 'close_all',
      reasoning: 'A test.',
      wait_seconds: 0,
    } as const;
    const asked = desk.agent('execute_trade_action', closeAll);
    await pause(300);
    copy.release();
    await approved;
    expect((await desk.approve(await asked)).status).toBe('done');
    expect(desk.copied()).toEqual([]);
  });

  it('holds back the entry that replaces it, though it is first seen while that is planned', async () => {
    const desk = await startFollowedDesk();
    let arrive = (): unknown => null;
    desk.funded.terminal.next('order_send', (proceed) => {
      arrive = proceed;
      return { retcode: 10012, request: {} };
    });
    await desk.open();
    await desk.beats(1);
    desk.funded.terminal.next('symbol_info_tick', (proceed) => {
      arrive();
      return proceed();
    });
    const reversal = await desk.propose({ side: 'sell', stop_loss: 1.105, flatten_first: true });
    desk.funded.terminal.answerNextOrder(10018);
    expect((await desk.approve(reversal)).legs).toContainEqual(
      expect.objectContaining({ account_id: desk.funded.accountId, kind: 'open', status: 'not_sent' }),
    );
    expect(desk.copied()).toEqual([0.5]);
  });

  it('keeps a close from being done while an earlier close of it is unsettled', async () => {
    const desk = await startFollowedDesk();
    const trade_id = await desk.open();
    desk.terminal.answerNextOrder(10018);
    desk.funded.terminal.answerNextOrder(10012);
    expect((await desk.trader('change_trade', { action: 'close', trade_id })).status).toBe('unknown');
    expect(await desk.trader('change_trade', { action: 'close', trade_id })).toMatchObject({
      status: 'failed',
      legs: [{ status: 'done' }, { status: 'not_sent' }],
      reasons: [{ code: 'unsettled_order' }],
    });
  });

  it('is warned of while its account is offline, and gets its card when that is back, across a restart', async () => {
    const desk = await startFollowedDesk();
    const trade_id = await desk.open();
    desk.funded.terminal.info.connected = false;
    expect((await desk.trader('change_trade', { action: 'close', trade_id })).status).toBe('failed');
    await desk.beatUntil(async () => (await warningsOn(desk)).length > 0);
    expect(await warningsOn(desk)).toMatchObject([
      { severity: 'critical', title: 'The copy on Funded is still open: EURUSD buy of 0.50 lots' },
    ]);
    expect(await desk.cards()).toEqual([]);
    await desk.restart();
    desk.funded.terminal.info.connected = true;
    expect(await desk.nextCard()).toMatchObject({ action: 'close', account_id: desk.funded.accountId, money: 'real' });
  });

  it.each([
    ['closed by hand', (desk: Desk) => closeByHand(desk, 1)],
    ['stopped out alone', (desk: Desk) => desk.terminal.setPrice('EURUSD', 1.095)],
    [
      'flattened by a protection',
      async (desk: Desk) => {
        await desk.trader('update_risk_settings', { account_id: desk.accountId, max_daily_loss_percent: 0.2 });
        await desk.trader('set_protections', { on_breach: 'flatten' });
        desk.terminal.setPrice('EURUSD', 1.097);
      },
    ],
  ])('gets a card when the leader is %s', async (_fate, end) => {
    const desk = await startFollowedDesk();
    await desk.open();
    await end(desk);
    expect(await desk.nextCard()).toMatchObject({ summary: 'Close the EURUSD buy of 0.50 lots' });
  });

  it('gets a card when the leader is cancelled in the terminal', async () => {
    const desk = await startFollowedDesk();
    await desk.open({ order_type: 'limit', price: 1.099 });
    await desk.positions();
    desk.terminal.book.orders.length = 0;
    expect(await desk.nextCard()).toMatchObject({ summary: 'Cancel the EURUSD buy order of 0.50 lots' });
  });

  it('gets a card when the leader is settled as not carried out, and each unknown leg is asked about', async () => {
    const desk = await startFollowedDesk();
    desk.terminal.answerNextOrder(10012);
    desk.funded.terminal.next('order_send', (proceed) => {
      proceed();
      const { positions, deals } = desk.funded.terminal.book;
      for (const line of [...positions, ...deals]) line.comment = '';
      return { retcode: 10012, request: {} };
    });
    const { request_id } = await desk.approve(await desk.propose());
    const settle = (outcome: 'executed' | 'not_executed', leg?: number) =>
      desk.trader('settle_trade_request', { request_id, outcome, leg });
    await expect(settle('not_executed')).rejects.toThrow(/2 orders are unknown. Answer for each/);
    expect(await settle('not_executed', 0)).toMatchObject({
      status: 'unknown',
      legs: [{ status: 'failed' }, { status: 'unknown' }],
    });
    expect(await settle('executed', 1)).toMatchObject({ status: 'failed', legs: [{}, { status: 'done' }] });
    expect(await desk.nextCard()).toMatchObject({
      action: 'close',
      reasoning: 'The trade that it copies was not carried out.',
    });
  });

  it('is offered again after a card expires, and never after one is rejected', async () => {
    const desk = await startFollowedDesk();
    await desk.open();
    closeByHand(desk, 1);
    const first = await desk.nextCard();
    await desk.clock.advance(300_000);
    const second = await desk.nextCard();
    expect(second.request_id).not.toBe(first.request_id);
    await desk.trader('decide_trade_request', { request_id: second.request_id, decision: 'reject' });
    await desk.clock.advance(7_200_000);
    await desk.beats(6);
    expect([await desk.cards(), (await warningsOn(desk)).length]).toEqual([[], 1]);
  });

  it('gets neither warning nor card when it is closed with its leader, however late its deal', async () => {
    const desk = await startFollowedDesk();
    const trade_id = await desk.open();
    desk.funded.terminal.state.dealsShown = desk.funded.terminal.book.deals.length;
    expect((await desk.trader('change_trade', { action: 'close', trade_id })).status).toBe('done');
    await desk.beats(6);
    desk.funded.terminal.state.dealsShown = undefined;
    await desk.open();
    await desk.trader('halt_and_flatten', { close_positions: true });
    await desk.beats(6);
    expect([desk.copied(), await desk.cards(), await warningsOn(desk)]).toEqual([[], [], []]);
  });
});

describe('a copy that was settled as not carried out', () => {
  it('is unknown again when its deal turns up ahead of its position', async () => {
    const desk = await startFollowedDesk();
    const { terminal, accountId } = desk.funded;
    terminal.answerNextOrder(10012);
    await desk.open();
    const [request] = (await desk.trader('list_trade_requests', {})).requests;
    const request_id = request?.request_id as string;
    expect((await desk.trader('settle_trade_request', { request_id, outcome: 'not_executed' })).status).toBe('done');

    const { magic, comment } = terminal.sent()[0] as { magic: number; comment: string };
    const fill = { symbol: 'EURUSD', volume: 0.5, price: 1.1001, order: 900, position_id: 900 };
    terminal.addDeal({ ...fill, type: 0, entry: 0, reason: 3, magic, comment });
    await desk.trader('list_positions', { account_id: accountId });
    await desk.beatUntil(async () => (await desk.trader('get_trade_request', { request_id })).status === 'unknown');
    expect((await desk.messages()).map(({ title }) => title)).toContainEqual(
      expect.stringMatching(/^Carried out after all/),
    );
  });
});

it.each([
  ['is too large', (desk: Desk) => closeByHand(desk, 0.5)],
  ['has a wider stop', (desk: Desk) => Object.assign(desk.terminal.book.positions[0] ?? {}, { sl: 1.099 })],
])('warns that a copy %s while its account is offline', async (state, change) => {
  const desk = await startFollowedDesk();
  await desk.open();
  desk.funded.terminal.info.connected = false;
  await desk.clock.advance(6000);
  change(desk);
  await desk.beatUntil(async () => (await warningsOn(desk)).length > 0);
  expect(await warningsOn(desk)).toMatchObject([
    {
      title: `The copy on Funded ${state}: EURUSD buy of 0.50 lots`,
      body: expect.stringContaining('A card follows once its broker is back.'),
    },
  ]);
});

describe('a copy’s stop', () => {
  it('keeps a tightening from being done while its account is offline, and gets a card when that is back', async () => {
    const desk = await startFollowedDesk();
    const trade_id = await desk.open();
    desk.funded.terminal.info.connected = false;
    await desk.clock.advance(5000);
    expect((await desk.trader('change_trade', { action: 'modify', trade_id, stop_loss: 1.0995 })).status).toBe(
      'failed',
    );
    desk.funded.terminal.info.connected = true;
    await desk.approve(await desk.nextCard());
    expect(desk.funded.terminal.book.positions).toMatchObject([{ sl: 1.0995 }]);
  });

  it('is not widened when its leader’s is not', async () => {
    const desk = await startFollowedDesk();
    const trade_id = await desk.open();
    desk.terminal.answerNextOrder(10018);
    expect((await desk.trader('change_trade', { action: 'modify', trade_id, stop_loss: 1.0922 })).status).toBe(
      'failed',
    );
    expect(desk.funded.terminal.book.positions).toMatchObject([{ sl: 1.0951 }]);
  });
});

describe('a copy that opens alone', () => {
  it('is named beside a leader whose reply was lost', async () => {
    const desk = await startFollowedDesk();
    desk.terminal.answerNextOrder(10012);
    await desk.open();
    expect((await desk.messages())[0]?.body).toContain('It was carried out on Funded.');
  });

  it('is warned of when only its own order has filled', async () => {
    const desk = await startFollowedDesk();
    await desk.open({ order_type: 'limit', price: 1.099 });
    desk.funded.terminal.setPrice('EURUSD', 1.0985);
    await desk.beats(3);
    await desk.clock.advance(60_000);
    await desk.beatUntil(async () => (await warningsOn(desk)).length > 0);
    expect((await warningsOn(desk))[0]?.title).toBe('The copy on Funded has filled alone: EURUSD buy of 0.50 lots');
  });
});

describe('a copy’s size', () => {
  it('shrinks with its leader’s fill', async () => {
    const desk = await startFollowedDesk();
    desk.terminal.book.liquidity = 0.2;
    await desk.open();
    expect(desk.copied()).toEqual([0.1]);
  });

  it('shrinks with a fill whose reply was lost, and that only offset a net position', async () => {
    const desk = await startFollowedDesk({ hedging: false });
    const { terminal } = desk;
    terminal.next('order_send', (proceed) => {
      terminal.byHand({ symbol: 'EURUSD', type: 1, volume: 3 });
      terminal.book.liquidity = 0.2;
      proceed();
      return { retcode: 10012, request: {} };
    });
    const { legs } = await desk.approve(await desk.propose());
    expect(legs[0]).toMatchObject({ status: 'done', filled_volume: 0.2 });
    expect(desk.copied()).toEqual([0.1]);
  });

  it('shrinks with a lost fill that comes to light while it is being checked', async () => {
    const desk = await startFollowedDesk();
    const proposal = await desk.propose();
    desk.terminal.book.liquidity = 0.2;
    desk.terminal.next('order_send', (arrive) => {
      desk.funded.terminal.next('symbol_info_tick', async (proceed) => {
        arrive();
        await desk.beatUntil(async () => (await desk.positions()).length > 0);
        return proceed();
      });
      return { retcode: 10012, request: {} };
    });
    await desk.approve(proposal);
    expect(desk.copied()).toEqual([0.1]);
  });

  it('is offered a trim when it has filled alone, and is larger than its share of the waiting order', async () => {
    const desk = await startFollowedDesk();
    await desk.open({ order_type: 'limit', price: 1.099 });
    const { terminal } = desk.funded;
    terminal.setPrice('EURUSD', 1.0985);
    for (const position of terminal.book.positions) position.volume += 0.2;
    expect(await desk.nextCard()).toMatchObject({ summary: 'Close 0.20 of 0.70 lots of the EURUSD buy' });
    expect((await warningsOn(desk))[0]?.body).toMatch(
      /^The order that it copies is for 1.00 lots, so it has 0.20 too many/,
    );
  });

  it('is offered a trim when the leader is reduced by hand, and a close in its place when the rest goes', async () => {
    const desk = await startFollowedDesk();
    await desk.open();
    closeByHand(desk, 0.6);
    expect(await desk.nextCard()).toMatchObject({ summary: 'Close 0.30 of 0.50 lots of the EURUSD buy' });
    closeByHand(desk, 0.4);
    await desk.beatUntil(async () => (await desk.cards())[0]?.request.action === 'close');
    expect(await desk.cards()).toHaveLength(1);
  });

  it('multiplies the amount, whatever a lot is at each broker', async () => {
    const desk = await startFollowedDesk();
    desk.funded.terminal.symbol('EURUSD').trade_contract_size = 1000;
    await desk.clock.advance(5000);
    expect((await desk.propose()).legs).toMatchObject([
      { volume: 1, risk_amount: 500 },
      { volume: 50, risk_amount: 250 },
    ]);
  });
});

describe('a follower', () => {
  it.each([
    ['USDJPY', /different markets/],
    ['BTCUSD!', /different/],
  ])('cannot take %s for EURUSD', async (name, cause) => {
    const desk = await startFollowedDesk();
    await expect(desk.follow({ EURUSD: name })).rejects.toThrow(cause);
  });

  it('with an unusual name is checked by its contract and its price', async () => {
    const desk = await startFollowedDesk();
    const listed = Object.assign(desk.funded.terminal.symbol('USDJPY'), desk.terminal.symbol('EURUSD'), {
      name: 'FIBER',
    });
    await desk.clock.advance(300_000);
    await desk.follow({ EURUSD: 'FIBER' });
    expect((await desk.propose()).legs).toMatchObject([{}, { symbol: 'FIBER' }]);
    desk.funded.terminal.setPrice(listed.name, 1.3);
    expect((await desk.propose({ volume: 0.5 })).notes).toContainEqual(
      expect.stringMatching(/^Not copied to Funded: FIBER .* one stands at 1.3 and the other at 1.1/),
    );
  });

  it('that was deleted does not follow again when its login is connected again', async () => {
    const desk = await startFollowedDesk();
    await desk.trader('delete_account', { account_id: desk.funded.accountId });
    const { id } = await connectStandIn(desk.trader, desk.funded.terminal, { name: 'Funded' });
    expect(id).toBe(desk.funded.accountId);
    expect((await desk.trader('get_followers', { session_id: desk.session_id })).followers).toEqual([]);
  });
});
