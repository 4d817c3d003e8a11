import { setTimeout as sleep } from 'node:timers/promises';
import { allocateBars } from '#engine/bars';
import { bell, seededRandom } from '#engine/random';
import { openBarStore } from '../src/main/markets/prices/bar-store';
import { tempFolder } from '../tests/support/files';
import { serve } from '../tests/support/processes';
import { type Figure, percentile, sample, timeMs } from './measure';

const TEN_YEARS_OF_M1 = 3_700_000;
const WISH = { strategy_id: 'str_ema-cross', symbol: 'EURUSD', timeframe: 'M1' } as const;

function storeTenYears(path: string): void {
  const bars = allocateBars(TEN_YEARS_OF_M1);
  const random = seededRandom(7);
  let points = 110_000;
  for (let index = 0; index < TEN_YEARS_OF_M1; index++) {
    const open = points;
    points += Math.round(bell(random) * 12);
    // Five days in every seven, from a Monday.
    bars.time[index] = Date.UTC(2015, 0, 5) + (index + Math.floor(index / 7200) * 2880) * 60_000;
    bars.open[index] = open / 1e5;
    bars.close[index] = points / 1e5;
    bars.high[index] = (Math.max(open, points) + 3) / 1e5;
    bars.low[index] = (Math.min(open, points) - 3) / 1e5;
    bars.spread[index] = 4;
  }
  const store = openBarStore(path);
  store.shelf('import').write({ symbol: 'EURUSD', timeframe: 'M1', timezone: 'UTC', digits: 5 }, bars);
  store.close();
}

export default async function measure(): Promise<Figure[]> {
  const folder = tempFolder();
  storeTenYears(folder.file('app.db.bars'));
  const app = await serve(folder.file('app.db'));
  try {
    const { call } = app;
    await call('get_strategy', { strategy_id: WISH.strategy_id });

    // Coverage appears once the strategy's process holds every bar.
    const loads = await sample(5, 0, async () => {
      const start = performance.now();
      const { job_id, backtest } = await call('run_backtest', { ...WISH, wait_seconds: 0 });
      for (let now = backtest; !now.coverage; now = (await call('get_backtest', { backtest_id: now.id })).backtest) {
        if (now.error) throw new Error(now.error);
        await sleep(25);
      }
      const ms = performance.now() - start;
      await call('cancel_job', { job_id });
      return ms;
    });

    const sweep = async (processes: number, fast = [20, 30, 40, 50]) => {
      const ranges = { fast, slow: [140, 160, 180, 200], stopAtr: [3, 3.5, 4], sides: ['long', 'short'] };
      const wish = { ...WISH, ranges, processes, from: '2022-01-01', params: { risk: 0.1 }, wait_seconds: 600 };
      const { backtest } = await call('run_sweep', { ...wish, validation: 'none' });
      if (backtest.state !== 'done') throw new Error(backtest.error ?? backtest.state);
      return backtest.sweep?.runs;
    };

    /** In turns, so that a change in the machine's speed falls on both. */
    async function speedUp(fast?: number[]): Promise<Figure> {
      let runs: number | undefined;
      const timed = (processes: number) => timeMs(async () => (runs = await sweep(processes, fast)));
      const pairs = await sample(3, 0, async () => (await timed(1)) / (await timed(2)));
      return {
        name: `Two processes against one, ${runs} runs, median`,
        value: percentile(pairs, 50),
        unit: '×',
        atLeast: 1.7,
        detail: pairs.map((ratio) => ratio.toFixed(2)).join(', '),
      };
    }
    // Each process pays once to load and to compile, which weighs more on a short sweep.
    const speedUps = [await speedUp(), await speedUp(Array.from({ length: 16 }, (_, step) => 20 + 2 * step))];

    const answers: number[] = [];
    let busy = true;
    const work = Promise.all([sweep(2), call('run_backtest', { ...WISH, wait_seconds: 600 })]).finally(
      () => (busy = false),
    );
    while (busy) {
      answers.push(await timeMs(() => call('list_cards', {})));
      await sleep(20);
    }
    await work;

    return [
      {
        name: 'Load 3.7M bars into a backtest’s process, median',
        value: percentile(loads, 50),
        unit: 'ms',
        atMost: 1000,
      },
      ...speedUps,
      {
        name: 'The UI’s calls during a load and a sweep, p99',
        value: percentile(answers, 99),
        unit: 'ms',
        atMost: 100,
        detail: `slowest ${Math.round(Math.max(...answers))} ms`,
      },
    ];
  } finally {
    await app.stop();
    folder.remove();
  }
}
