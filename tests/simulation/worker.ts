// One process of a long run. It is bundled by `command.ts`, and takes its seeds from it in batches.
import '../support/no-disk-flush';
import { simulate } from './run';
import { setStage } from './stage';

export interface Batch {
  seeds: number[];
  traced: boolean;
}

export interface BatchResult {
  runs: { seed: number; violations: string[]; met: string[]; orders: number; trace: unknown[] }[];
  cpuMs: number;
}

const stage = await setStage(process.argv[2] as string);

process.on('message', async ({ seeds, traced }: Batch) => {
  const before = process.cpuUsage();
  const runs: BatchResult['runs'] = [];
  for (const seed of seeds) {
    const run = await simulate(seed, stage);
    runs.push({ ...run, seed, trace: traced ? run.trace : [] });
  }
  const { user, system } = process.cpuUsage(before);
  process.send?.({ runs, cpuMs: (user + system) / 1000 } satisfies BatchResult);
});
process.send?.('ready');
