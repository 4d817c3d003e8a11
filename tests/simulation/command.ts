// `npm run simulate`: many seeds, bundled and under plain Node, with one process for each core.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { InvalidArgumentError, program } from 'commander';
import { build, type Plugin } from 'vite';
import { sidecarCommand } from '../mt5/terminal';
import { tempFolder } from '../support/files';
import type { Batch, BatchResult } from './batches';

const wholeFrom = (least: number) => (text: string) => {
  if (!/^\d+$/.test(text) || Number(text) < least) throw new InvalidArgumentError(`Give a whole number from ${least}.`);
  return Number(text);
};

const options = program
  .name('npm run simulate --')
  .option('--seeds <count>', 'how many seeds to run', wholeFrom(1), 1000)
  .option('--first <seed>', 'the first of them', wholeFrom(0), 0)
  .option('--processes <count>', 'how many run at once', wholeFrom(1), availableParallelism())
  .option('--trace', 'print all that happens in each seed')
  .option('--metatrader', 'trade through the MetaTrader adapter, its sidecar and a stand-in terminal')
  .option('--ninjatrader', 'trade through the add-on and the stand-in for NinjaTrader')
  .parse()
  .opts<{ seeds: number; first: number; processes: number; trace?: true; metatrader?: true; ninjatrader?: true }>();
const WORKER = options.ninjatrader ? '../real/ninjatrader/simulation/worker.ts' : 'worker.ts';
const [BATCH_SEEDS, PROGRESS_SEEDS] = options.ninjatrader || options.metatrader ? [5, 100] : [50, 2000];
const SIDECAR = options.metatrader ? sidecarCommand() : [];

/** Drizzle tells its classes apart slowly, in case two copies of it meet. A bundle has one. */
const oneDrizzle: Plugin = {
  name: 'one-drizzle',
  transform: {
    filter: { id: /drizzle-orm.entity\.js$/ },
    handler: (code) => code.replace('function is(value, type) {', '$& return value instanceof type;'),
  },
};

// Under node_modules, so that the bundle finds SQLite's native code.
const cache = join(import.meta.dirname, '../../node_modules/.cache');
mkdirSync(cache, { recursive: true });
const outDir = mkdtempSync(join(cache, 'simulation-'));
process.on('exit', () => rmSync(outDir, { recursive: true }));
await build({
  configFile: false,
  logLevel: 'warn',
  plugins: [oneDrizzle],
  ssr: { noExternal: true, external: ['better-sqlite3'] },
  build: {
    ssr: join(import.meta.dirname, WORKER),
    outDir,
    rolldownOptions: { output: { entryFileNames: 'worker.mjs' } },
  },
});

const waiting = Array.from({ length: options.seeds }, (_, index) => options.first + index);
const failed: number[] = [];
const seedsThatMet = new Map<string, number>();
const totals = { seeds: 0, orders: 0, cpuMs: 0 };

const progress = () =>
  `${totals.seeds} of ${options.seeds} seeds, ${failed.length} failed, ${totals.orders} orders, ` +
  `${(totals.cpuMs / totals.seeds).toFixed(1)} ms of CPU a seed, ${Math.round(process.uptime())} s`;

function count({ runs, cpuMs }: BatchResult): void {
  totals.cpuMs += cpuMs;
  for (const { seed, violations, met, orders, trace } of runs) {
    for (const line of trace) console.log(JSON.stringify(line));
    for (const violation of violations) console.log(`seed ${seed}: ${violation}`);
    if (violations.length > 0) failed.push(seed);
    for (const what of met) seedsThatMet.set(what, (seedsThatMet.get(what) ?? 0) + 1);
    totals.orders += orders;
    if (++totals.seeds % PROGRESS_SEEDS === 0 && totals.seeds < options.seeds) console.log(progress());
  }
}

async function work(): Promise<void> {
  const folder = tempFolder();
  const execArgv = ['--single-threaded-gc', '--min-semi-space-size=16'];
  const worker = fork(join(outDir, 'worker.mjs'), [folder.path, ...SIDECAR], { execArgv });
  let seeds: number[] = [];
  worker.on('exit', (code) => {
    folder.remove();
    if (code !== 0) throw new Error(`A process died, with the seeds ${seeds.join(', ')} in hand.`);
  });
  await once(worker, 'message');
  while (waiting.length > 0) {
    seeds = waiting.splice(0, BATCH_SEEDS);
    worker.send({ seeds, traced: options.trace === true } satisfies Batch);
    count((await once(worker, 'message'))[0]);
  }
  worker.disconnect();
}

await Promise.all(Array.from({ length: Math.min(options.processes, Math.ceil(options.seeds / BATCH_SEEDS)) }, work));
console.log(
  `Seeds that met with: ${[...seedsThatMet]
    .map(([what, seeds]) => `${what} ${seeds}`)
    .sort()
    .join(', ')}`,
);
console.log(progress());
if (failed.length > 0) {
  console.log(`Failed: ${failed.sort((a, b) => a - b).join(' ')}`);
  process.exitCode = 1;
}
