import { existsSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { overwrite, systemMessages, whyProtectionsAreOff } from '../../../../tests/support/damage';
import { startDesk } from '../../../../tests/support/desk';
import { exportedBars } from '../../../../tests/support/files';
import { runCommand } from '../../../../tests/support/processes';
import { NOW, startRig } from '../../../../tests/support/rig';

const ALL_BARS = {
  symbol: 'EURUSD',
  timeframe: 'M5',
  from: '2025-01-01',
  to: '2026-01-01',
  source: 'history',
} as const;

async function startWithHistory() {
  const rig = await startRig();
  const path = rig.folder.write('bars.csv', exportedBars(Array(2000).fill(1.1)));
  const importBars = () => rig.trader('import_history', { path, symbol: 'EURUSD' });
  await importBars();
  const history = async () => (await rig.agent('list_history', {})).history;
  return { ...rig, importBars, history, bars: `${rig.databasePath}.bars` };
}

describe('a damaged file of bars', () => {
  it.each([
    ['in its header', (path: string) => overwrite(path, 0, 100)],
    ['in its tables', (path: string) => overwrite(path, 4096, 20_000)],
    ['among the prices', (path: string) => overwrite(path, 40_960, 8192)],
    ['by being cut short', (path: string) => truncateSync(path, 10_000)],
    ['by being emptied', (path: string) => truncateSync(path)],
  ])('%s is set aside, and the app starts and says what was lost', async (_where, damage) => {
    const rig = await startWithHistory();
    let damaged = Buffer.alloc(0);
    await rig.restart(() => {
      damage(rig.bars);
      damaged = readFileSync(rig.bars);
    });
    const kept = `${rig.bars}.damaged-${NOW}`;
    expect(readFileSync(kept).equals(damaged)).toBe(true);
    const [message] = await systemMessages(rig);
    expect(message).toMatchObject({ title: 'app.db.bars was damaged', body: expect.stringContaining(kept) });
    expect(message?.body).toMatch(/^Imported price history was lost/);
    expect(await rig.history()).toEqual([]);
    await rig.importBars();
    await rig.restart();
    expect(await rig.history()).toMatchObject([{ bars: 2000 }]);
    expect(await systemMessages(rig)).toHaveLength(1);
  });

  it('that is too large to check at each start is named when it is read, and set aside at the next', async () => {
    const rig = await startWithHistory();
    await rig.restart(() => {
      overwrite(rig.bars, 40_960, 8192);
      truncateSync(rig.bars, 200 * 1024 ** 2);
    });
    await expect(rig.agent('get_candles_range', ALL_BARS)).rejects.toThrow(/app\.db\.bars is damaged\. Restart/);
    await rig.restart();
    expect(await systemMessages(rig)).toMatchObject([{ title: 'app.db.bars was damaged' }]);
    expect(existsSync(`${rig.bars}.suspect`)).toBe(false);
  });

  it('under a replay with an open trade loses no trade', async () => {
    const desk = await startDesk();
    const trade_id = await desk.open();
    const history = desk.folder.file('bars.csv');
    await desk.restart(() => overwrite(`${desk.databasePath}.bars`, 0, 100));
    await desk.trader('import_history', { path: history, symbol: 'EURUSD' });
    for (const entry of desk.loggedErrors.splice(0)) expect(entry).toMatchObject({ err: { code: 'unknown_symbol' } });
    expect(await desk.positions()).toMatchObject([{ trade_id, volume: 1 }]);
  });
});

describe('the signatures', () => {
  it.each([
    ['standing', 'damaged', (path: string) => truncateSync(path, statSync(path).size - 9)],
    ['standing', 'damaged', (path: string) => truncateSync(path)],
    ['standing', 'damaged', (path: string) => writeFileSync(path, '{"a":1}')],
    ['key', 'damaged', (path: string) => truncateSync(path, 5)],
    ['key', 'damaged', (path: string) => overwrite(path, 0, 32)],
    ['key', 'missing', (path: string) => rmSync(path)],
  ])('are void when .%s is %s, and the app starts and says so once (%#)', async (suffix, state, damage) => {
    const rig = await startRig();
    const path = `${rig.databasePath}.${suffix}`;
    const protections = async () => (await rig.trader('get_protections', {})).state;
    await rig.trader('set_protections', { on_breach: 'flatten' });
    await rig.restart(() => damage(path));
    expect(await protections()).toBe('lapsed');
    expect(existsSync(`${path}.damaged-${NOW}`)).toBe(state === 'damaged');
    await expect.poll(() => whyProtectionsAreOff(rig)).toContain(`The file app.db.${suffix} was lost`);

    await rig.trader('set_protections', { on_breach: 'flatten' });
    await rig.restart();
    expect(await protections()).toBe('active');
    expect(await systemMessages(rig)).toMatchObject([
      {
        severity: 'critical',
        title: `app.db.${suffix} was ${state}`,
        body: expect.stringMatching(/protections, mandates, client grants/),
      },
    ]);
  });

  it('hold in a file that has no proof of its key', async () => {
    const rig = await startRig();
    const path = `${rig.databasePath}.standing`;
    await rig.trader('set_protections', { on_breach: 'flatten' });
    const entries: [string, string][] = JSON.parse(readFileSync(path, 'utf8'));
    await rig.restart(() => writeFileSync(path, JSON.stringify(entries.filter(([name]) => name !== '#key'))));
    expect((await rig.trader('get_protections', {})).state).toBe('active');
    expect(await systemMessages(rig)).toEqual([]);
  });
});

it('starts over a damaged lock file', async () => {
  const rig = await startRig();
  await rig.restart(async () => {
    writeFileSync(`${rig.databasePath}.lock`, Buffer.alloc(4096, 7));
    const path = rig.folder.write('bars.csv', exportedBars([1.1, 1.2]));
    expect(await runCommand(rig.databasePath, 'import', path, '--symbol', 'EURUSD')).toMatchObject({ code: 0 });
  });
});
