import { availableParallelism } from 'node:os';
import type { Coverage } from '#shared/catalogue/backtests';
import type { Build } from '../code/compiler/compiler';
import type { Children } from '../code/sandbox/children';
import type { SandboxApi } from '../code/sandbox/sandbox.child';
import { type Sandbox, sendBars } from '../code/sandbox/send-bars';
import { type LoadedBars, loadBars } from './load-bars';
import type { Setup } from './setup';

/** Each process holds its own copy of the bars, at 56 bytes each before indicators. */
const MAX_BARS_IN_A_POOL = 16_000_000;
const USUAL_MAX_PROCESSES = 8;

export const poolSize = (runs: number, wanted?: number): number =>
  Math.min(wanted ?? Math.min(availableParallelism(), USUAL_MAX_PROCESSES), runs);

export interface Pool {
  sandboxes: [Sandbox, ...Sandbox[]];
  coverage: Coverage;
  notes: string[];
}

interface Order {
  children: Children;
  size: number;
  build: Build;
  setup: Setup;
  signal: AbortSignal;
}

async function prepare(sandbox: Sandbox, { build, setup }: Order, { series, others, fine }: LoadedBars) {
  const { source, timeframe, from, terms } = setup;
  for (const [frame, parts] of series) await sendBars(sandbox, frame, parts);
  const layout = { program: build.program, timezone: source.zone.name, timeframe, others };
  return sandbox.call('prepareTest', { ...layout, fine, terms, from, sharesLines: true });
}

/** Reads the bars while the processes start, and lets go of them once those have their copies. */
async function fill([first, ...rest]: Pool['sandboxes'], order: Order): Promise<Pool> {
  const { setup, build, signal } = order;
  const bars = await loadBars(setup, build.manifest.timeframes, signal);
  for (const surplus of rest.splice(Math.max(0, Math.floor(MAX_BARS_IN_A_POOL / bars.count) - 1))) surplus.stop();
  const [coverage] = await Promise.all([
    prepare(first, order, bars),
    ...rest.map((other) => prepare(other, order, bars)),
  ]);
  return { sandboxes: [first, ...rest], coverage: { source: setup.source.kind, ...coverage }, notes: bars.notes };
}

/** Lends `work` processes that hold a strategy and its bars, and ends them when it settles or is cancelled. */
export async function withPool<T>(order: Order, work: (pool: Pool) => Promise<T>): Promise<T> {
  const { children, size, signal } = order;
  signal.throwIfAborted();
  const start = () => children.start<SandboxApi>('sandbox', { yields: true });
  const sandboxes: Pool['sandboxes'] = [start(), ...Array.from({ length: size - 1 }, start)];
  const stop = () => {
    for (const sandbox of sandboxes) sandbox.stop();
  };

  signal.addEventListener('abort', stop);
  try {
    return await work(await fill(sandboxes, order));
  } finally {
    signal.removeEventListener('abort', stop);
    stop();
  }
}
