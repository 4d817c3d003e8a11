import { readFileSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { systemClock } from '../../src/main/platform/runtime/clock';
import { tempFolder } from '../support/files';
import { addMt5Account } from '../support/mt5';
import { runCommand, serve } from '../support/processes';
import { TRANSCRIPT_CONTRACT } from './transcript-contract';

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

it('doctor saves a transcript that the contract suite replays, and overwrites no file', async () => {
  const folder = tempFolder();
  onTestFinished(folder.remove);
  const [database, file] = [folder.file('app.db'), folder.file('answers.json')];
  const app = await serve(database);
  onTestFinished(() => app.stop());
  const host = { folder, clock: systemClock, trader: app.call };
  const { accountId } = await addMt5Account(host, { name: 'One' });
  await addMt5Account(host, { name: 'Two', label: 'funded' });
  await app.call('place_order', { account_id: accountId, symbol: 'EURUSD', side: 'buy', volume: 1, stop_loss: 1.095 });

  const doctor = (...more: string[]) => runCommand(database, 'doctor', '--transcript', file, ...more);
  expect(await doctor()).toMatchObject({ code: 1, stderr: expect.stringContaining('Give --account: One, Two') });
  expect(await doctor('--account', 'one')).toMatchObject({ code: 0, stdout: expect.stringContaining('is saved') });
  expect(await doctor('--account', 'two')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('exists already'),
  });
  const transcript = JSON.parse(readFileSync(file, 'utf8'));
  expect(transcript.orders).toHaveLength(1);
  for (const check of Object.values(TRANSCRIPT_CONTRACT)) await check(transcript);
});
