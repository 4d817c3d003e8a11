import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { MES, shareBench } from './bench';

const bench = shareBench();
const PAIR = ['stop 2 at 5990', 'target 2 at 6020'];
const stopAt = (stop: number, quantity = 1) => ({ action: 'Sell', kind: 'StopMarket', quantity, stop }) as const;

describe('a stop, when the trader also trades by hand,', () => {
  it('gets no second one beside it when an earlier order fills', async () => {
    const { nt, open, byHand, state, rests, holds, book } = await bench();
    await open({ type: 'limit', price: 5998, targets: [{ price: 6010, percent: 50 }] });
    byHand({ action: 'Buy', quantity: 1 });
    byHand(stopAt(5980));
    await expect.poll(state).toMatchObject({ positions: [{ volume: 1, stopLoss: 5980 }] });
    nt.quote('MES', 5997.75);
    await rests('foreign 1 at 5980', 'stop 1 at 5990', 'stop 1 at 5990', 'target 1 at 6010', 'target 1 at 6020');
    nt.quote('MES', 5989);
    await holds(1);
    nt.quote('MES', 5979);
    await rests();
    expect(book.executions.at(-1)?.position).toBe(0);
  });

  it('is not widened by a change that counts as an exit', async () => {
    const { byHand, state, modify, book } = await bench();
    byHand({ action: 'Buy', quantity: 2 });
    byHand(stopAt(5980));
    byHand(stopAt(5995));
    await expect.poll(state).toMatchObject({ positions: [{ stopLoss: 5980 }] });
    const ticket = (await state()).positions[0]?.ticket as string;
    expect(await modify(ticket, { stopLoss: 5980 })).toMatchObject({ outcome: 'done' });
    // They rest as one pair or as two, by whether the add-on hears of both cancellations at once.
    const levels = book.working().flatMap(({ quantity, stop, limit }) => Array(quantity).fill(stop || limit));
    expect(levels.sort()).toEqual([5995, 5995, 6020, 6020]);
  });

  it('that covers only some contracts is not lost to a change of the target', async () => {
    const { open, byHand, state, modify, rests } = await bench();
    const ticket = await open();
    byHand({ action: 'Buy', quantity: 1 });
    await expect.poll(state).toMatchObject({ positions: [{ volume: 3, stopLoss: null }] });
    expect(await modify(ticket, { stopLoss: null, takeProfit: 6030 })).toMatchObject({ outcome: 'done' });
    await rests('stop 2 at 5990', 'target 2 at 6030', 'stop 1 at 5990', 'target 1 at 6030');
  });

  it('is waited for while it is on its way to the broker', async () => {
    const { nt, account, open, byHand, state, reader } = await bench();
    await open();
    byHand({ action: 'Buy', quantity: 1 });
    const stop = { ...byHand(stopAt(5985)), account };
    await nt.ask('ReportOrder', { ...stop, state: 'Submitted' });
    await reader.deals(0);
    const reading = state();
    await sleep(300);
    await nt.ask('ReportOrder', stop);
    expect((await reading).positions).toMatchObject([{ volume: 3, stopLoss: 5985 }]);
  });

  it('is pointed out when it outlives the position', async () => {
    const { nt, open, byHand, rests, pass, notices } = await bench();
    await open();
    byHand(stopAt(5980, 2));
    await rests(...PAIR, 'foreign 2 at 5980');
    nt.quote('MES', 5989);
    await pass(3500);
    await rests('foreign 2 at 5980');
    expect(notices).toEqual([`warning: An order in ${MES} has outlived the position`]);
  });
});

describe('a record that is wrong', () => {
  it('sends no order when NinjaTrader lists a stop’s fill twice', async () => {
    const { nt, account, open, holds, book, pass, state } = await bench();
    await open();
    nt.quote('MES', 5989);
    await holds(0);
    await pass(500);
    await nt.ask('ReportExecution', { ...book.executions.at(-1), account, id: 'again' });
    await pass(32_000);
    expect(book.executions.map(({ position }) => position)).toEqual([2, 0]);
    expect((await state()).positions).toEqual([]);
  });

  it('does not call an entry working that a crash caught between its saving and its sending', async () => {
    const { nt, account, state, pass, untilOnline } = await bench();
    await state();
    await nt.quit({ crash: true });
    const path = join(nt.userFolder, 'Countersign', `${Buffer.from(account).toString('hex')}.book`);
    const entry = { Key: 'cs:entry:caught', Instrument: MES, Side: 1, Quantity: 1, Ours: true, Unsent: true };
    writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), Slips: { [entry.Key]: entry } }));
    await nt.launch();
    await untilOnline();
    await pass(7000);
    expect((await state()).fates).toEqual({});
  });
});
