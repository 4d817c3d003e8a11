import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { MAIN_FORMAT } from '../../src/main/platform/db/database';
import { startDesk } from '../support/desk';
import { startRig } from '../support/rig';

const FILES = ['', '.bars'];
const VERSIONS = MAIN_FORMAT.migrations.map((_, index) => index + 1);

const sampleOf = (version: number, suffix: string) => new URL(`format-${version}.db${suffix}.gz`, import.meta.url);

const schemaOf = (sqlite: Sqlite.Database) =>
  sqlite.prepare('select sql from sqlite_schema order by name').pluck().all();

/** A trader's data in the present format: a closed trade with a note, an open one, a session, a limit and a skill. */
async function writeSample(version: number): Promise<void> {
  const desk = await startDesk({ bars: [1.094, 1.1] });
  const trade_id = await desk.open();
  await desk.step(2);
  await desk.open({ volume: 0.3 });
  await desk.agent('add_journal_note', { trade_id, text: 'Stopped out.' });
  await desk.agent('update_risk_settings', { max_open_positions: 3 });
  await desk.agent('create_skill', { name: 'Kept', category: 'general', body: 'Text.' });
  await desk.restart(() => {
    for (const suffix of FILES)
      writeFileSync(sampleOf(version, suffix), gzipSync(readFileSync(desk.databasePath + suffix)));
  });
}

describe.each(VERSIONS)('a database of format %i', (version) => {
  it('has a sample, whose schema the migrations still give', async () => {
    if (!existsSync(sampleOf(version, '')) && version === VERSIONS.at(-1)) {
      await writeSample(version);
      expect.fail('A sample of the new format has been written. Commit it.');
    }
    const rig = await startRig();
    const sample = new Sqlite(rig.folder.write('sample.db', gunzipSync(readFileSync(sampleOf(version, '')))));
    const migrated = new Sqlite(':memory:').exec(MAIN_FORMAT.migrations.slice(0, version).join(';'));
    const [stored, made] = [sample, migrated].map(schemaOf);
    sample.close();
    migrated.close();
    expect(made).toEqual(stored);
  });

  it('opens whole', async () => {
    const { agent, restart, databasePath } = await startRig();
    await restart(() => {
      for (const suffix of FILES) {
        for (const journal of ['-wal', '-shm']) rmSync(databasePath + suffix + journal, { force: true });
        writeFileSync(databasePath + suffix, gunzipSync(readFileSync(sampleOf(version, suffix))));
      }
    });
    const { trades } = await agent('list_recent_trades', {});
    expect(trades).toMatchObject([
      { status: 'open', volume: 0.3, floating_pnl: -3 },
      { status: 'closed', realized_pnl: -507 },
    ]);
    expect((await agent('get_trade', { trade_id: trades[1]?.trade_id as string })).trade.journal).toMatchObject([
      { text: 'Stopped out.' },
    ]);
    expect((await agent('get_risk_settings', {})).limits.max_open_positions).toBe(3);
    expect((await agent('list_sessions', {})).sessions).toMatchObject([{ name: 'Desk', mode: 'live' }]);
    expect((await agent('list_skills', {})).skills).toContainEqual(expect.objectContaining({ name: 'Kept' }));
    expect((await agent('list_history', {})).history).toMatchObject([{ symbol: 'EURUSD', bars: 3 }]);
  });
});
