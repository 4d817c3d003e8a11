import { describe, expect, it } from 'vitest';
import { codesOf } from '../../../../tests/support/desk';
import { addMt5Account } from '../../../../tests/support/mt5';
import { type Rig, startRig } from '../../../../tests/support/rig';

/** One lot risks 900 USD. */
const buy = ({ trader }: Rig, account_id: string, volume = 1) =>
  trader('place_order', { account_id, symbol: 'EURUSD', side: 'buy', volume, stop_loss: 1.0911 });

describe('global limits', () => {
  it('add up over accounts of one kind of money, and over no others', async () => {
    const rig = await startRig();
    const [first, second, demo] = [
      await addMt5Account(rig, { label: 'funded' }),
      await addMt5Account(rig, { label: 'challenge' }),
      await addMt5Account(rig),
    ];
    await rig.agent('update_risk_settings', { max_open_positions: 1 });
    const outcomes = await Promise.all([first, second, demo].map(({ accountId }) => buy(rig, accountId)));
    expect(outcomes.flatMap(({ reasons }) => reasons)).toEqual([
      { code: 'max_open_positions', message: expect.stringContaining('Across all real accounts') },
    ]);
    expect(outcomes[2]?.status).toBe('done');
  });

  it('stop every account once the pool has lost its share, and tell the trader once', async () => {
    const rig = await startRig();
    const [loser, other] = [await addMt5Account(rig), await addMt5Account(rig)];
    await buy(rig, loser.accountId);
    loser.terminal.setPrice('EURUSD', 1.03);
    const pooledNews = async () =>
      (await rig.trader('list_messages', {})).messages.filter(({ title }) => /^All demo.*reached/.test(title));
    await loser.beatUntil(async () => (await pooledNews()).length > 0);
    expect((await buy(rig, other.accountId, 0.1)).reasons[0]?.message).toMatch(
      /Across all demo accounts.*194,000.00 USD/,
    );
    expect(await pooledNews()).toHaveLength(1);
  });

  it('deny an entry while another account’s open trades cannot be seen', async () => {
    const rig = await startRig();
    const [lost, other] = [await addMt5Account(rig, { name: 'Lost' }), await addMt5Account(rig)];
    await buy(rig, lost.accountId);
    lost.terminal.info.connected = false;
    await lost.beatUntil(async () => !(await lost.view()).online);
    expect((await buy(rig, other.accountId)).reasons).toEqual([
      { code: 'broker_offline', message: expect.stringContaining('Lost has open trades') },
    ]);
  });
});

it('an addition to a netting account is judged with the position that it joins', async () => {
  const rig = await startRig();
  const { accountId } = await addMt5Account(rig, { hedging: false });
  await buy(rig, accountId);
  expect(codesOf(await buy(rig, accountId, 0.5))).toEqual(['risk_per_trade']);
});

it('the PC is kept awake while real money is exposed, and not for a demo', async () => {
  const asked: boolean[] = [];
  const rig = await startRig({ keepAwake: (awake) => void asked.push(awake) });
  const [demo, funded] = [await addMt5Account(rig), await addMt5Account(rig, { label: 'funded' })];
  await buy(rig, demo.accountId);
  expect(asked).toEqual([]);
  const { trade_id } = await buy(rig, funded.accountId);
  expect(asked).toEqual([true]);
  await rig.trader('change_trade', { action: 'close', trade_id: trade_id as string });
  await funded.beatUntil(async () => asked.length > 1);
  expect(asked).toEqual([true, false]);
});
