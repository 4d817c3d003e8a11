import { availableParallelism } from 'node:os';
import type { Coverage } from '#shared/catalogue/backtests';
import { counted } from '#shared/format';
import { sum } from '#shared/money';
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

async function prepare(sandbox: Sandbox, { build, setup }: Order, loaded: LoadedBars[]) {
  const { source, basket, timeframe, from, terms } = setup;
  for (const [place, { series }] of loaded.entries())
    for (const [frame, parts] of series) await sendBars(sandbox, frame, parts, place);
  const symbols = [source, ...basket].map(({ zone }, place) => ({ timezone: zone.name, fine: loaded[place]?.fine }));
  const layout = { program: build.program, timeframe, others: loaded[0]?.others ?? [], symbols };
  return sandbox.call('prepareTest', { ...layout, terms, from, sharesLines: true });
}

/** The coverage is the first symbol's, so what the others lack is told in words. */
function notesOnBasket({ basket }: Setup, [first, ...others]: Omit<Coverage, 'source'>[]): string[] {
  return others.flatMap(({ gap_count, longest_gaps: [gap], finer }, place) => {
    const name = basket[place]?.contract.name;
    return [
      gap && `${name} has ${counted(gap_count, 'gap')} on weekdays. The longest is from ${gap.from} to ${gap.to}.`,
      first?.finer && !finer && `${name} has no finer bars to decide what happened inside a bar.`,
    ].flatMap((note) => note || []);
  });
}

/** Reads the bars while the processes start, and lets go of them once those have their copies. */
async function fill([first, ...rest]: Pool['sandboxes'], order: Order): Promise<Pool> {
  const { setup, build, signal } = order;
  const loaded: LoadedBars[] = [];
  while (loaded.length <= setup.basket.length)
    loaded.push(await loadBars(setup, build.manifest.timeframes, signal, loaded));
  const count = sum(loaded, (bars) => bars.count);
  for (const surplus of rest.splice(Math.max(0, Math.floor(MAX_BARS_IN_A_POOL / count) - 1))) surplus.stop();
  const [coverages] = await Promise.all([
    prepare(first, order, loaded),
    ...rest.map((other) => prepare(other, order, loaded)),
  ]);
  const coverage: Coverage = { source: setup.source.kind, ...(coverages[0] as Omit<Coverage, 'source'>) };
  const costsPaid = Math.min(...loaded.map((bars) => bars.costsPaid));
  if (setup.settings.costs && costsPaid < 100) coverage.costs_paid_percent = costsPaid;
  const notes = [...loaded.flatMap((bars) => bars.notes), ...notesOnBasket(setup, coverages)];
  return { sandboxes: [first, ...rest], coverage, notes };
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
