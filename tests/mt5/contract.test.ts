import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { latestBars, rowsOf } from '#engine/bars';
import type { Instruction } from '#engine/fills/instructions';
import { netOf, type Order } from '#engine/holdings';
import { riskOf } from '#engine/pricing';
import { barStart } from '#engine/resample';
import { sum } from '#shared/money';
import { DAY_MS, HOUR_MS } from '#shared/units';
import type { Broker } from '../../src/main/markets/brokers/broker';
import { startDesk } from '../support/desk';
import { BUY, startBareBroker } from './bare-broker';
import { TRANSCRIPT_CONTRACT } from './transcript-contract';

/** A broker with 100,000 USD and EURUSD at 1.10000 / 1.10010. `fall` takes the bid to 1.09000. */
interface Subject {
  broker: Broker;
  login: string;
  fall(): Promise<unknown>;
}

async function practice(): Promise<Subject> {
  const desk = await startDesk({ bars: [1.1, 1.09, 1.09] });
  return { broker: desk.tap.broker, login: 'Countersign-Practice/1', fall: () => desk.step(2) };
}

const metaTrader = (hedging: boolean) => async (): Promise<Subject> => {
  const { broker, login, terminal, clock } = await startBareBroker({ hedging });
  terminal.book.commissionPerLot = 3.5;
  async function fall() {
    clock.sleep(5000);
    terminal.setPrice('EURUSD', 1.09);
  }
  return { broker, login, fall };
};

const symbol = 'EURUSD';

describe.each([
  ['practice', practice],
  ['MetaTrader 5, hedging', metaTrader(true)],
  ['MetaTrader 5, netting', metaTrader(false)],
])('the broker contract on %s', (name, start) => {
  async function subject() {
    const { broker, login, fall } = await start();
    let tags = 0;
    const send = (instruction: Instruction, as = login) =>
      broker.sender.send(instruction, { tag: `tag-${++tags}`, login: as, worstPrice: null, veto: () => null });
    async function open(order: Partial<Order> = {}): Promise<string> {
      const result = await send({ kind: 'open', ...BUY, ...order });
      if (result.outcome !== 'done') throw new Error(result.message);
      return result.ticket;
    }
    const dealsOf = async (ticket: string) => (await broker.reader.deals(0)).filter((deal) => deal.ticket === ticket);
    return { ...broker, fall, send, open, dealsOf, state: broker.reader.state };
  }

  it('describes its market in UTC, with nothing from the future', async () => {
    const { feed, offlineReason, state, fall } = await subject();
    expect(await feed.symbols()).toContainEqual(expect.objectContaining({ name: symbol, digits: 5 }));
    expect(offlineReason()).toBeNull();
    expect(await feed.quote(symbol)).toEqual({ bid: 1.1, ask: 1.1001, time: feed.now() });
    const contract = await feed.contract(symbol);
    expect(contract).toMatchObject({ tickSize: 0.00001, contractSize: 100_000, volumeStep: 0.01, rate: 1 });
    expect(riskOf(contract, 'buy', 1, 1.1001, 1.0951)).toBe(507_00);
    await expect(feed.quote('NOPE')).rejects.toMatchObject({ code: 'unknown_symbol' });
    expect(await state()).toMatchObject({
      balance: 100_000_00,
      equity: 100_000_00,
      margin: 0,
      positions: [],
      orders: [],
    });
    expect(Boolean((await state()).netting)).toBe(name.endsWith('netting'));

    const before = feed.now();
    await fall();
    const times = rowsOf(await feed.bars(symbol, 'H4', latestBars(3))).map(({ time }) => time);
    expect(times).toEqual(times.map((time) => barStart(time, 'H4', feed.zone(symbol))).sort());
    expect(feed.now() - (times.at(-1) ?? 0)).toBeGreaterThanOrEqual(0);
    expect(feed.now() - (times.at(-1) ?? 0)).toBeLessThanOrEqual(4 * HOUR_MS);
    const moves = await feed.moves(symbol, before, feed.now());
    expect(moves.filter(({ end }) => end <= before || end > feed.now())).toEqual([]);
    expect(moves.at(-1)?.close).toBe(1.09);
  });

  it('opens with its levels and tag, modifies, and closes in parts under one ticket', async () => {
    const { send, state, dealsOf, feed, reader } = await subject();
    const opened = await send({ kind: 'open', ...BUY });
    expect(opened).toMatchObject({ outcome: 'done', price: 1.1001, volume: 1 });
    const { ticket } = opened as { ticket: string };
    const held = { ticket, tag: 'tag-1', side: 'buy', price: 1.1001, time: feed.now() };
    expect((await state()).positions).toMatchObject([
      { ...held, volume: 1, stopLoss: 1.095, takeProfit: 1.12, profit: -10_00 },
    ]);

    await send({ kind: 'modify', ticket, symbol, price: null, stopLoss: 1.097, takeProfit: null });
    expect(await send({ kind: 'close', ticket, symbol, volume: 0.29 })).toEqual({
      outcome: 'done',
      ticket,
      price: 1.1,
      volume: 0.29,
    });
    expect((await state()).positions).toMatchObject([{ ...held, volume: 0.71, stopLoss: 1.097, takeProfit: null }]);
    await send({ kind: 'close', ticket, symbol, volume: 0.71 });

    const deals = await dealsOf(ticket);
    expect(deals).toMatchObject([
      { kind: 'in', tag: 'tag-1', side: 'buy', volume: 1, commission: -3_50, time: feed.now() },
      { kind: 'out', tag: 'tag-3', side: 'buy', volume: 0.29, profit: -2_90, reason: 'order' },
      { kind: 'out', tag: 'tag-4', side: 'buy', volume: 0.71, profit: -7_10 },
    ]);
    expect(await state()).toMatchObject({ positions: [], balance: 100_000_00 + sum(deals, netOf) });
    expect(await reader.deals(feed.now() + 1)).toEqual([]);
  });

  it('books a stop that is hit, with no tag of ours', async () => {
    const { open, fall, state, dealsOf } = await subject();
    const ticket = await open();
    await fall();
    expect((await state()).positions).toEqual([]);
    expect((await dealsOf(ticket))[1]).toMatchObject({ kind: 'out', reason: 'stop_loss', tag: null, volume: 1 });
  });

  it('places, moves and cancels a pending order, and passes a filled one’s ticket to its position', async () => {
    const { open, send, fall, state, feed } = await subject();
    const expiresAt = feed.now() + DAY_MS;
    const ticket = await open({ type: 'limit', price: 1.094, stopLoss: 1.08, expiresAt });
    const other = await open({ side: 'buy', type: 'stop', price: 1.11, stopLoss: 1.1 });
    await send({ kind: 'modify', ticket, symbol, price: 1.095, stopLoss: 1.081, takeProfit: 1.12 });
    expect(await send({ kind: 'cancel', ticket: other, symbol })).toEqual({
      outcome: 'done',
      ticket: other,
      price: null,
      volume: null,
    });
    expect((await state()).orders).toMatchObject([
      { ticket, tag: 'tag-1', type: 'limit', price: 1.095, stopLoss: 1.081, expiresAt },
    ]);
    await fall();
    expect(await state()).toMatchObject({ orders: [], positions: [{ ticket, tag: 'tag-1', stopLoss: 1.081 }] });
    expect(await send({ kind: 'cancel', ticket, symbol })).toMatchObject({ outcome: 'refused' });
  });

  it('changes nothing when it refuses', async () => {
    const { open, send, state } = await subject();
    const ticket = await open({ side: 'sell', stopLoss: 1.105, takeProfit: null });
    const before = await state();
    const refusals = [
      await send({ kind: 'open', ...BUY }, 'Another-Server/7'),
      await send({ kind: 'open', ...BUY, volume: 0.015 }),
      await send({ kind: 'open', ...BUY, stopLoss: 1.11 }),
      await send({ kind: 'open', ...BUY, volume: 100 }),
      await send({ kind: 'open', ...BUY, type: 'limit', price: 1.11 }),
      await send({ kind: 'close', ticket, symbol, volume: 1.5 }),
      await send({ kind: 'close', ticket: '404', symbol, volume: 1 }),
      await send({ kind: 'modify', ticket, symbol, price: null, stopLoss: 1.09, takeProfit: null }),
    ];
    expect(refusals.map(({ outcome }) => outcome)).toEqual(refusals.map(() => 'refused'));
    expect(await state()).toEqual(before);
  });
});

describe.each(globSync('transcripts/*.json', { cwd: import.meta.dirname }))('the broker contract on %s', (file) => {
  const transcript = JSON.parse(readFileSync(join(import.meta.dirname, file), 'utf8'));
  it.each(Object.entries(TRANSCRIPT_CONTRACT))('%s', (_name, check) => check(transcript));
});
