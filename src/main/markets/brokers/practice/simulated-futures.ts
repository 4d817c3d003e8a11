import { expiryOf, frontMonth, monthAfter } from '#engine/futures/expiry';
import { futureSpec } from '#engine/futures/spec';
import { pointOf, type SymbolSpec } from '#engine/market';
import { FIRST_DAY } from '#engine/simulated-market';
import { contractName, contractNamed } from '#shared/futures/names';
import { MONTH_CODES, ROOTS, type Root, rootNamed } from '#shared/futures/roots';
import { DAY_MS, type EpochMs, HOUR_MS } from '#shared/units';
import type { PriceSource } from './price-source';
import { createSimulatedPrices } from './simulated-prices';

/** By full-size root: the usual price, and the deviation of a day's return. */
export const LEVELS: Record<string, [anchor: number, dailyVolatility: number]> = {
  ES: [5800, 0.009],
  NQ: [20_500, 0.012],
  YM: [43_000, 0.008],
  RTY: [2250, 0.013],
  CL: [70, 0.02],
  NG: [3.2, 0.03],
  GC: [2900, 0.009],
  SI: [32, 0.016],
  '6E': [1.1, 0.0045],
  '6B': [1.3, 0.005],
  '6J': [0.0068, 0.0055],
  ZN: [110, 0.0035],
  ZB: [116, 0.006],
};

/** No contract trades for longer than this after its roll. */
const LONGEST_TAIL_MS = 40 * DAY_MS;

/** A micro and its full size have one price, and so have all months. The spread is one tick. */
function modelOf(spec: SymbolSpec) {
  const name = rootNamed(spec.future?.root ?? '')?.fullSize ?? '';
  const [anchor, dailyVolatility] = LEVELS[name] ?? [];
  if (!anchor || !dailyVolatility) throw new Error(`${spec.name} is not simulated`);
  const tickPoints = Math.round(spec.tickSize / pointOf(spec));
  return { name, digits: spec.digits, anchor, dailyVolatility, tickPoints, spreadPoints: tickPoints };
}

function specNamed(name: string): SymbolSpec | undefined {
  const named = contractNamed(name);
  const root = named && rootNamed(named.root);
  if (!named || !root?.months.includes(MONTH_CODES.charAt(named.month.month - 1))) return undefined;
  const spec = futureSpec(name, root, named.month);
  return expiryOf(root, named.month).expiresAt > FIRST_DAY * DAY_MS ? spec : undefined;
}

/** The front month and the next, and before them the one that has rolled but still trades. */
function listedOf(root: Root, now: EpochMs): SymbolSpec[] {
  const last = contractName(root.root, frontMonth(root, now, 1));
  const listed: SymbolSpec[] = [];
  for (
    let month = frontMonth(root, now - LONGEST_TAIL_MS);
    listed.at(-1)?.name !== last;
    month = monthAfter(root, month)
  )
    if (expiryOf(root, month).expiresAt > now) listed.push(futureSpec(contractName(root.root, month), root, month));
  return listed;
}

/** The simulated market of the practice futures account. A contract's prices end when it expires. */
export function createSimulatedFutures(now: () => EpochMs): PriceSource {
  let listing = { hour: Number.NaN, specs: [] as SymbolSpec[] };
  function specs(): SymbolSpec[] {
    const hour = Math.floor(now() / HOUR_MS);
    if (hour !== listing.hour) listing = { hour, specs: ROOTS.flatMap((root) => listedOf(root, now())) };
    return listing.specs;
  }
  const prices = createSimulatedPrices({ specs, modelOf });
  const ended = ({ future }: SymbolSpec, time: EpochMs) => Math.min(time, future?.expiresAt ?? time);

  return {
    ...prices,
    unlisted: specNamed,
    quote: (spec, time) => prices.quote(spec, ended(spec, time)),
    bars: (spec, timeframe, query, time) => prices.bars(spec, timeframe, query, ended(spec, time)),
    moves: (spec, after, until) => prices.moves(spec, after, ended(spec, until)),
  };
}
