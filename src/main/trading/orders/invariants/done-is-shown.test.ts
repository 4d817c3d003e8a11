import { describe, expect, it, vi } from 'vitest';
import { startMt5Desk } from '../../../../../tests/mt5/mt5-desk';
import { codesOf, type Desk, startDesk } from '../../../../../tests/support/desk';
import type { OrderInfo } from '../../../markets/brokers/mt5/protocol';

const latest = async ({ trader }: Pick<Desk, 'trader'>) => (await trader('list_messages', {})).messages[0];

describe('9. Done means that the broker shows it', () => {
  it('does not call a partly filled close done, and says what is left', async () => {
    const desk = await startMt5Desk();
    const trade_id = (await desk.buy()).trade_id as string;
    desk.terminal.book.liquidity = 0.25;
    expect(await desk.trader('change_trade', { action: 'close', trade_id })).toMatchObject({
      status: 'failed',
      legs: [{ status: 'failed', filled_volume: 0.25, fill_price: 1.1 }],
      reasons: [{ code: 'left_open', message: 'The broker closed 0.25 lots. 0.75 lots of EURUSD are still open.' }],
    });
    expect(await latest(desk)).toMatchObject({
      severity: 'warning',
      title: 'Partly done: Close the EURUSD buy of 1.00 lots',
    });
  });

  it('sends nothing for a Flatten that is called off while its close is being planned', async () => {
    const desk = await startDesk();
    const trade_ids = [await desk.open()];
    const { feed } = desk.tap.broker;
    const quote = feed.quote.bind(feed);
    vi.spyOn(feed, 'quote').mockImplementationOnce(async (symbol) => {
      await desk.trader('call_off_flatten', {});
      return quote(symbol);
    });
    const { requests } = await desk.trader('halt_and_flatten', { close_positions: true, trade_ids });
    expect(requests).toMatchObject([{ status: 'denied', reasons: [{ code: 'interrupted' }] }]);
    expect(await desk.positions()).toHaveLength(1);
  });

  it.each([
    { action: 'close' },
    { action: 'partial_close', volume: 0.4 },
    { action: 'modify', stop_loss: 1.097 },
  ] as const)('holds an acknowledged $action as unknown until the broker’s lists show it', async (change) => {
    const desk = await startDesk();
    const trade_id = await desk.open();
    await desk.tap.freezeHistory();
    const outcome = await desk.approve(await desk.ask({ ...change, trade_id }));
    expect([outcome.status, ...codesOf(outcome)]).toEqual(['unknown', 'not_shown']);
    desk.tap.thawHistory();
    await desk.positions();
    expect(await desk.request(outcome)).toMatchObject({ status: 'done', reasons: [] });
  });

  it.each(['before', 'after'])(
    'does not take a later close, asked for %s a lost one, for a sign of that',
    async (when) => {
      const desk = await startDesk();
      const trade_id = await desk.open();
      const askForHalf = () => desk.ask({ action: 'partial_close', trade_id, volume: 0.5 });
      const card = when === 'before' ? await askForHalf() : null;
      desk.tap.lags = true;
      let arrive = async (): Promise<unknown> => null;
      desk.tap.nextSend = async (send) => {
        arrive = send;
        throw new Error('timed out');
      };
      const lost = await desk.trader('change_trade', { action: 'partial_close', trade_id, volume: 0.2 });
      expect((await desk.approve(card ?? (await askForHalf()))).status).toBe('done');
      const { reader } = desk.tap.broker;
      const stale = vi.spyOn(reader, 'state').mockResolvedValue(await reader.state());
      await arrive();
      await desk.positions();
      expect((await desk.request(lost)).status).toBe('unknown');
      stale.mockRestore();
      await desk.positions();
      expect((await desk.request(lost)).status).toBe('done');
    },
  );

  it('believes neither the broker’s answer nor the trader’s while the position stands', async () => {
    const desk = await startDesk();
    const trade_id = await desk.open();
    desk.tap.nextSend = async () => ({ outcome: 'done', ticket: '1', price: 1.1, volume: 1 });
    const { request_id, status } = await desk.approve(await desk.ask({ action: 'close', trade_id }));
    expect(status).toBe('unknown');
    await expect(desk.trader('settle_trade_request', { request_id, outcome: 'executed' })).rejects.toThrow(
      /shows the trade as it was/,
    );
  });

  it('takes "carried out" for an acknowledged stop that was put back unseen, once no list can be lagging', async () => {
    const desk = await startMt5Desk();
    const trade_id = (await desk.buy()).trade_id as string;
    desk.terminal.answerNextOrder(10009);
    const { request_id } = await desk.trader('change_trade', { action: 'modify', trade_id, stop_loss: 1.097 });
    const answer = () => desk.trader('settle_trade_request', { request_id, outcome: 'executed' });
    await expect(answer()).rejects.toThrow(/shows the trade as it was/);
    await desk.clock.advance(5 * 60_000);
    expect(await answer()).toMatchObject({
      status: 'failed',
      reasons: [{ message: expect.stringMatching(/put back/) }],
    });
  });

  it('closes a partly filled order together with its remainder', async () => {
    const desk = await startMt5Desk();
    const trade_id = (await desk.buy({ order_type: 'limit', price: 1.099 })).trade_id as string;
    desk.terminal.fillPart(desk.terminal.book.orders[0] as OrderInfo, 0.3);
    expect(await desk.trader('change_trade', { action: 'close', trade_id })).toMatchObject({
      status: 'done',
      summary: 'Close the EURUSD buy of 0.30 lots, and cancel its remainder',
      legs: [
        { kind: 'cancel', volume: 0.7 },
        { kind: 'close', volume: 0.3 },
      ],
    });
    expect([desk.terminal.book.orders, desk.terminal.book.positions]).toEqual([[], []]);
  });

  it('does not call cancel_all done when one order has filled instead', async () => {
    const desk = await startDesk({ bars: [1.098] });
    await desk.open({ order_type: 'limit', price: 1.099, volume: 0.2 });
    await desk.open({ order_type: 'limit', price: 1.096, volume: 0.2 });
    const request = await desk.ask({ action: 'cancel_all' });
    await desk.step();
    const outcome = await desk.approve(request);
    expect([outcome.status, ...codesOf(outcome)]).toEqual(['failed', 'trade_changed', 'left_open']);
  });

  it('gives each position of a close_all its own price', async () => {
    const desk = await startMt5Desk();
    await desk.buy();
    await desk.buy({ symbol: 'USDJPY', volume: 0.1, stop_loss: 149 });
    await desk.trader('change_trade', { action: 'close_all' });
    expect(await latest(desk)).toMatchObject({
      title: 'Done: Close all 2 positions',
      body:
        'Broker: Close the EURUSD buy of 1.00 lots: done at 1.10000.\n' +
        'Broker: Close the USDJPY buy of 0.10 lots: done at 150.000.',
    });
  });

  it('reports a stop with the size and price that it closed', async () => {
    const desk = await startDesk({ bars: [1.104, 1.09] });
    const trade_id = await desk.open();
    await desk.step();
    await desk.trader('change_trade', { action: 'partial_close', trade_id, volume: 0.6 });
    await desk.step();
    expect(await latest(desk)).toMatchObject({
      title: 'Stop-loss hit: EURUSD buy of 0.40 lots',
      body: 'Practice. Closed at 1.09510. The whole trade of 1.00 lots made 27.00 USD after costs.',
    });
  });

  it('links an entry whose comment the broker replaced, when the trader says that it was carried out', async () => {
    const desk = await startMt5Desk();
    desk.terminal.byHand({ symbol: 'EURUSD', type: 0, volume: 0.1, sl: 1.099 });
    desk.terminal.next('order_send', (proceed) => {
      proceed();
      for (const line of [...desk.terminal.book.positions, ...desk.terminal.book.deals]) line.comment = '[bridge]';
      return { retcode: 10012, request: {} };
    });
    const { request_id, status } = await desk.buy();
    expect(status).toBe('unknown');
    const settled = await desk.trader('settle_trade_request', { request_id, outcome: 'executed' });
    expect(settled).toMatchObject({ status: 'done', legs: [{ fill_price: 1.1001, filled_volume: 1 }] });
    expect(await desk.positions()).toMatchObject([
      { volume: 0.1, foreign: true },
      { trade_id: settled.trade_id, request_id, foreign: false, risk_amount: 500 },
    ]);
  });

  it('refuses "carried out" for an entry that the broker does not list', async () => {
    const desk = await startMt5Desk();
    desk.terminal.answerNextOrder(10012);
    const { request_id } = await desk.buy();
    await expect(desk.trader('settle_trade_request', { request_id, outcome: 'executed' })).rejects.toThrow(
      /lists no trade that fits/,
    );
  });

  it('takes "carried out" for a pending order that came and went unseen, once no list can be lagging', async () => {
    const desk = await startMt5Desk();
    desk.terminal.answerNextOrder(10012);
    const { request_id } = await desk.buy({ order_type: 'limit', price: 1.099 });
    const settle = () => desk.trader('settle_trade_request', { request_id, outcome: 'executed' });
    await expect(settle()).rejects.toThrow(/lists no trade that fits/);
    await desk.clock.advance(300_000);
    expect(await settle()).toMatchObject({ status: 'failed', reasons: [{ code: 'trade_changed' }] });
  });

  it.each(['open', 'close'] as const)('corrects a request whose %s arrives after "not carried out"', async (kind) => {
    const desk = await startDesk();
    const trade_id = await desk.open({ volume: 0.1 });
    desk.tap.lags = true;
    let arrive = async (): Promise<unknown> => null;
    desk.tap.nextSend = async (send) => {
      arrive = send;
      throw new Error('timed out');
    };
    const lost = await desk.approve(await (kind === 'open' ? desk.propose() : desk.ask({ action: 'close', trade_id })));
    await desk.trader('settle_trade_request', { request_id: lost.request_id, outcome: 'not_executed' });
    await arrive();
    await desk.positions();
    expect(await desk.request(lost)).toMatchObject({ status: 'done', reasons: [], trade_id: expect.any(String) });
    expect((await desk.trader('list_messages', {})).messages).toContainEqual(
      expect.objectContaining({ severity: 'critical', title: `Carried out after all: ${lost.summary}` }),
    );
  });

  it.each(['open', 'close'] as const)('refuses "not carried out" while the fill of its %s is listed', async (kind) => {
    const desk = await startDesk();
    const trade_id = await desk.open({ volume: 0.1 });
    await desk.tap.freezePositions();
    desk.tap.loseNextReply({ executed: true });
    const lost = await desk.approve(await (kind === 'open' ? desk.propose() : desk.ask({ action: 'close', trade_id })));
    await expect(
      desk.trader('settle_trade_request', { request_id: lost.request_id, outcome: 'not_executed' }),
    ).rejects.toThrow(/Practice lists a fill of this order/);
    desk.tap.thawHistory();
    await desk.positions();
    expect(await desk.request(lost)).toMatchObject({ status: 'done' });
  });

  it('corrects "not carried out" for an entry whose position is never listed, once its close is', async () => {
    const desk = await startDesk();
    await desk.tap.freezePositions();
    desk.tap.loseNextReply({ executed: true });
    const lost = await desk.approve(await desk.propose());
    await desk.step();
    await desk.trader('settle_trade_request', { request_id: lost.request_id, outcome: 'not_executed' });
    await desk.byHand({ kind: 'close', ticket: '1', symbol: 'EURUSD', volume: 1 });
    await desk.clock.advance(5000);
    await desk.positions();
    expect(await desk.request(lost)).toMatchObject({ status: 'done', trade_id: expect.any(String) });
  });

  it('says when a trade’s exit rules cannot run, and when they can again', async () => {
    const desk = await startMt5Desk();
    await desk.buy({ trail_distance_r: 1 });
    const told = async () => (await desk.messages()).filter(({ title }) => title.includes('exit rules'));
    desk.terminal.info.connected = false;
    await desk.beats(3);
    await desk.clock.advance(60_000);
    await desk.beatUntil(async () => (await told()).length === 1);
    desk.terminal.info.connected = true;
    await desk.beatUntil(async () => (await told()).length === 2);
    expect((await told()).map(({ severity }) => severity)).toEqual(['info', 'warning']);
  });

  it('says when the remainder of a partly filled order cannot be cancelled', async () => {
    const desk = await startMt5Desk();
    await desk.buy({ order_type: 'limit', price: 1.099, cancel_if_price: 1.103 });
    desk.terminal.fillPart(desk.terminal.book.orders[0] as OrderInfo, 0.3);
    await desk.beats(3);
    desk.terminal.info.connected = false;
    await desk.beats(3);
    await desk.clock.advance(60_000);
    await desk.beats(3);
    expect(await desk.messages()).toContainEqual(
      expect.objectContaining({
        title: 'Broker: the rules of the EURUSD buy of 0.30 lots are not running',
        body: expect.stringContaining('cannot cancel the rest of the order'),
      }),
    );
  });

  it('warns once of a refused trailing move, and still raises the alarm for a stop that cannot be restored', async () => {
    const desk = await startMt5Desk();
    await desk.buy({ trail_distance_r: 1 });
    desk.terminal.account.trade_expert = false;
    desk.terminal.setPrice('EURUSD', 1.103);
    await desk.beatUntil(() => desk.terminal.sent().length === 2);
    Object.assign(desk.terminal.book.positions[0] ?? {}, { sl: 0 });
    for (const sent of [3, 4, 5]) {
      await desk.beatUntil(() => desk.terminal.sent().length >= sent);
      await desk.clock.advance(30_000);
    }
    const alerts = (await desk.messages()).filter(({ severity, title }) => severity !== 'info' && /EURUSD/.test(title));
    expect(alerts.reverse()).toMatchObject([
      { severity: 'warning', body: expect.stringContaining('moves the stop to 1.098') },
      { severity: 'critical', body: expect.stringContaining('had no stop-loss') },
    ]);
  });
});
