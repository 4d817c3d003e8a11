import { describe, expect, it } from 'vitest';
import type { Arguments } from '#shared/catalogue';
import { startAutopilot } from '../../../../../tests/support/autopilot';
import { calendarWeek } from '../../../../../tests/support/calendar';
import { buy, hold, manage, NO_WAKE } from '../../../../../tests/support/decisions';
import { SCRIPT_START } from '../../../../../tests/support/files';

const BARS = [1.1, 1.1, 1.102, 1.104, 1.1063, 1.1, 1.1, 1.1, 1.1, 1.1, 1.1];

async function start(session: Partial<Arguments<'create_session'>> = {}) {
  const auto = await startAutopilot({ bars: BARS, session });
  const { agent, trader, session_id } = auto;
  await trader('stop_replay', {});
  const scope = { session_id, from: SCRIPT_START, timeframe: 'M5' as const };
  async function run(more: Partial<Arguments<'run_backtest'>> = {}) {
    const { backtest } = await agent('run_backtest', { ...scope, costs: false, ...more });
    const backtest_id = backtest.id;
    const { cycles } = await agent('list_backtest_cycles', { backtest_id });
    const trades = backtest.results ? (await agent('list_backtest_trades', { backtest_id })).trades : [];
    return { backtest, backtest_id, cycles, trades };
  }
  return { ...auto, scope, run };
}

describe('a session’s backtest', () => {
  it('runs the real cycle with no sight of the future, and again for free and alike', async () => {
    const { agent, trader, model, run } = await start();
    model.next({ json: buy({ stop_loss: 1.095, take_profit: 1.105 }) }, { json: hold({ at_bar_close: 'M15' }) });
    const first = await run();
    expect(first.trades).toMatchObject([{ volume: 1, entry_price: 1.1, exit_price: 1.105, net_pnl: 500 }]);
    expect(first.cycles.map(({ market_time, woken_by }) => `${market_time.slice(11, 16)} ${woken_by}`)).toEqual([
      '10:05 The session started.',
      '10:10 An order filled.',
      '10:15 The M15 bar closed.',
      '10:30 A trade closed.',
    ]);
    expect(model.requests.map(({ text }) => text.includes('1.1063'))).toEqual([false, false, false, true]);
    const cycle = { backtest_id: first.backtest_id, cycle_id: first.cycles[0]?.id as string };
    expect((await agent('get_backtest_cycle', cycle)).transcript).toContain('The pullback held.');
    expect((await trader('get_backtest_transcript', cycle)).transcript.prompt).toContain('2025-03-04T10:05:00Z');

    await trader('delete_backtest', { backtest_id: first.backtest_id });
    const second = await run();
    expect(model.requests).toHaveLength(4);
    expect(second.backtest.results).toEqual(first.backtest.results);
    expect(second.cycles.map(({ cost_usd }) => cost_usd)).toEqual([0, 0, 0, 0]);
    expect((await agent('list_trade_requests', {})).requests).toEqual([]);
  });

  it('is estimated without a call, stays within its budget, and pays only for what is new', async () => {
    const { agent, model, scope, run } = await start();
    model.always({ json: hold({ in_minutes: 5 }) });
    const estimate = await agent('estimate_session_backtest', scope);
    expect(estimate.cycles).toEqual({ least: 1, most: 12 });
    expect(estimate.cost_usd?.most).toBeCloseTo((12 * ((estimate.tokens_per_cycle - 400) * 3 + 400 * 15)) / 1e6);
    expect(model.requests).toEqual([]);

    const { backtest, cycles } = await run({ budget_usd: 0.02 });
    expect(cycles).toHaveLength(3);
    expect(backtest.notes.join(' ')).toMatch(/0.018 USD.*ended early, at 2025-03-04T10:20:00Z/);
    expect((await run({ budget_usd: 0.02 })).cycles).toHaveLength(3);
    expect((await run({ max_cycles: 5 })).cycles).toHaveLength(5);
    expect(model.requests).toHaveLength(5);
  });

  it('in disguise shows no date, symbol or price, and trades at the real ones', async () => {
    const { model, run } = await start({ instructions: 'Only eurusd.', playbook_ids: ['trend-pullback'] });
    const more = { playbook_id: 'trend-pullback', wake: { ...NO_WAKE, in_minutes: 5 } };
    model.next({ json: buy({ stop_loss: 101 }, more) }, { json: buy({ stop_loss: 99 }, more) });
    model.next(({ text }) => ({
      json: manage({ trade_id: /"trade_id":"(.+?)"/.exec(text)?.[1] as string, action: 'modify', take_profit: 100.5 }),
    }));
    const { trades, cycles } = await run({ disguise: true });
    expect(cycles[0]?.outcomes).toMatchObject([{ status: 'denied' }]);
    expect(trades).toMatchObject([{ stop_loss: 1.089, exit_price: 1.1055, opened_at: '2025-03-04T10:10:00Z' }]);
    const seen = model.requests.map(({ text }) => text).join();
    expect(seen).toMatch(/It is 2061-01-04T10:05:00Z/);
    expect(seen).not.toMatch(/eurusd|2025|(?<!\d)1\.1\d/i);
  });

  it('runs a plan in disguise, at real prices and times, and shows its progress in the disguised ones', async () => {
    const { model, run } = await start();
    const other = { side: 'sell', order_type: 'stop_limit', price: 99.7, limit_price: 99.6, stop_loss: 100.5 } as const;
    const plan = buy(
      {
        ...{ order_type: 'stop_limit', price: 100.1, stop_loss: 99.6, take_profit: 101 },
        alternatives: [{ ...other, take_profit: 99 }],
        targets: [{ at: 100.3, unit: 'price', percent: 50 }],
        rules: [
          { name: 'limit_price', value: 100.2 },
          { name: 'break_even_at_r', value: 0.4 },
          { name: 'close_in_minutes', value: 25 },
        ],
      },
      { wake: { ...NO_WAKE, in_minutes: 5 } },
    );
    model.next({ json: plan });
    model.always({ json: hold({ in_minutes: 5 }) });
    const { trades, cycles } = await run({ disguise: true });
    expect(cycles[0]?.outcomes).toMatchObject([{ status: 'done' }]);
    expect(trades).toMatchObject([{ entry_price: 1.1011, exit_price: 1.10482, closed_at: '2025-03-04T10:30:00Z' }]);

    const tradesAt = (cycle: number) =>
      [...(model.requests[cycle]?.text ?? '').matchAll(/^\{"trade_id".*$/gm)].map(([row]) => JSON.parse(row));
    const [first, second] = tradesAt(1);
    expect(first).toMatchObject({ entry_price: 100.2, trigger_price: 100.1, alternatives: [second.trade_id] });
    expect(second).toMatchObject({ entry_price: 99.6, trigger_price: 99.7, take_profit: 99 });
    expect(tradesAt(3)).toMatchObject([{ targets: [{ price: 100.3, status: 'waiting' }], one_r: 0.5 }]);
    expect(tradesAt(4)).toMatchObject([
      { targets: [{ status: 'done' }], break_even: { status: 'done' }, ends_at: '2061-01-04T10:30:00Z' },
    ]);
    expect(model.requests.map(({ text }) => text).join()).not.toMatch(/eurusd|2025|(?<!\d)1\.(1\d|09)/i);
  });

  it('cancels a disguised order at the real price', async () => {
    const { model, run } = await start();
    const order = { order_type: 'limit', price: 99.9, stop_loss: 99 } as const;
    model.next({
      json: buy(
        { ...order, rules: [{ name: 'cancel_if_price', value: 100.3 }] },
        { wake: { ...NO_WAKE, in_minutes: 5 } },
      ),
    });
    model.always({ json: hold({ in_minutes: 5 }) });
    await run({ disguise: true, max_cycles: 5 });
    const waiting = model.requests.map(({ text }) => text.includes('"cancel_if_price":100.3'));
    expect(waiting).toEqual([false, true, true, true, false]);
  });

  it('meets the account’s protections and blackout, and says when the calendar is missing', async () => {
    const { trader, model, run } = await start();
    await trader('update_risk_settings', { news_blackout_impact: 'high' });
    await trader('set_protections', { flatten_daily_at: '10:20' });
    model.next({ json: buy({ stop_loss: 1.095, take_profit: 1.11 }) });
    const { backtest, trades } = await run();
    expect(trades).toMatchObject([{ closed_at: '2025-03-04T10:20:00Z', close_reason: 'protection' }]);
    expect(backtest.notes.join()).toContain('The calendar lacks 1 of the period’s 1 weeks');

    await trader('import_calendar', { content: calendarWeek(SCRIPT_START, [{ date: '2025-03-04T10:06:00Z' }]) });
    model.next({ json: buy({ stop_loss: 1.095 }) });
    const { results } = (await run({ reuse_answers: false })).backtest;
    expect(results).toMatchObject({ performance: { trades: 0 }, skipped_orders: [{ code: 'news_blackout' }] });
    expect((await run({ apply_limits: false })).trades).toMatchObject([{ close_reason: 'end_of_test' }]);
  });

  it('takes a session or a strategy, and says what does not belong', async () => {
    const { agent, run } = await start();
    await expect(agent('run_backtest', { symbol: 'EURUSD' })).rejects.toThrow(/strategy_id, symbol and timeframe/);
    await expect(run({ symbol: 'GBPUSD' })).rejects.toThrow(/takes no symbol/);
    const session_id = (await agent('create_external_session', { name: 'Mine', symbol: 'EURUSD' })).session.id;
    await expect(run({ session_id })).rejects.toThrow(/Only an autonomous/);
  });

  it('reads fenced answers, and keeps the text and cost of one that it cannot read', async () => {
    const { agent, trader, model, run } = await start();
    model.next({ text: `\`\`\`json\n${JSON.stringify(hold({ in_minutes: 5 }))}\n\`\`\`` });
    model.always({ text: 'I would wait.' });
    const backtest_id = (await run()).backtest.id;
    const { cycles } = await agent('list_backtest_cycles', { backtest_id });
    expect(cycles).toMatchObject([
      { status: 'decided', action: 'hold', cost_usd: 0.006 },
      { status: 'failed', problem: expect.stringContaining('no JSON object'), cost_usd: 0.012 },
    ]);
    const { transcript } = await trader('get_backtest_transcript', { backtest_id, cycle_id: cycles[1]?.id as string });
    expect(transcript?.answer).toBe('I would wait.');
  });

  it('fails with the provider’s reason, and keeps the answers that it had', async () => {
    const { model, run } = await start();
    model.next({ json: hold({ in_minutes: 5 }) }, { status: 401 });
    expect((await run()).backtest).toMatchObject({ state: 'failed', error: expect.stringMatching(/no working key/) });
    expect((await run()).backtest.notes.join()).toContain('1 came from the record');
  });
});
