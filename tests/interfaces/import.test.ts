import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { progressBar } from '../../src/main/app/shell/command/follow-job';
import { THREAD_FROM_BYTES } from '../../src/main/markets/prices/import/read-in-background';
import { exportedBars, tempFolder } from '../support/files';
import { runCommand, type Served, serve } from '../support/processes';

const folder = tempFolder();
const database = folder.file('app.db');
const BARS = 80_000;
const large = exportedBars(Array(BARS).fill(1.1), { minutes: 1 });
const uploaded: string[] = [];
let app: Served;

beforeAll(async () => {
  app = await serve(database);
});
afterAll(async () => {
  await app.stop();
  folder.remove();
  if (process.platform !== 'win32') expect(uploaded.filter(existsSync)).toEqual([]);
});

const symbols = async () => (await app.call('list_history', {})).history.map(({ symbol }) => symbol);

it('reads a large file in a thread, and keeps nothing of one that is cancelled or malformed', async () => {
  expect(large.length).toBeGreaterThan(THREAD_FROM_BYTES);
  const path = folder.write('large.csv', large);
  const running = await app.call('start_import', { path, symbol: 'RUNNING' });
  const waiting = await app.call('start_import', { path, symbol: 'WAITING' });
  for (const { job_id } of [waiting, running]) {
    await app.call('cancel_job', { job_id });
    expect((await app.call('get_job', { job_id, wait_seconds: 20 })).job.state).toBe('cancelled');
  }
  await expect(
    app.call('import_history', { path: folder.write('bad.csv', `${large}oops`), symbol: 'BAD' }),
  ).rejects.toThrow(`bad_file: Line ${BARS + 2}:`);
  expect(await symbols()).toEqual([]);
  expect(await app.call('import_history', { path, symbol: 'EURUSD' })).toMatchObject({ bars: BARS, timeframe: 'M1' });
});

it('previews from the command line, and takes the answer about dates', async () => {
  const path = folder.write('doubtful.csv', exportedBars([1.1, 1.2]).replaceAll('2025.03.04', '03/04/2025'));
  const command = (...flags: string[]) => runCommand(database, 'import', path, '--symbol', 'GBPUSD', ...flags);
  expect((await command('--preview')).stdout).toContain('03/04/2025 is 2025-04-03 with --date-order day_first');
  expect(await symbols()).not.toContain('GBPUSD');
  expect((await command('--date-order', 'day_first')).stdout).toContain('from 2025-04-03T10:00:00Z');
});

it('takes a browser’s file under a plain name, with the token only', async () => {
  const send = (headers: Record<string, string>) =>
    fetch(`${app.origin}/api/files?name=${encodeURIComponent('../EURUSD.csv')}`, {
      method: 'POST',
      headers,
      body: 'rows',
    });
  expect((await send({})).status).toBe(401);
  const { path } = await (await send({ Authorization: `Bearer ${app.token}` })).json();
  uploaded.push(path);
  expect([basename(path), readFileSync(path, 'utf8')]).toEqual(['__EURUSD.csv', 'rows']);
});

it('draws a job’s progress', () => {
  expect(progressBar({ progress: 0.5, step: 'Reading' })).toBe(`[${'#'.repeat(15)}${'-'.repeat(15)}]  50% Reading`);
});
