import { expect, it, onTestFinished } from 'vitest';
import { systemClock } from '../../src/main/platform/runtime/clock';
import { tempFolder } from '../support/files';
import { addMt5Account } from '../support/mt5';
import { runCommand, serve } from '../support/processes';

it('doctor names the wrong switch with no app running, and will not trade without one', async () => {
  const folder = tempFolder();
  onTestFinished(folder.remove);
  const database = folder.file('app.db');
  const app = await serve(database);
  onTestFinished(() => app.stop());
  const { terminal } = await addMt5Account({ folder, clock: systemClock, trader: app.call }, { name: 'Demo' });
  await app.stop();

  terminal.info.tradeapi_disabled = true;
  const { code, stdout } = await runCommand(database, 'doctor', '--account', 'demo');
  expect(stdout.match(/^FAIL.*\n.*/gm)).toEqual([expect.stringMatching(/Demo: Python API.*Fix:.*Tools > Options/s)]);
  expect(code).toBe(1);
  expect(await runCommand(database, 'doctor', '--demo-trade')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Open Countersign'),
  });
  expect(terminal.sent()).toEqual([]);
});
