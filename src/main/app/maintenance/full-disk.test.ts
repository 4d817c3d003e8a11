import { existsSync, mkdirSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { SYSTEM } from '#shared/actor';
import { messageOf } from '#shared/errors';
import { systemMessages } from '../../../../tests/support/damage';
import { codesOf } from '../../../../tests/support/desk';
import { exportedBars } from '../../../../tests/support/files';
import { addMt5Account } from '../../../../tests/support/mt5';
import { runCommand } from '../../../../tests/support/processes';
import { startRig } from '../../../../tests/support/rig';
import { createDiskRoom } from '../../platform/db/disk-room';
import { explainDiskFault } from '../../platform/db/faults';
import { openSignatures } from '../../trading/orders/path/signatures';

const RESERVE_BYTES = 16 * 1024 ** 2;
const ORDER = { symbol: 'EURUSD', side: 'buy', volume: 0.01, stop_loss: 0.9 } as const;

/** After `fill`, SQLite refuses every write for as long as the reserve file holds the last of the room. */
async function startOnSmallDisk() {
  let isFull = false;
  const probe = new Sqlite(':memory:');
  const statements = Object.getPrototypeOf(probe.prepare('select 1'));
  probe.close();
  for (const way of ['run', 'get', 'all']) {
    const execute = statements[way];
    const spy = vi.spyOn(statements, way).mockImplementation(function (this: Sqlite.Statement, ...values) {
      if (isFull && !this.readonly && existsSync(reserve))
        throw new Sqlite.SqliteError('database or disk is full', 'SQLITE_FULL');
      return execute.apply(this, values);
    });
    onTestFinished(() => spy.mockRestore());
  }
  const rig = await startRig({ freeBytes: () => (isFull ? (existsSync(reserve) ? 0 : RESERVE_BYTES) : 1e10) });
  const reserve = `${rig.databasePath}.reserve`;

  function fill(): void {
    if (!existsSync(reserve)) writeFileSync(reserve, 'reserved');
    isFull = true;
  }
  return { ...rig, reserve, fill };
}

describe('the reserve file', () => {
  it('is there as soon as a real-money account is, and whole again at each start', async () => {
    const rig = await startRig({ freeBytes: () => 100 * 1024 ** 2 });
    const reserve = `${rig.databasePath}.reserve`;
    expect(existsSync(reserve)).toBe(false);
    await addMt5Account(rig, { label: 'funded' });
    expect(statSync(reserve).size).toBe(RESERVE_BYTES);
    for (const spoil of [rmSync, truncateSync]) {
      await rig.restart(() => spoil(reserve));
      expect(statSync(reserve).size).toBe(RESERVE_BYTES);
    }
  });
});

describe('on a full disk', () => {
  it('Flatten closes everything at the first try', async () => {
    const { trader, fill } = await startOnSmallDisk();
    await trader('place_order', ORDER);
    fill();
    await trader('halt_and_flatten', { close_positions: true });
    expect((await trader('list_positions', {})).positions).toEqual([]);
  });

  it('a breach is flattened without waiting for the next look at the disk', async () => {
    const rig = await startOnSmallDisk();
    const { accountId: account_id, terminal, beatUntil } = await addMt5Account(rig, { label: 'funded' });
    await rig.trader('set_protections', { account_id, on_breach: 'flatten' });
    await rig.trader('place_order', { ...ORDER, account_id, volume: 2, stop_loss: 1.096 });
    await rig.trader('update_risk_settings', { account_id, max_daily_loss_percent: 0.5 });
    rig.fill();
    const filledAt = rig.clock.now();
    await terminal.setPrice('EURUSD', 1.097);
    await beatUntil(async () => (await rig.trader('list_positions', { account_id })).positions.length === 0);
    expect(rig.clock.now() - filledAt).toBeLessThan(30_000);
    expect(rig.loggedErrors).toEqual([]);
  });

  it('a write outside a commit succeeds', async () => {
    const rig = await startOnSmallDisk();
    rig.fill();
    rig.app().changes.record(SYSTEM, 'test.written', 'x');
    expect(rig.sql("select subject_id from audit_record where action = 'test.written'")).toEqual([{ subject_id: 'x' }]);
  });

  it('a signature gives up the reserve too', async () => {
    const { folder } = await startRig();
    const [databasePath, reserve] = [folder.file('other.db'), folder.write('other.db.reserve', 'reserved')];
    const diskRoom = createDiskRoom({ databasePath, freeBytes: () => 0 });
    openSignatures({ databasePath, diskRoom, setAside: vi.fn() }).standing.sign('protection', 1);
    expect(existsSync(reserve)).toBe(false);
  });

  it('entries and imports are refused, a close works, and Messages says so once', async () => {
    const rig = await startOnSmallDisk();
    const { trader, clock, folder } = rig;
    const trade_id = (await trader('place_order', ORDER)).trade_id as string;
    rig.fill();
    expect(codesOf(await trader('place_order', ORDER))).toEqual(['disk_full']);
    const path = folder.write('bars.csv', exportedBars([1.1, 1.2]));
    await expect(trader('import_history', { path, symbol: 'EURUSD' })).rejects.toThrow(/kept for exits/);
    expect((await trader('change_trade', { action: 'close', trade_id })).status).toBe('done');
    await clock.advance(60_000);
    await clock.advance(60_000);
    const critical = (await systemMessages(rig)).filter(({ severity }) => severity === 'critical');
    expect(critical).toMatchObject([{ body: expect.stringMatching(/disk is nearly full/) }]);
  });
});

describe('a disk that stops the start', () => {
  it.each([
    ['ENOSPC', /^The disk that holds \/data is full\. Free some space/],
    ['SQLITE_FULL', /^The disk that holds \/data is full/],
    ['SQLITE_IOERR_SHMSIZE', /^The disk that holds \/data is full/],
    ['EROFS', /^Countersign cannot write in \/data\. .*COUNTERSIGN_DB_PATH/],
    ['SQLITE_CANTOPEN', /^Countersign cannot write in \/data/],
    ['SQLITE_IOERR_READ', /^The disk that holds \/data failed/],
    ['EADDRINUSE', /^raw$/],
  ])('with %s is explained', (code, words) => {
    expect(messageOf(explainDiskFault(Object.assign(new Error('raw'), { code }), '/data/app.db'))).toMatch(words);
  });

  it('is explained when the folder cannot be made', async () => {
    const { folder } = await startRig();
    const { stderr } = await runCommand(join(folder.write('a file', ''), 'data', 'app.db'), 'serve');
    expect(stderr).toMatch(/^Countersign cannot write in .*a file/);
  });

  it('is not taken for damage when SQLite cannot open its files', async () => {
    const rig = await startRig();
    await rig.trader('back_up_now', {});
    await rig.restart(async () => {
      // A folder in the WAL's place refuses even an administrator.
      const wal = `${rig.databasePath}-wal`;
      mkdirSync(wal);
      const { stderr } = await runCommand(rig.databasePath, 'serve', '--port', '0');
      rmSync(wal, { recursive: true });
      expect(stderr).toMatch(/^(Countersign cannot write in|The disk that holds) /);
    });
  });
});
