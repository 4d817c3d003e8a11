import { describe, expect, it } from 'vitest';
import { addMt5Account } from '../../../../tests/support/mt5';
import { buyInEachForm, startSignalDesk } from '../../../../tests/support/signals';

const symbol = 'EURUSD';
const strategy = (action: string, quantity: number, market_position: string) => ({
  symbol,
  action,
  quantity,
  market_position,
});
const place = (fields: string) => `key=k; command=PLACE; account=Sim101; instrument=EURUSD; ${fields}`;
const statusesOf = ({ requests }: { requests: { status: string }[] }) => requests.map(({ status }) => status);

describe('a signal', () => {
  it('in each form is the same proposal, and sends nothing until the trader approves', async () => {
    const { send, accept, tap, source, agent } = await startSignalDesk();
    for (const [form, alert] of Object.entries(buyInEachForm(0.5))) {
      const signal = await send(alert);
      expect(signal).toMatchObject({ form, status: 'requested', requests: [{ status: 'awaiting_approval' }] });
      expect(tap.sent).toEqual([]);
      expect(await accept(signal)).toMatchObject({
        status: 'done',
        session_id: source.id,
        requested_by: { kind: 'agent' },
      });
      expect(tap.sent.splice(0)).toMatchObject([{ side: 'buy', symbol, volume: 0.5, stopLoss: 1.0951 }]);
    }
    expect((await agent('list_recent_trades', { session_id: source.id })).trades).toHaveLength(4);
  });

  it('fills unattended under a mandate, gets a card outside it, and never passes a limit', async () => {
    const { send, sign } = await startSignalDesk();
    await sign();
    const statusOf = async (volume: number) => statusesOf(await send({ symbol, action: 'buy', volume }));
    expect([await statusOf(1), await statusOf(1.5), await statusOf(3)]).toEqual([
      ['done'],
      ['awaiting_approval'],
      ['denied'],
    ]);
  });

  it('is sized and priced in the units of its message and its source', async () => {
    const settings = {
      quantity_unit: 'units',
      risk_unit: 'balance_lots',
      default_risk_percent: 0.5,
      default_target: 100,
    } as const;
    const { send, request, trader, source } = await startSignalDesk(settings);
    async function orderOf(alert: string | object) {
      const { request_id, reason } = await send(alert);
      if (!request_id) return reason;
      const { legs } = await request({ request_id });
      await trader('decide_trade_request', { request_id, decision: 'reject' });
      return legs[0];
    }
    // With commission a lot loses 507 over 50 pips, and 207 over 20. It is worth 110,010.
    const cases: [string | object, object][] = [
      [
        { symbol: 'OANDA:EURUSD', action: 'buy' },
        { volume: 0.98, stop_loss: 1.0951, take_profit: 1.1101 },
      ],
      [
        { ticker: 'eur/usd', action: 'sell', quantity: 25_900 },
        { side: 'sell', volume: 0.25, stop_loss: 1.105 },
      ],
      [{ ticker: symbol, action: 'buy', quantity: 60_000, quantityType: 'dollar_amount' }, { volume: 0.54 }],
      [{ ticker: symbol, action: 'buy', quantity: 50, quantityType: 'percent_of_equity' }, { volume: 0.45 }],
      ['1,buy,EURUSD,risk=0.02', { volume: 0.2 }],
      ['1,buy,EURUSD,vol_dollar=100,sl_pips=20,tp_pct=1', { volume: 0.48, stop_loss: 1.0981, take_profit: 1.1111 }],
      [
        '1,buy,EURUSD,vol_pct_bal_loss=0.2,betrigger=25,beoffset=5',
        { volume: 0.39, exit_rules: { break_even_at_r: 0.5, break_even_offset_r: 0.1 } },
      ],
      [
        '1,selllimit,EURUSD,vol_lots=1,entry_pips=10,sl_pips=20',
        { order_type: 'limit', price: 1.101, stop_loss: 1.103 },
      ],
      ['1,buystop,EURUSD,vol_lots=1,entry_pips=10', { order_type: 'stop', price: 1.1011, stop_loss: 1.0961 }],
      [
        place('action=buy; qty=10000; order_type=limit; limit_price=-100 ticks; stop_loss=-0.003 points; tif=day;'),
        { volume: 0.1, price: 1.0991, stop_loss: 1.0971, expires_at: expect.stringMatching(/^2025-03-0[45]T/) },
      ],
    ];
    for (const [alert, order] of cases) expect(await orderOf(alert), JSON.stringify(alert)).toMatchObject(order);

    expect(await orderOf({ symbol, action: 'buy', quantity: 1 })).toContain('less than the smallest order');
    expect(await orderOf(place('action=buy; qty=10000; stop_loss=20 ticks;'))).toContain(
      'a distance that way is negative',
    );
    expect(await orderOf({ symbol: 'GBPUSD', action: 'buy' })).toContain('does not trade “GBPUSD”');
    await trader('update_signal_source', { source_id: source.id, quantity_unit: null, default_risk_percent: null });
    expect(await orderOf({ symbol, action: 'buy', quantity: 2 })).toContain('lots or units');
    expect(await orderOf({ symbol, action: 'sell' })).toContain('gives no size');
  });

  it('follows a strategy through a part exit, a reversal and an exit, and a sell that only exits opens nothing', async () => {
    const { send, held } = await startSignalDesk({ mode: 'virtual' });
    const steps: [object, string[]][] = [
      [strategy('sell', 2, 'flat'), []],
      [strategy('buy', 0.5, 'long'), ['buy 0.5']],
      [strategy('buy', 0.4, 'long'), ['buy 0.5', 'buy 0.4']],
      [strategy('sell', 0.6, 'long'), ['buy 0.3']],
      [{ ...strategy('sell', 0.5, 'short'), position_size: -0.2 }, ['sell 0.2']],
      [strategy('buy', 0.2, 'flat'), []],
    ];
    for (const [alert, after] of steps) {
      await send(alert);
      expect(await held(), JSON.stringify(alert)).toEqual(after);
    }
  });

  it('says on a card that it closes the opposite side only if there is one', async () => {
    const { send, sql } = await startSignalDesk({ mode: 'virtual' });
    await send(strategy('buy', 0.5, 'long'));
    await send({ ...strategy('sell', 0.7, 'short'), position_size: -0.2 });
    expect(sql(`select reasoning from trade_requests where action = 'open' order by seq`)).toEqual([
      { reasoning: expect.stringMatching(/form: Buy EURUSD/) },
      { reasoning: expect.stringMatching(/form: Close the source’s long EURUSD positions; then sell/) },
    ]);
  });

  it('in CrossTrade’s form nets against the source’s position, and heeds its gates and order ids', async () => {
    const { send, held, agent } = await startSignalDesk({ mode: 'virtual' });
    const sync = 'sync_strategy=true; market_position=long; prev_market_position=flat;';
    const steps: [string, string[]][] = [
      [place('action=buy; qty=0.5;'), ['buy 0.5']],
      [place('action=sell; qty=0.2;'), ['buy 0.3']],
      [place('action=sell; qty=1;'), ['sell 0.7']],
      [place('action=buy; qty=1; require_market_position=flat;'), ['sell 0.7']],
      [place('action=sell; qty=0.1; max_positions=1;'), ['sell 0.7']],
      ['command=reverse; instrument=EURUSD;', ['buy 0.7']],
      [place(`action=buy; qty=1; ${sync}`), ['buy 0.7']],
      [place(`action=buy; qty=1; ${sync} out_of_sync=flatten;`), []],
      [place('action=buy; qty=0.1; order_type=limit; limit_price=1.098; order_id=a;'), ['pending buy 0.1']],
      [
        place('action=buy; qty=0.2; order_type=limit; limit_price=1.097; order_id=b;'),
        ['pending buy 0.1', 'pending buy 0.2'],
      ],
      ['command=cancel; order_id=a;', ['pending buy 0.2']],
      [
        'command=cancelreplace; order_id=b; new_order_id=c; instrument=EURUSD; action=buy; qty=0.3; order_type=limit; limit_price=1.096;',
        ['pending buy 0.3'],
      ],
      ['command=change; order_id=c; limit_price=1.0965;', ['pending buy 0.3']],
    ];
    for (const [alert, after] of steps) {
      await send(alert);
      expect(await held(), alert).toEqual(after);
    }
    expect((await agent('list_active_trades', {})).trades).toMatchObject([{ entry_price: 1.0965 }]);
  });

  it.each([
    ['keep', ['buy 0.5', 'sell 0.2']],
    ['close', []],
    ['reverse', ['sell 0.2']],
  ] as const)('that names no position goes by the source’s rule: %s', async (on_opposite, after) => {
    const { send, held } = await startSignalDesk({ mode: 'virtual', on_opposite });
    await send('1,buy,EURUSD,vol_lots=0.5');
    await send('1,sell,EURUSD,vol_lots=0.2');
    expect(await held()).toEqual(after);
  });

  it('reaches only its source’s own trades, chooses no account, and resumes nothing', async () => {
    const { send, post, sign, held, open, openByHand, addSource, agent, trader, source } = await startSignalDesk();
    const other = await addSource({ name: 'Other' });
    await Promise.all([sign(), other.sign(), open({ volume: 0.1 })]);
    await other.send({ symbol, action: 'buy', volume: 0.2 });
    await send({ symbol, action: 'buy', volume: 0.3 });
    await send('1,buylimit,EURUSD,vol_lots=0.4,entry_pips=20');
    await openByHand({ volume: 0.5 });
    expect((await send('key=k; command=FLATTENEVERYTHING;')).requests).toMatchObject([
      { status: 'done', summary: expect.stringMatching(/^Cancel/) },
      { status: 'done', summary: expect.stringMatching(/^Close/) },
    ]);
    expect(await held()).toEqual(['buy 0.1', 'buy 0.2', 'sell 0.5']);

    const { account: second } = await trader('add_practice_futures_account', {});
    const elsewhere = await post(`command=place; account=${second.name}; instrument=EURUSD; action=buy; qty=1;`);
    expect(elsewhere).toMatchObject({
      status: 422,
      body: { error: { message: expect.stringContaining('trades only') } },
    });

    await send('1,eaoff,eaoff');
    expect((await post('1,eaon,eaon')).status).toBe(422);
    expect((await agent('get_session', { session_id: source.id })).session.state).toBe('paused');
    expect((await send({ symbol, action: 'buy', volume: 0.1 })).requests[0]?.reasons[0]?.code).toBe(
      'session_not_running',
    );
  });

  it('moves a stop, and closes the share that the source sets', async () => {
    const { send, agent } = await startSignalDesk({ mode: 'virtual', close_percent: 25 });
    await send('1,buy,EURUSD,vol_lots=1');
    await send('1,newsltplong,EURUSD,sl_pips=20');
    await send('1,newsltplong,EURUSD,sl_pips=80,time=2026-01-14T09:00:00Z');
    await send('1,closelongpct,EURUSD');
    expect((await agent('list_active_trades', {})).trades).toMatchObject([{ volume: 0.75, stop_loss: 1.098 }]);
  });
});

it('trades a future under any spelling, in contracts, and closes the old month after the roll', async () => {
  const { trader, agent, addSource, clock } = await startSignalDesk();
  await trader('stop_replay', {});
  const { account } = await trader('add_practice_futures_account', {});
  const own = { name: 'Micros', account_id: account.id, mode: 'virtual', default_unit: 'ticks' } as const;
  const { send } = await addSource({ ...own, symbols: ['MES1!'], quantity_unit: 'units' });
  const held = async () => (await agent('list_active_trades', { account_id: account.id })).trades;
  await send('command=place; instrument=MES MAR26; action=buy; qty=3; stop_loss=-20 points;');
  await send('command=place; instrument=MESH6; action=sell; qty=1;');
  expect((await send({ ticker: 'ES1!', action: 'exit' })).reason).toContain('does not trade');
  expect(await held()).toMatchObject([{ symbol: 'MES 03-26', side: 'buy', volume: 2 }]);
  await send({ ticker: 'CME_MINI:MES1!', action: 'sell', quantity: 1 });
  expect(await held()).toMatchObject([{ symbol: 'MES 03-26', side: 'sell', volume: 1 }]);

  await send({ ticker: 'MESH2026', action: 'exit' });
  clock.sleep(Date.parse('2026-03-17T15:00:00Z') - clock.now());
  await send('command=place; instrument=MES 03-26; action=buy; qty=1;');
  expect(await held()).toMatchObject([{ symbol: 'MES 03-26', side: 'buy' }]);
  await send({ ticker: 'MES1!', action: 'sell', quantity: 2 });
  expect(await held()).toMatchObject([{ symbol: 'MES 06-26', side: 'sell', volume: 2 }]);
});

it('on a netting account leaves the trader’s position alone, and closes what the trader added to its own', async () => {
  const { trader, agent, addSource } = await startSignalDesk();
  await trader('stop_replay', {});
  const onFutures = { account_id: (await trader('add_practice_futures_account', {})).account.id };
  const { send, sign } = await addSource({ ...onFutures, name: 'Micros', symbols: ['MES'], default_unit: 'ticks' });
  await sign({ symbols: ['MES'] });
  const held = async () => (await agent('list_active_trades', onFutures)).trades;
  const close = (id: number) => send(`command=closeposition; instrument=MES1!; id=${id};`);

  await send('command=place; instrument=MES1!; action=buy; qty=1;');
  const stop_loss = (await held())[0]?.stop_loss ?? undefined;
  const buyByTicket = () => trader('place_order', { ...onFutures, symbol: 'MES', side: 'buy', volume: 2, stop_loss });
  await buyByTicket();
  expect((await close(1)).requests).toMatchObject([
    { status: 'done', summary: expect.stringContaining('3 contracts') },
  ]);

  await buyByTicket();
  expect(statusesOf(await close(2))).toEqual([]);
  expect(statusesOf(await send('command=place; instrument=MES1!; action=sell; qty=1;'))).toEqual(['denied']);
  expect(await held()).toMatchObject([{ side: 'buy', volume: 2 }]);
});

it('is copied to a follower that nets, where a mandate covers only exits, and cannot name that account', async () => {
  const desk = await startSignalDesk();
  const { send, post, accept, sign, trader, source } = desk;
  const { accountId, terminal } = await addMt5Account(desk, { name: 'Follower', login: 7001, hedging: false });
  const followers = [{ account_id: accountId, sizing: 'multiplier' as const, multiplier: 2 }];
  await trader('set_followers', { session_id: source.id, followers });
  const copies = () => terminal.book.positions.map(({ type, volume }) => `${type === 0 ? 'buy' : 'sell'} ${volume}`);

  await accept(await send(strategy('buy', 0.3, 'long')));
  expect(copies()).toEqual(['buy 0.6']);
  await accept(await send(strategy('sell', 0.2, 'short')));
  expect(copies()).toEqual(['sell 0.4']);
  await sign();
  await send(strategy('buy', 0.1, 'short'));
  expect(copies()).toEqual(['sell 0.2']);
  const reversal = await send(strategy('buy', 0.4, 'long'));
  expect([statusesOf(reversal), copies()]).toEqual([['done', 'awaiting_approval'], []]);
  await accept(reversal);
  expect(copies()).toEqual(['buy 0.8']);
  await send(strategy('sell', 0.4, 'flat'));
  expect(copies()).toEqual([]);
  expect((await post('command=place; account=7001; instrument=EURUSD; action=buy; qty=0.1;')).status).toBe(422);
});

describe('a reversal', () => {
  async function startLong() {
    const desk = await startSignalDesk();
    await desk.accept(await desk.send(strategy('buy', 0.5, 'long')));
    return desk;
  }

  it('is one card', async () => {
    const { send, accept, held } = await startLong();
    const signal = await send(strategy('sell', 0.2, 'short'));
    expect(signal.requests).toMatchObject([{ summary: expect.stringMatching(/^Close .*, then sell 0.20/) }]);
    await accept(signal);
    expect(await held()).toEqual(['sell 0.2']);
  });

  it('still asks for its exit when its entry is denied', async () => {
    const { send } = await startLong();
    expect((await send(strategy('sell', 9, 'short'))).requests).toMatchObject([
      { status: 'denied' },
      { status: 'awaiting_approval', summary: 'Close the EURUSD buy of 0.50 lots' },
    ]);
  });

  it('exits at once under a mandate, though its entry needs a card', async () => {
    const { send, sign, held } = await startLong();
    await sign();
    expect(statusesOf(await send(strategy('sell', 1.5, 'short')))).toEqual(['done', 'awaiting_approval']);
    expect(await held()).toEqual([]);
  });

  it('keeps its exit when a later signal withdraws its entry', async () => {
    const { send, request } = await startLong();
    const { request_id } = await send(strategy('sell', 0.2, 'short'));
    expect((await send('1,closeshort,EURUSD')).requests).toMatchObject([
      { summary: 'Close the EURUSD buy of 0.50 lots' },
    ]);
    expect((await request({ request_id: request_id as string })).status).toBe('withdrawn');
  });
});
