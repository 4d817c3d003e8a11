import { availableParallelism } from 'node:os';
import type { Coverage } from '../../shared/catalogue/backtests';
import type { Program } from '../strategies/compiler/program';
import type { Children } from '../strategies/sandbox/children';
import type { SandboxApi } from '../strategies/sandbox/sandbox.child';
import { type Sandbox, sendBars } from '../strategies/sandbox/send-bars';
import type { LoadedBars } from './load-bars';
import type { Setup } from './setup';

/** Each process holds its own copy of the bars, at 56 bytes each before indicators. */
const MAX_BARS_IN_A_POOL = 16_000_000;
const USUAL_MAX_PROCESSES = 8;

export const poolSize = (bars: LoadedBars, runs: number, wanted?: number): number =>
  Math.max(
    1,
    Math.min(
      wanted ?? Math.min(availableParallelism(), USUAL_MAX_PROCESSES),
      runs,
      Math.floor(MAX_BARS_IN_A_POOL / bars.count),
    ),
  );

export interface Pool {
  sandboxes: [Sandbox, ...Sandbox[]];
  coverage: Coverage;
}

interface Order {
  children: Children;
  size: number;
  program: Program;
  setup: Setup;
  bars: LoadedBars;
  signal: AbortSignal;
}

/** Lends `work` processes that hold a strategy and its bars, and ends them when it settles or is cancelled. */
export async function withPool<T>(
  { children, size, program, setup, bars, signal }: Order,
  work: (pool: Pool) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const { source, timeframe, from, terms } = setup;
  const start = () => children.start<SandboxApi>('sandbox', { yields: true });
  const sandboxes: Pool['sandboxes'] = [start(), ...Array.from({ length: size - 1 }, start)];
  const stop = () => {
    for (const sandbox of sandboxes) sandbox.stop();
  };

  async function prepare(sandbox: Sandbox) {
    for (const [frame, parts] of bars.series) await sendBars(sandbox, frame, parts);
    const layout = { program, timezone: source.zone.name, timeframe, others: bars.others };
    return sandbox.call('prepareTest', { ...layout, fine: bars.fine, terms, from });
  }

  signal.addEventListener('abort', stop);
  try {
    const [first, ...rest] = sandboxes;
    const [coverage] = await Promise.all([prepare(first), ...rest.map(prepare)]);
    bars.series.clear();
    return await work({ sandboxes, coverage: { source: source.kind, ...coverage } });
  } finally {
    signal.removeEventListener('abort', stop);
    stop();
  }
}
