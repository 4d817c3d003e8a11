import { expect, it } from 'vitest';
import { addMt5Account } from '../../../../tests/support/mt5';
import { startRig } from '../../../../tests/support/rig';
import { questionBeforeQuit } from './quit-question';

it('asks before quitting when real money is exposed, and when the app cannot tell', async () => {
  const rig = await startRig();
  const question = () => questionBeforeQuit(rig.app())?.message;
  const { accountId: account_id } = await addMt5Account(rig, { label: 'funded' });
  expect([question(), rig.app().isNeeded()]).toEqual([undefined, false]);

  rig.sql('alter table trades rename to unreadable');
  expect([question(), rig.app().isNeeded()]).toEqual(['Quit although real-money trades may be open?', true]);
  rig.sql('alter table unreadable rename to trades');
  expect(rig.loggedErrors.splice(0)).toHaveLength(2);

  await rig.trader('place_order', { account_id, symbol: 'EURUSD', side: 'buy', volume: 0.1, stop_loss: 1.09 });
  expect(question()).toBe('Quit with real-money trades open?');
});
