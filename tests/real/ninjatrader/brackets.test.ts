import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { latestBars, rowsOf } from '#engine/bars';
import { netOf } from '#engine/holdings';
import { sum } from '#shared/money';
import { DAY_MS, HOUR_MS, MINUTE_MS, toIso } from '#shared/units';
import { MES, shareBench } from './bench';
import { leftOf } from './broker/book';
import type { Request } from './broker/broker';

const bench = shareBench();
const LADDER = { targets: [{ price: 6010, percent: 50 }] };
const LIMIT = { type: 'limit', price: 5998 } as const;
const PAIR = ['stop 2 at 5990', 'target 2 at 6020'];

const submits = (role: string) => (request: Request) =>
  request.type === 'submit' && request.orders.some(({ name }) => name.startsWith(`cs:${role}`));

describe('stops and targets', () => {
  it('are sized to each partial fill, and shared between two targets, while the app is off', async () => {
    const { nt, conduct, open, rests, appOff, appOn, state, deals, book, notices } = await bench();
    const ticket = await open({ ...LIMIT, ...LADDER, volume: 4 });
    await appOff();
    conduct.fills = (order) => (order.name.includes('entry') ? 1 : leftOf(order));
    nt.quote('MES', 5997.75);
    await rests('entry 3 at 5998', 'stop 1 at 5990', 'target 1 at 6020');
    nt.quote('MES', 5997.75);
    await rests('entry 2 at 5998', 'stop 1 at 5990', 'target 1 at 6020', 'stop 1 at 5990', 'target 1 at 6010');
    nt.quote('MES', 6010);
    await rests('entry 2 at 5998', 'stop 1 at 5990', 'target 1 at 6020');

    await appOn();
    expect(await state()).toMatchObject({
      positions: [{ ticket, volume: 1, stopLoss: 5990, takeProfit: 6020 }],
      orders: [{ ticket, volume: 2, price: 5998, stopLoss: 5990 }],
    });
    expect((await deals()).at(-1)).toMatchObject({ kind: 'out', ticket, reason: 'take_profit', profit: 60_00 });
    expect(100_000_00 + sum(await deals(), netOf)).toBe(Math.round(book.items().CashValue * 100));
    expect(notices).toEqual([]);
  });

  it.each([
    [0, 1, 2],
    [1, 2, 0],
    [2, 0, 1],
  ])('shrink with a target that fills in part, told in the order %i %i %i', async (...places) => {
    const { nt, conduct, open, rests, state } = await bench();
    conduct.tells = (reports) => places.flatMap((place) => reports[place] ?? []);
    await open({ volume: 3 });
    conduct.fills = () => 1;
    nt.quote('MES', 6020);
    conduct.fills = () => 0;
    await rests('stop 2 at 5990', 'target 2 at 6020');
    expect((await state()).positions).toMatchObject([{ volume: 2, stopLoss: 5990 }]);
  });

  it('follow a change, though each change gives them a new id', async () => {
    const { nt, open, modify, rests, book, deals } = await bench();
    const ticket = await open(LADDER);
    const ids = book.working().map(({ id }) => id);
    expect(await modify(ticket, { stopLoss: 5995, takeProfit: 6030 })).toMatchObject({ outcome: 'done' });
    await rests('stop 1 at 5995', 'stop 1 at 5995', 'target 1 at 6010', 'target 1 at 6030');
    expect(book.working().filter(({ id }) => ids.includes(id))).toHaveLength(1);
    expect(await modify(ticket, { stopLoss: 5995, takeProfit: null, targets: [] })).toMatchObject({ outcome: 'done' });
    expect(book.working().map(({ stop }) => stop)).toEqual(book.working().map(() => 5995));
    expect(sum(book.working(), leftOf)).toBe(2);
    nt.quote('MES', 5994);
    await rests();
    await expect.poll(async () => (await deals()).at(-1)).toMatchObject({ ticket, reason: 'stop_loss' });
  });

  it('go back together when the broker refuses to change one of them', async () => {
    const { conduct, open, modify, rests, notices } = await bench();
    const ticket = await open(LADDER);
    let changes = 0;
    conduct.rejects = (_, what) => (what === 'change' && ++changes === 2 ? 'Too many messages.' : null);
    expect(await modify(ticket, { stopLoss: 5995 })).toEqual({ outcome: 'refused', message: 'Too many messages.' });
    await rests('stop 1 at 5990', 'stop 1 at 5990', 'target 1 at 6010', 'target 1 at 6020');
    expect(notices).toEqual([]);
  });

  it.each([
    [{ stopLoss: 5990, takeProfit: null }, PAIR],
    [{ stopLoss: null, takeProfit: 6030 }, ['stop 2 at 5990', 'target 2 at 6030']],
  ])('that are still on their way outlast a change that does not see them, to %o', async (levels, resting) => {
    const { open, modify, delay, pass, state, rests } = await bench();
    const exits = delay(submits('stop'));
    const opening = open();
    await exits.reached();
    await pass(3000);
    const ticket = await opening;
    expect((await state()).positions).toMatchObject([{ stopLoss: null, takeProfit: null }]);
    const changing = modify(ticket, levels);
    await pass(1000);
    exits.release();
    expect(await changing).toMatchObject({ outcome: 'done' });
    await rests(...resting);
  });

  it('go on to an addition’s target when the stop is changed while the old target still shows', async () => {
    const { open, modify, delay, pass, state, rests } = await bench();
    const ticket = await open();
    await rests(...PAIR);
    const moves = delay(({ type }) => type === 'change');
    const adding = open({ takeProfit: 6015 });
    await moves.reached();
    await pass(3000);
    await adding;
    expect((await state()).positions).toMatchObject([{ volume: 4, takeProfit: 6020 }]);
    const changing = modify(ticket, { stopLoss: 5992, takeProfit: 6020 });
    await pass(1000);
    moves.release();
    expect(await changing).toMatchObject({ outcome: 'done' });
    await rests('stop 2 at 5992', 'target 2 at 6015', 'stop 2 at 5992', 'target 2 at 6015');
  });

  it('keep an entry’s old levels when its new price is refused', async () => {
    const { nt, conduct, open, modify, rests } = await bench();
    const ticket = await open(LIMIT);
    conduct.rejects = (_, what) => (what === 'change' ? 'No.' : null);
    expect(await modify(ticket, { price: 5980, stopLoss: 5970 })).toMatchObject({ outcome: 'refused' });
    nt.quote('MES', 5997);
    await rests(...PAIR);
  });

  it('pass to an addition’s levels, for the whole position', async () => {
    const { open, rests, state, deals } = await bench();
    const first = await open();
    const second = await open({ volume: 1, stopLoss: 5995 });
    await rests('stop 2 at 5995', 'target 2 at 6020', 'stop 1 at 5995', 'target 1 at 6020');
    expect((await state()).positions).toMatchObject([{ ticket: first, volume: 3, stopLoss: 5995 }]);
    expect((await deals()).at(-1)).toMatchObject({ kind: 'in', ticket: first, order: second });
  });

  it('are put back when somebody cancels them, and go when the position is closed by hand', async () => {
    const { nt, account, book, open, rests, pass, byHand, notices, deals } = await bench();
    await open();
    nt.broker.cancelByHand(book.working()[0] as never, account);
    await pass(3000);
    await rests(...PAIR);
    expect(notices).toEqual([`warning: The exits of ${MES} were put back`]);
    byHand({ action: 'Sell', quantity: 1 });
    await rests('stop 1 at 5990', 'target 1 at 6020');
    byHand({ action: 'Sell', quantity: 1 });
    await rests();
    expect((await deals()).at(-1)).toMatchObject({ kind: 'out', reason: 'manual' });
  });

  it('of the trader’s own are shown as the position’s, and never outlive a close', async () => {
    const { byHand, state, close, rests, held } = await bench();
    byHand({ action: 'Buy', quantity: 3 });
    byHand({ action: 'Sell', quantity: 3, kind: 'StopMarket', stop: 5980, oco: 'atm' });
    byHand({ action: 'Sell', quantity: 3, kind: 'Limit', limit: 6040, oco: 'atm' });
    const position = { tag: null, stopLoss: 5980, takeProfit: 6040, foreignExits: true };
    await expect.poll(state).toMatchObject({ positions: [position], orders: [] });
    const ticket = (await state()).positions[0]?.ticket as string;
    expect(await close(ticket, 1)).toMatchObject({ outcome: 'done', volume: 1 });
    await rests('stop 2 at 5980', 'target 2 at 6040');
    await close(ticket, 2);
    await rests();
    expect(held()).toBe(0);
  });

  it('do not count for contracts that were added by hand, until they are set again', async () => {
    const { open, byHand, state, modify, rests } = await bench();
    const ticket = await open();
    byHand({ action: 'Buy', quantity: 1 });
    await expect.poll(state).toMatchObject({ positions: [{ volume: 3, stopLoss: null }] });
    expect(await modify(ticket, {})).toMatchObject({ outcome: 'done' });
    await rests(...PAIR, 'stop 1 at 5990', 'target 1 at 6020');
  });
});

describe('a rejected exit', () => {
  it('closes the position when it is the stop, twice, and tells the app once it is back', async () => {
    const { nt, open, appOff, appOn, conduct, rests, book, held, deals, notices } = await bench();
    await open({ ...LIMIT, volume: 3 });
    await appOff();
    conduct.fills = (order) => (order.name.includes('entry') ? 2 : leftOf(order));
    nt.quote('MES', 5985);
    await expect.poll(() => book.executions.length).toBe(2);
    await rests();
    expect(held()).toBe(0);
    expect(nt.output.join()).toContain('closing the position at the market');
    await appOn();
    expect((await deals()).at(-1)).toMatchObject({ kind: 'out', reason: 'protection', volume: 2 });
    await deals();
    expect(notices.filter((notice) => notice.includes('stop'))).toEqual([
      `warning: The stop of ${MES} was rejected`,
      `critical: The stop of ${MES} was rejected again`,
    ]);
  });

  it('leaves stop and target in place when the second try works', async () => {
    const { conduct, open, rests, held } = await bench();
    let stops = 0;
    conduct.rejects = ({ kind }) => (kind === 'StopMarket' && ++stops === 1 ? 'Busy.' : null);
    await open();
    await rests(...PAIR);
    expect(held()).toBe(2);
  });

  it('does not fail the repair of a stop that rests at the second try', async () => {
    const { conduct, open, modify, delay, pass, rests } = await bench();
    const exits = delay(submits('stop'));
    const opening = open();
    await exits.reached();
    await pass(3000);
    const repairing = modify(await opening, { takeProfit: null });
    await pass(1000);
    let stops = 0;
    conduct.rejects = ({ kind }) => (kind === 'StopMarket' && ++stops === 1 ? 'Busy.' : null);
    exits.release();
    expect(await repairing).toMatchObject({ outcome: 'done' });
    await rests(...PAIR);
  });

  it('alerts when the position cannot be closed either, and goes on trying', async () => {
    const { conduct, open, state, notices, pass, rests } = await bench();
    conduct.rejects = ({ name }) => (name.includes('entry') ? null : 'The exchange has halted.');
    const opened = open();
    await expect.poll(() => notices).toContain(`critical: ${MES} has no stop, and could not be closed`);
    await pass(3000);
    await opened;
    expect((await state()).positions).toMatchObject([{ volume: 2, stopLoss: null }]);
    conduct.rejects = () => null;
    await pass(15_000);
    await rests(...PAIR);
  });

  it('keeps the stop when it is the target', async () => {
    const { conduct, open, rests, state, notices } = await bench();
    conduct.rejects = ({ name }) => (name.includes('target') ? 'Outside the price band.' : null);
    await open();
    await rests('stop 2 at 5990');
    expect((await state()).positions).toMatchObject([{ stopLoss: 5990, takeProfit: null }]);
    expect(notices).toEqual([`warning: A target of ${MES} was rejected`]);
  });
});

describe('a close', () => {
  it('sends nothing when its own stop fills first', async () => {
    const { nt, open, close, delay, held, book } = await bench();
    const ticket = await open();
    const cancels = delay(({ type }) => type === 'cancel');
    const closing = close(ticket, 2);
    await cancels.reached();
    nt.quote('MES', 5989);
    cancels.release();
    expect(await closing).toEqual({
      outcome: 'refused',
      message: 'Those contracts were closed by another order first.',
    });
    expect([held(), book.orders.filter(({ name }) => name.includes('close'))]).toEqual([0, []]);
  });

  it('takes only what a target has left', async () => {
    const { nt, open, close, delay, held } = await bench();
    const ticket = await open(LADDER);
    const cancels = delay(({ type }) => type === 'cancel');
    const closing = close(ticket, 2);
    await cancels.reached();
    nt.quote('MES', 6010);
    cancels.release();
    expect(await closing).toMatchObject({ outcome: 'done', volume: 1, price: 6010 });
    expect(held()).toBe(0);
  });

  it('cancels what an entry at the market has yet to fill', async () => {
    const { conduct, buy, close, state, rests, held } = await bench();
    conduct.fills = (order) => (order.name.includes('entry') ? 1 : leftOf(order));
    const buying = buy({ volume: 3 }, 6001);
    await rests('entry 2 at 6001', 'stop 1 at 5990', 'target 1 at 6020');
    await close((await state()).positions[0]?.ticket as string, 1);
    await rests();
    expect([await buying, held()]).toMatchObject([{ outcome: 'done', volume: 1 }, 0]);
  });

  it('is given up when the exits do not make room, and they are put back', async () => {
    const { open, close, delay, pass, rests, held } = await bench();
    const ticket = await open();
    const cancels = delay(({ type }) => type === 'cancel');
    const closing = close(ticket, 2);
    await cancels.reached();
    await pass(7000);
    expect(await closing).toMatchObject({ outcome: 'refused', message: expect.stringContaining('no close was sent') });
    cancels.release();
    await pass(1000);
    await rests(...PAIR);
    expect(held()).toBe(2);
  });

  it('that the broker rejects leaves the position with its exits', async () => {
    const { conduct, open, close, rests } = await bench();
    const ticket = await open();
    conduct.rejects = ({ kind }) => (kind === 'Market' ? 'The market is closed.' : null);
    expect(await close(ticket, 2)).toEqual({ outcome: 'refused', message: 'The market is closed.' });
    await rests(...PAIR);
  });

  it('is unknown when the link drops, and no second one goes until it is final', async () => {
    const { open, close, delay, appOff, appOn, pass, state, holds, book } = await bench();
    const ticket = await open();
    const order = delay(submits('close'));
    const closing = close(ticket, 2);
    await order.reached();
    await appOff();
    expect(await closing).toMatchObject({ outcome: 'unknown' });
    await appOn();
    await pass(3000);
    expect(Object.values((await state()).fates ?? {})).toEqual([{ stage: 'working' }]);
    expect(await close(ticket, 2)).toMatchObject({
      outcome: 'refused',
      message: expect.stringContaining('earlier close'),
    });
    order.release();
    await holds(0);
    expect(book.executions).toHaveLength(2);
  });

  it('that crosses one by hand opens the other side, which is closed and told', async () => {
    const { open, close, delay, byHand, book, held, notices, deals } = await bench();
    const ticket = await open();
    const order = delay(submits('close'));
    const closing = close(ticket, 2);
    await order.reached();
    byHand({ action: 'Sell', quantity: 1 });
    order.release();
    await closing;
    await expect.poll(() => book.executions.map(({ position }) => position)).toEqual([2, 1, -1, 0]);
    await expect.poll(async () => (await deals()).at(-1)).toMatchObject({ side: 'sell', reason: 'protection' });
    expect([held(), notices]).toEqual([0, [`critical: An exit opened a position in ${MES}`]]);
  });
});

describe('an entry', () => {
  it('at the market fills no worse than its bound, and what is left is cancelled', async () => {
    const { conduct, buy, pass, rests, book } = await bench();
    expect(await buy({}, 6000)).toMatchObject({ outcome: 'requoted' });
    conduct.fills = () => 1;
    const buying = buy({ volume: 3 }, 6001);
    await rests('entry 2 at 6001', 'stop 1 at 5990', 'target 1 at 6020');
    await pass(2500);
    expect(await buying).toMatchObject({ outcome: 'done', volume: 1, price: 6000.25 });
    expect(book.orders[0]).toMatchObject({ state: 'Cancelled', lasts: 'Day' });
  });

  it('is never sent twice under one tag, and ends when it expires', async () => {
    const { send, clock, pass, rests, state } = await bench();
    const order = {
      kind: 'open',
      symbol: MES,
      side: 'buy',
      volume: 1,
      stopLoss: 5990,
      takeProfit: null,
      ...LIMIT,
    } as const;
    const expiresAt = clock.now() + 1000;
    expect(await send({ ...order, expiresAt }, null, 'once')).toMatchObject({ outcome: 'done' });
    expect(await send({ ...order, expiresAt }, null, 'once')).toMatchObject({ outcome: 'unknown' });
    await rests('entry 1 at 5998');
    await pass(1500);
    await rests();
    await expect.poll(async () => (await state()).fates?.once).toMatchObject({ stage: 'unfilled' });
  });
});

describe('after NinjaTrader was away', () => {
  it('says so, and a crash or a new compile then adds no order', async () => {
    const { nt, open, state, book, untilOnline, close, rests } = await bench();
    const ticket = await open(LADDER);
    const before = await state();
    await nt.disconnect('Disconnected');
    await expect(state()).rejects.toThrow('Connections menu');
    await nt.quit({ crash: true });
    await expect.poll(() => state().catch(String)).toContain('NinjaTrader is not answering. Start it.');
    await nt.launch();
    await nt.compile();
    await untilOnline();
    await expect.poll(() => state().catch(String)).toEqual(before);
    expect(book.orders).toHaveLength(5);
    expect(await close(ticket, 2)).toMatchObject({ outcome: 'done' });
    await rests();
  });

  it('gives an account’s first fill its stop at once, though the position is told late', async () => {
    const { nt, state, buy, rests, untilOnline, holdBack } = await bench();
    await state();
    await nt.restart();
    await untilOnline();
    const reports = holdBack('ReportPosition');
    await expect.poll(() => buy(LIMIT)).toMatchObject({ outcome: 'done' });
    nt.quote('MES', 5997);
    await rests(...PAIR);
    reports.release();
  });

  it('cancels the target that a stop has left behind', async () => {
    const { nt, open, rests, deals, untilOnline } = await bench();
    const ticket = await open();
    await nt.quit();
    nt.quote('MES', 5989);
    await rests('target 2 at 6020');
    await nt.launch();
    await rests();
    await untilOnline();
    expect((await deals()).at(-1)).toMatchObject({ ticket, reason: 'stop_loss', price: 5989 });
  });

  it('closes what a leftover target has opened', async () => {
    const { nt, open, holds, untilOnline, deals, notices } = await bench();
    await open();
    await nt.quit();
    nt.quote('MES', 5989);
    nt.quote('MES', 6021);
    await holds(-2);
    await nt.launch();
    await holds(0);
    await untilOnline();
    await deals();
    expect(notices).toEqual([`critical: An exit opened a position in ${MES}`]);
  });

  it('gives a stop to an entry that filled in a session that it no longer lists', async () => {
    const { nt, open, pass, rests, state, untilOnline } = await bench();
    const ticket = await open(LIMIT);
    await nt.quit();
    nt.quote('MES', 5997);
    nt.broker.endSession();
    await nt.launch();
    await untilOnline();
    await pass(7000);
    await rests(...PAIR);
    expect((await state()).positions).toMatchObject([{ ticket, volume: 2, price: 5998, stopLoss: 5990 }]);
  });

  it('makes up no deal for a stop of such a session, and keeps the deals that it saw', async () => {
    const { nt, open, pass, rests, state, deals, untilOnline } = await bench();
    await open();
    await nt.quit();
    nt.quote('MES', 5989);
    nt.broker.endSession();
    await nt.launch();
    await untilOnline();
    await pass(7000);
    await rests();
    expect([(await state()).positions, (await deals()).map(({ kind }) => kind)]).toEqual([[], ['in']]);
  });

  it('leaves the exits alone if its record of them is lost, and says so', async () => {
    const { nt, account, open, pass, rests, state, untilOnline, notices, byHand } = await bench();
    const ticket = await open();
    await nt.quit();
    rmSync(join(nt.userFolder, 'Countersign', `${Buffer.from(account).toString('hex')}.book`));
    await nt.launch();
    await untilOnline();
    await pass(1000);
    expect((await state()).positions).toMatchObject([{ ticket, stopLoss: 5990, takeProfit: 6020 }]);
    expect(notices).toEqual(['critical: The add-on has lost its record of the exits']);
    byHand({ action: 'Sell', quantity: 2 });
    await rests();
  });
});

describe('bars', () => {
  it('bear the time at which they open, in UTC, with days that start at 17:00 in New York', async () => {
    const { nt, feed, clock } = await bench();
    const times = async (...asked: [Parameters<typeof feed.bars>[1], Parameters<typeof feed.bars>[2]]) =>
      rowsOf(await feed.bars(MES, ...asked)).map(({ time }) => toIso(time).slice(5, 16));
    nt.quote('MES', 6007);
    const [last] = rowsOf(await feed.bars(MES, 'M1', latestBars(1)));
    expect(last).toMatchObject({ time: clock.now() - (clock.now() % MINUTE_MS), close: 6007, spread: 25 });
    expect(await times('H4', latestBars(2))).toEqual(['01-14T10:00', '01-14T14:00']);
    expect(await times('D1', latestBars(2))).toEqual(['01-12T22:00', '01-13T22:00']);
    const from = Date.parse('2026-01-08T03:00:00Z');
    expect(await times('M15', { from, to: from + DAY_MS, limit: 2, keep: 'first' })).toEqual([
      '01-08T03:00',
      '01-08T03:15',
    ]);
    expect(await times('H1', latestBars(2, from + HOUR_MS))).toEqual(['01-08T02:00', '01-08T03:00']);
  });
});
