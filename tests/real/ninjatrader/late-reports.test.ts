import { describe, expect, it } from 'vitest';
import { shareBench } from './bench';
import { leftOf } from './broker/book';

const bench = shareBench();
const LIMIT = { type: 'limit', price: 5998 } as const;
const PAIR_OF_ONE = ['stop 1 at 5990', 'target 1 at 6020'];
const ALL_BUT_THE_POSITION = ['ReportOrder', 'ReportExecution'];

describe('a position that is told late', () => {
  it('keeps exits as large as its fills while it shows only the first of them', async () => {
    const { nt, conduct, open, pass, state, rests, holdBack } = await bench();
    await open({ ...LIMIT, volume: 3 });
    const reports = holdBack('ReportPosition');
    conduct.fills = (order) => (order.name.includes('entry') ? 1 : leftOf(order));
    nt.quote('MES', 5997.75);
    await rests('entry 2 at 5998', ...PAIR_OF_ONE);
    nt.quote('MES', 5997.75);
    await rests('entry 1 at 5998', ...PAIR_OF_ONE, ...PAIR_OF_ONE);
    reports.releaseFirst();
    await pass(6000);
    expect((await state()).positions).toMatchObject([{ volume: 2, stopLoss: 5990 }]);
    await rests('entry 1 at 5998', ...PAIR_OF_ONE, ...PAIR_OF_ONE);
    reports.release();
  });
});

describe('a position that is told long before its fill', () => {
  it('goes to the entry that filled, and gets its exits', async () => {
    const { nt, open, pass, state, rests, holdBack } = await bench();
    const ticket = await open({ ...LIMIT, volume: 1 });
    const reports = holdBack(...ALL_BUT_THE_POSITION);
    nt.quote('MES', 5997.75);
    await pass(12_000);
    reports.release();
    await rests(...PAIR_OF_ONE);
    expect((await state()).positions).toMatchObject([{ ticket, stopLoss: 5990 }]);
  });

  it('gets those exits even when it has been taken for the trader’s own', async () => {
    const { nt, open, pass, state, rests, holdBack } = await bench();
    await open({ ...LIMIT, volume: 1 });
    const reports = holdBack(...ALL_BUT_THE_POSITION);
    nt.quote('MES', 5997.75);
    await pass(40_000);
    expect((await state()).positions).toMatchObject([{ tag: null, stopLoss: null }]);
    reports.release();
    await rests(...PAIR_OF_ONE);
  });

  it('does not lose a second stop when the target that shrank it is told', async () => {
    const { nt, open, pass, state, rests, holdBack } = await bench();
    await open({ targets: [{ price: 6010, percent: 50 }] });
    await rests('stop 1 at 5990', 'target 1 at 6010', ...PAIR_OF_ONE);
    await pass(6000);
    const reports = holdBack(...ALL_BUT_THE_POSITION);
    nt.quote('MES', 6010.25);
    await pass(6000);
    reports.release();
    await pass(3000);
    await rests(...PAIR_OF_ONE);
    expect((await state()).positions).toMatchObject([{ volume: 1, stopLoss: 5990 }]);
  });
});
