import { describe, expect, it, vi } from 'vitest';
import type { Protections } from '#shared/catalogue/protections';
import { calendarWeek } from '../../../../tests/support/calendar';
import { codesOf, type Desk, startDesk } from '../../../../tests/support/desk';
import { SCRIPT_START } from '../../../../tests/support/files';

const riskMessages = async ({ trader }: Desk) =>
  (await trader('list_messages', { limit: 100 })).messages.filter(({ category }) => category === 'risk').reverse();
const titles = async (desk: Desk) => (await riskMessages(desk)).map(({ title }) => title);
const stateOf = async (desk: Desk) => (await desk.agent('get_session', { session_id: desk.sessionId })).session.state;
const sentKinds = ({ tap }: Desk) => tap.sent.map(({ kind }) => kind);
const flat = (count: number, price: number) => Array<number>(count).fill(price);

/** Two lots bought at 1.1001 in the terminal, so that each 0.005 down loses 1,000 USD. */
const buyByHand = (desk: Desk, order = {}) =>
  desk.byHand({
    kind: 'open',
    symbol: 'EURUSD',
    side: 'buy',
    type: 'market',
    volume: 2,
    price: null,
    stopLoss: 1.05,
    takeProfit: null,
    expiresAt: null,
    ...order,
  });
const RESTING = { order_type: 'stop', price: 1.12, stop_loss: 1.119, volume: 0.1 } as const;

describe('the monitor', () => {
  it('warns at 50% and 80%, breaches once across a restart, and keeps its watermarks', async () => {
    const desk = await startDesk({ bars: [1.102, 1.092, 1.0919, 1.0875, 1.084, 1.083, 1.1] });
    await buyByHand(desk);
    await desk.step(5);
    await desk.restart();
    await desk.step(2);
    expect(await titles(desk)).toEqual([
      'Practice: 50% of the daily loss limit is used',
      'Practice: 80% of the daily loss limit is used',
      'Practice: the daily loss limit is reached',
    ]);
    const events = desk.sql("select action from audit_record where action like 'risk.%' order by seq");
    expect(events.map(({ action }) => action)).toEqual(['risk.warning', 'risk.warning', 'risk.breach']);
    expect(await desk.agent('get_watermarks', {})).toMatchObject({
      opening_balance: 100_000,
      day_high: { equity: 100_373, pnl: 373 },
      day_low: { pnl: -3427 },
    });
    expect(codesOf({ reasons: (await desk.agent('get_risk_status', {})).breaches })).toEqual(['daily_loss']);
    expect(desk.tap.sent).toEqual([]);
  });

  it('risk-pauses a session, which cannot be started by hand, and resumes it at the reset', async () => {
    const desk = await startDesk({ bars: [1.084, ...flat(4, 1.1)] });
    await desk.trader('update_risk_settings', { day_start_time: '11:20', day_start_zone: 'Europe/Prague' });
    await buyByHand(desk);
    await desk.step(2);
    expect(await stateOf(desk)).toBe('risk-paused');
    await desk.agent('pause_session', { session_id: desk.sessionId });
    await desk.agent('start_session', { session_id: desk.sessionId });
    expect((await desk.propose({ volume: 0.01 })).status).toBe('denied');
    await expect.poll(() => stateOf(desk)).toBe('risk-paused');
    await desk.step(2);
    expect(await stateOf(desk)).toBe('running');
  });

  it('clears a breach when the trader loosens that limit, and not another', async () => {
    const desk = await startDesk({ bars: [1.084, 1.1, 1.1] });
    await buyByHand(desk);
    await desk.step(2);
    await desk.trader('update_risk_settings', { max_open_positions: 9 });
    await desk.step();
    expect(await stateOf(desk)).toBe('risk-paused');
    await desk.trader('update_risk_settings', { max_daily_loss_percent: 4 });
    await expect.poll(() => stateOf(desk)).toBe('running');
  });

  it('sees no fall in the day’s profit while the deal of a closed winner is late', async () => {
    const desk = await startDesk({ bars: [1.11, 1.112, 1.112] });
    await desk.trader('update_risk_settings', { profit_floor_trigger_percent: 1, profit_floor_trail_percent: 50 });
    await buyByHand(desk, { takeProfit: 1.111 });
    await desk.step();
    const { reader } = desk.tap.broker;
    const late = vi.spyOn(reader, 'deals').mockResolvedValue(await reader.deals(0));
    desk.tap.lags = true;
    await desk.step();
    late.mockRestore();
    await desk.step();
    expect(await desk.agent('get_risk_status', {})).toMatchObject({ day_pnl: 2166, breaches: [] });
  });

  it('pauses a virtual session on its own ledger', async () => {
    const desk = await startDesk({ mode: 'virtual', bars: [1.094] });
    await desk.agent('update_risk_settings', { max_loss_streak: 1 });
    await desk.propose();
    await desk.step();
    expect(await stateOf(desk)).toBe('risk-paused');
    expect((await desk.agent('get_risk_status', {})).breaches).toEqual([]);
  });

  it('asks for an opening equity that it slept through, and for none that it saw', async () => {
    for (const sleeps of [false, true]) {
      const desk = await startDesk({ bars: flat(3, 1.11) });
      const day = { day_start_time: '10:15', day_start_zone: 'UTC' };
      await desk.trader('update_risk_settings', { account_id: 'practice', preset: 'the5ers_high_stakes', ...day });
      await buyByHand(desk, { volume: 1, stopLoss: 1.099 });
      await desk.step();
      if (sleeps) await desk.restart();
      await desk.step();
      expect(codesOf(await desk.propose({ volume: 0.1 }))).toEqual(sleeps ? ['unknown_day_start'] : []);
      if (sleeps) await desk.trader('set_opening_equity', { equity: 100_986.5 });
      expect((await desk.agent('get_watermarks', {})).opening_equity).toBe(100_986.5);
      expect(codesOf(await desk.propose({ volume: 0.2 }))).toEqual([]);
    }
  });
});

describe('a protection at a breach', () => {
  async function exposed(protections?: Partial<Protections>) {
    const desk = await startDesk({ bars: [1.0865, 1.084, 1.083, 1.083] });
    if (protections) await desk.trader('set_protections', protections);
    await desk.open(RESTING);
    await buyByHand(desk, { type: 'limit', price: 1.06, volume: 0.1 });
    await buyByHand(desk);
    return desk;
  }

  it('does nothing until the trader confirms it, which an agent cannot', async () => {
    const desk = await exposed();
    await expect(desk.agent('set_protections', {})).rejects.toMatchObject({ code: 'forbidden' });
    await desk.step(3);
    expect(sentKinds(desk)).toEqual(['open']);
    expect((await desk.trader('get_protections', {})).state).toBe('unconfirmed');
  });

  it('cancels our pending orders by default, and nobody else’s', async () => {
    const desk = await exposed({});
    await desk.step(3);
    expect(sentKinds(desk)).toEqual(['open', 'cancel']);
    expect((await desk.tap.broker.reader.state()).orders).toMatchObject([{ price: 1.06 }]);
    expect(desk.sql("select authority ->> 'kind' as kind from trade_requests where action = 'cancel'")).toEqual([
      { kind: 'protection' },
    ]);
  });

  it('flattens at the buffer, once, and then takes no entry', async () => {
    const desk = await exposed({ on_breach: 'flatten', buffer_percent: 10 });
    await desk.step();
    expect(await desk.tap.broker.reader.state()).toMatchObject({ positions: [], orders: [], equity: 9_726_600 });
    expect(await stateOf(desk)).toBe('risk-paused');
    expect(
      codesOf(await desk.trader('place_order', { symbol: 'EURUSD', side: 'buy', volume: 0.01, stop_loss: 1.08 })),
    ).toEqual(['daily_loss']);
    await buyByHand(desk);
    await desk.restart();
    await desk.step(2);
    expect(await desk.positions()).toHaveLength(1);
  });

  it('tells the trader when the broker refuses, and tries again', async () => {
    const desk = await startDesk({ bars: flat(3, 1.084) });
    await desk.trader('set_protections', { on_breach: 'flatten' });
    await buyByHand(desk);
    desk.tap.nextSend = async () => ({ outcome: 'refused', message: 'Requote.' });
    await desk.step(2);
    expect(sentKinds(desk)).toEqual(['close']);
    await desk.clock.advance(5000);
    await desk.step();
    expect(await desk.positions()).toEqual([]);
    expect((await titles(desk)).slice(-2)).toEqual([
      'A protection failed on Practice',
      'A protection acted on Practice',
    ]);
  });

  it('follows the trader’s later limits, and not an agent’s', async () => {
    const desk = await exposed({ on_breach: 'flatten' });
    await desk.agent('update_risk_settings', { max_daily_loss_percent: 1 });
    await desk.trader('update_risk_settings', { max_lots: 5 });
    await desk.trader('set_protections', {});
    await desk.step();
    expect([await stateOf(desk), sentKinds(desk)]).toEqual(['risk-paused', ['open']]);
    await desk.trader('update_risk_settings', { max_daily_loss_percent: 2 });
    await expect.poll(() => desk.positions()).toEqual([]);
  });

  it.each([
    ["update stored_values set value = replace(value, 'nothing', 'flatten') where key like 'protections:%'", 'nothing'],
    [`insert into stored_values values ('limits:Countersign-Practice/1', '{"initial_capital":200000}')`, 'flatten'],
  ] as const)('is not granted or triggered by editing the database: %s', async (edit, on_breach) => {
    const desk = await exposed({ on_breach });
    await desk.restart(() => desk.sql(edit));
    await desk.step(3);
    expect(sentKinds(desk)).toEqual(['open']);
    expect((await desk.trader('get_protections', {})).state).toBe('lapsed');
    expect(await titles(desk)).toContain('The protections of Practice are off');
  });
});

describe('a timed protection', () => {
  it('flattens at the trader’s time, and denies entries until the next day', async () => {
    const desk = await startDesk({ bars: flat(5, 1.1) });
    await desk.trader('update_risk_settings', { day_start_time: '10:25' });
    await desk.trader('set_protections', { flatten_daily_at: '10:15' });
    await desk.open();
    await desk.step();
    expect(await desk.positions()).toHaveLength(1);
    await desk.step();
    expect(await desk.positions()).toEqual([]);
    expect(codesOf(await desk.propose())).toEqual(['protection_due']);
    await desk.step(2);
    expect(codesOf(await desk.propose())).toEqual([]);
  });
});

describe('a news blackout', () => {
  async function beforeNews(country = 'USD') {
    const desk = await startDesk({ bars: flat(8, 1.1) });
    await desk.trader('import_calendar', {
      content: calendarWeek(SCRIPT_START, [{ date: '2025-03-04T10:26:00Z', country }]),
    });
    await desk.trader('update_risk_settings', { news_blackout_impact: 'high' });
    return desk;
  }
  const warnings = async ({ trader }: Desk) => (await trader('list_cards', {})).cards.at(-1)?.warnings;

  it('denies entries while the calendar is out of date', async () => {
    const desk = await startDesk();
    await desk.agent('update_risk_settings', { news_blackout_impact: 'high' });
    expect(codesOf(await desk.propose())).toEqual(['calendar_outdated']);
  });

  it('warns on cards, cancels our orders beforehand, denies entries inside and lets an exit go', async () => {
    const desk = await beforeNews();
    await desk.trader('set_protections', { news_lead_minutes: 5 });
    const proposal = await desk.propose();
    expect(await warnings(desk)).toEqual([expect.stringMatching(/CPI.*due in 21 min.*stop or target/)]);
    const { trade_id } = await desk.approve(proposal);
    await desk.open(RESTING);
    await buyByHand(desk, { type: 'limit', price: 1.06, volume: 0.1 });
    await desk.step(3);
    expect(sentKinds(desk)).toEqual(['open', 'open', 'cancel']);
    expect((await riskMessages(desk))[0]?.body).toMatch(/could hit its stop.*placed elsewhere/s);

    await desk.step();
    expect((await desk.propose({ volume: 0.5 })).reasons[0]).toEqual({
      code: 'news_blackout',
      message: expect.stringContaining('until 2025-03-04T10:28:00Z'),
    });
    const exit = await desk.ask({ action: 'close', trade_id: trade_id as string });
    expect(await warnings(desk)).toEqual([expect.stringMatching(/may breach.*ends at 2025-03-04T10:28:00Z/)]);
    expect((await desk.approve(exit)).status).toBe('done');
    await desk.step();
    expect(codesOf(await desk.propose({ volume: 0.5 }))).toEqual([]);
  });

  it.each([
    ['USD', 5, 0],
    ['JPY', 5, 1],
    ['USD', 1, 1],
  ])(
    'flattens a symbol that %s news affects, but never inside the window (lead %d min)',
    async (country, lead, left) => {
      const desk = await beforeNews(country);
      await desk.trader('set_protections', { before_news: 'flatten', news_lead_minutes: lead });
      await desk.open();
      await desk.step(5);
      expect(await desk.positions()).toHaveLength(left);
    },
  );
});
