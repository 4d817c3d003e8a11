import { describe, expect, it, vi } from 'vitest';
import { DAY_MS, HOUR_MS } from '#shared/units';
import { addTerminal } from '../support/mt5';
import { type Rig, startRig } from '../support/rig';
import { connectStandIn } from './connection';
import { addClosedTrades } from './history';
import { startMt5Desk } from './mt5-desk';

const booked = (rig: Pick<Rig, 'sql'>) =>
  rig.sql(`select count(*) as trades, sum(profit) / 100 as profit from trades where status = 'closed'`)[0];

const tradeNews = async ({ agent }: Pick<Rig, 'agent'>) =>
  (await agent('list_messages', { limit: 200 })).messages.flatMap(({ category, title }) =>
    category === 'trade' ? title : [],
  );

async function withLongHistory() {
  const rig = await startRig();
  const terminal = await addTerminal(rig);
  addClosedTrades(terminal, 600, 28 * DAY_MS);
  return { ...rig, connect: async () => (await connectStandIn(rig.trader, terminal)).id };
}

describe('a long history', () => {
  it('is filed a slice at a time, and none of it is news', async () => {
    const rig = await withLongHistory();
    const counts = new Set<unknown>();
    const closes = vi.fn();
    rig.app().changes.on('trade.closed', closes);
    rig.app().changes.on('past_trade.filed', () => counts.add(booked(rig)?.trades));
    const status = await rig.agent('get_risk_status', { account_id: await rig.connect() });
    expect(status).toMatchObject({ balance: 100_300, breaches: [] });
    expect([...counts]).toEqual([74, 149, 224, 299, 374, 449, 524, 550, 600]);
    expect(booked(rig)).toEqual({ trades: 600, profit: 300 });
    expect(closes).not.toHaveBeenCalled();
    expect(await tradeNews(rig)).toEqual([]);
  });

  it('is whole after a start, when filing it broke off half-way', async () => {
    const rig = await withLongHistory();
    rig.sql(`create trigger fault before insert on trades when (select count(*) from trades) = 400
             begin select raise(abort, 'The disk failed'); end`);
    const account_id = await rig.connect();
    await rig.agent('get_risk_status', { account_id }).catch(() => {});
    expect(booked(rig)?.trades).toBe(374);
    await rig.restart(() => rig.sql('drop trigger fault'));
    rig.loggedErrors.length = 0;
    expect(await rig.agent('get_risk_status', { account_id })).toMatchObject({ balance: 100_300 });
    expect(booked(rig)).toEqual({ trades: 600, profit: 300 });
    expect(await tradeNews(rig)).toEqual([]);
  });

  it('from while the app was off has one message, and our own stop among it is still told', async () => {
    const desk = await startMt5Desk();
    const { trade_id } = await desk.buy();
    await desk.restart(async () => {
      desk.terminal.setPrice('EURUSD', 1.095);
      await desk.clock.advance(2 * HOUR_MS);
      addClosedTrades(desk.terminal, 300, HOUR_MS);
    });
    await desk.agent('get_risk_status', {});
    expect(await desk.trade(trade_id)).toMatchObject({ status: 'closed', close_reason: 'stop_loss' });
    expect(booked(desk)).toEqual({ trades: 301, profit: 150 - 510 });
    const news = await tradeNews(desk);
    expect(news).toContain('Stop-loss hit: EURUSD buy of 1.00 lots');
    expect(news).toContain('Trades made outside Countersign: 250 more are in the Journal');
    expect(news.filter((title) => title.startsWith('Closed in the terminal'))).toHaveLength(50);
  });
});
