import { createWriteStream, readFileSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { DAY_MS } from '#shared/units';
import { openBarStore } from '../src/main/markets/prices/bar-store';
import { tempFolder } from '../tests/support/files';
import { serve } from '../tests/support/processes';
import { type Figure, percentile, timeMs } from './measure';

const BARS = 3_700_000;
const MINUTES = Array.from({ length: 1440 }, (_, minute) => new Date(minute * 60_000).toISOString().slice(11, 19));

/** An MT5 export of a market that trades every minute of every weekday, a day at a time. */
function* exportedDays() {
  yield '<DATE>\t<TIME>\t<OPEN>\t<HIGH>\t<LOW>\t<CLOSE>\t<TICKVOL>\t<VOL>\t<SPREAD>\r\n';
  let count = 0;
  for (let day = Date.UTC(2015, 0, 5); count < BARS; day += DAY_MS) {
    if (new Date(day).getUTCDay() % 6 === 0) continue;
    const date = new Date(day).toISOString().slice(0, 10).replaceAll('-', '.');
    yield MINUTES.slice(0, BARS - count)
      .map((time) => {
        const points = 15_000 + Math.round(4000 * Math.sin(count++ / 5000));
        return `${date}\t${time}\t1.${points}\t1.${points + 9}\t1.${points - 7}\t1.${points + 2}\t${count % 400}\t0\t8\r\n`;
      })
      .join('');
  }
}

/** The most memory that a process has held. Only Linux keeps this figure for us to read. */
function peakMemory(pid: number | undefined): Figure[] {
  if (process.platform !== 'linux') return [];
  const kilobytes = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
  return [{ name: 'The whole app’s peak memory', value: (kilobytes * 1024) / 1e6, unit: 'MB', atMost: 500 }];
}

export default async function measure(): Promise<Figure[]> {
  const folder = tempFolder();
  const path = folder.file('EURUSD_M1.csv');
  await pipeline(exportedDays, createWriteStream(path));
  const app = await serve(folder.file('app.db'));
  try {
    const waits: number[] = [];
    let importing = true;
    const imported = timeMs(() => app.call('import_history', { path, symbol: 'EURUSD', timezone: 'NY+7' })).finally(
      () => (importing = false),
    );
    while (importing) {
      waits.push(await timeMs(() => app.call('list_accounts', {})));
      await sleep(50);
    }
    const seconds = (await imported) / 1000;
    const memory = peakMemory(app.child.pid);

    const store = openBarStore(folder.file('app.db.bars'), { readonly: true });
    const loaded = store.shelf('import').series()[0]?.bars;
    store.close();
    if (loaded !== BARS) throw new Error(`${loaded} bars were stored, not ${BARS}`);

    const slowest = `the slowest of ${waits.length} took ${Math.round(Math.max(...waits))} ms`;
    return [
      { name: 'Importing 3.7M M1 bars', value: seconds, unit: 's', atMost: 20 },
      ...memory,
      { name: 'A call meanwhile, p95', value: percentile(waits, 95), unit: 'ms', atMost: 100, detail: slowest },
    ];
  } finally {
    await app.stop();
    folder.remove();
  }
}
