import { readFile } from 'node:fs/promises';
import { arch, homedir, platform, release } from 'node:os';
import type { Handlers } from '#shared/catalogue';
import { toIso } from '#shared/units';
import { version } from '../../../../package.json';
import type { Venues } from '../../markets/accounts/venues';
import type { Uses } from '../../platform/events/foundation';
import type { Secrets } from '../../platform/secrets/secrets';

const LOG_LINES = 300;
const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD|WEBHOOK/i;

interface Needs extends Uses<'db' | 'clock' | 'databasePath' | 'env'> {
  secrets: Secrets;
  venues: Venues;
}

export const diagnosticsHandlers = ({
  db,
  clock,
  databasePath,
  env,
  secrets,
  venues,
}: Needs): Handlers<'get_diagnostics'> => ({
  async get_diagnostics() {
    const sqlite = db.$client;
    const tables = sqlite.prepare("select name from sqlite_schema where type = 'table'").pluck().all() as string[];
    const log = await readFile(`${databasePath}.log`, 'utf8').catch(() => '');
    const accounts = venues.all();
    const hidden = [
      ...Object.entries(env).flatMap(([name, value = '']) =>
        SECRET_NAME.test(name) && value.length >= 8 ? value : [],
      ),
      ...accounts.flatMap(({ account }) => (account.login.length >= 4 ? account.login : [])),
      homedir(),
    ];
    const clean = (line: string) =>
      hidden.reduce((text, value) => text.replaceAll(value, '[hidden]'), secrets.redact(line));
    const report = {
      version,
      time: toIso(clock.now()),
      system: {
        platform: platform(),
        release: release(),
        arch: arch(),
        node: process.versions.node,
        electron: process.versions.electron,
      },
      format: sqlite.pragma('user_version', { simple: true }),
      rows: Object.fromEntries(
        tables.map((name) => [name, sqlite.prepare(`select count(*) from "${name}"`).pluck().get()]),
      ),
      accounts: accounts.map(({ account: { broker, label, server }, offlineReason }) => ({
        broker,
        label,
        server,
        offline: clean(offlineReason() ?? ''),
      })),
      log: log.split('\n').filter(Boolean).slice(-LOG_LINES).map(clean),
    };
    return { file_name: 'countersign-diagnostics.json', text: JSON.stringify(report, null, 2) };
  },
});
