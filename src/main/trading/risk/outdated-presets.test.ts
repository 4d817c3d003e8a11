import { expect, it } from 'vitest';
import { PRACTICE_ACCOUNT_ID } from '#shared/trading';
import { startRig } from '../../../../tests/support/rig';

it('tells the trader once of limits that the first release’s preset for The5ers filled in', async () => {
  const { trader, restart } = await startRig();
  async function toldAfterRestart() {
    await restart();
    const { messages } = await trader('list_messages', {});
    return messages.filter(({ title }) => title.startsWith('Check the limits')).map(({ body }) => body);
  }
  const preset = { account_id: PRACTICE_ACCOUNT_ID, preset: 'the5ers_high_stakes' } as const;
  await trader('update_risk_settings', preset);
  expect(await toldAfterRestart()).toEqual([]);
  await trader('update_risk_settings', { ...preset, day_start_time: '00:00', day_start_zone: 'UTC+3' });
  await toldAfterRestart();
  expect(await toldAfterRestart()).toEqual([expect.stringContaining('17:00 in New York')]);
});
