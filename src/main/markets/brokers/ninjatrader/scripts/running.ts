import { setTimeout as sleep } from 'node:timers/promises';
import { AppError, messageOf } from '#shared/errors';
import { SECOND_MS } from '#shared/units';
import type { SendResult } from '../../broker';
import type { PlatformStrategy } from '../../platform-strategy';
import { InDoubt } from '../connection';
import { PENDING_TYPES } from '../holdings';
import type { Link } from '../link';
import type { Placed, ScriptMethods, WireStrategy } from './methods';

type Caller = Pick<Link, 'call'>;
type Listing = ScriptMethods['scripts.running']['result'];

const PAUSE_MS = 200;
/** The account's other exits wait for a stop, so it is looked for only briefly. The ledger looks on. */
const LOOKS = { stop: 10, start: 150 };
const CONTROL_CENTER = { timeoutMs: 10 * SECOND_MS };
const MAX_INPUTS = 60;
/** A strategy that is only configured has no bars yet, and may be waiting for the trader to enable it. */
const STATES: Record<string, PlatformStrategy['state']> = {
  DataLoaded: 'starting',
  Historical: 'starting',
  Transition: 'starting',
  Realtime: 'running',
};

/** The add-on turned the call down before it changed anything. */
const isRefusal = (error: unknown) => error instanceof AppError && !(error instanceof InDoubt);

function strategyOf(wire: WireStrategy, state: PlatformStrategy['state'], listing: Listing): PlatformStrategy {
  const positions = wire.positions.map(({ isLong, ofAccount, ...position }) => ({
    ...position,
    side: isLong ? ('buy' as const) : ('sell' as const),
    atBroker: Math.min(position.volume, ofAccount),
  }));
  const orders = wire.orders.map(({ symbol, action, volume, price, ...order }): PlatformStrategy['orders'][number] => {
    const side = action.startsWith('Buy') ? 'buy' : 'sell';
    const type = PENDING_TYPES[order.type] ?? 'market';
    // SellShort always opens. An unmanaged strategy may use any of the others to close.
    const closes = action !== 'SellShort' && positions.find((held) => held.symbol === symbol && held.side !== side);
    // The exit of a position that only the strategy believes in would open the other side.
    const role = closes && closes.atBroker > 0 ? (type.startsWith('stop') ? 'stop' : 'target') : 'entry';
    const cancelledOnStop = closes ? listing.cancelsExits : listing.cancelsEntries;
    return { symbol, side, type, volume, price: price || null, role, cancelledOnStop };
  });
  const { id, name, symbols, bars, trades, netProfit } = wire;
  const inputs = Object.entries(wire.inputs)
    .slice(0, MAX_INPUTS)
    .map(([input, value]) => [input, value.slice(0, 100)]);
  return {
    id,
    name: name.slice(0, 80),
    state,
    symbols,
    bars,
    inputs: Object.fromEntries(inputs),
    positions,
    orders,
    trades,
    netProfit,
  };
}

export async function strategiesOn(link: Caller, account: string): Promise<PlatformStrategy[]> {
  const listing = await link.call('scripts.running', {});
  return listing.strategies.flatMap((wire) => {
    const state = STATES[wire.state];
    return state && wire.account === account ? strategyOf(wire, state, listing) : [];
  });
}

export async function stopStrategy(link: Caller, account: string, id: string): Promise<SendResult> {
  try {
    await link.call('scripts.stop', { account, id }, CONTROL_CENTER);
  } catch (error) {
    return { outcome: isRefusal(error) ? 'refused' : 'unknown', message: messageOf(error) };
  }
  for (let look = 0; look < LOOKS.stop; look++) {
    if (!(await strategiesOn(link, account)).some((strategy) => strategy.id === id)) break;
    await sleep(PAUSE_MS);
  }
  return { outcome: 'done', ticket: id, price: null, volume: null };
}

/** Gives the strategy's id once NinjaTrader lists it as running on that account. */
export async function startStrategy(link: Caller, account: string, placed: Placed): Promise<string> {
  const listed = async () => (await link.call('scripts.running', {})).strategies;
  const isTwin = (other: WireStrategy) =>
    other.account === account && placed.type.endsWith(`.${other.name}`) && other.symbols[0] === placed.symbol;
  if ((await listed()).some(isTwin))
    throw new AppError(
      'conflict',
      `It is on ${placed.symbol} in that account already. See NinjaTrader’s Strategies tab.`,
    );

  const inDoubt = (cause: string) =>
    new AppError(
      'unavailable',
      `${cause} It may start yet, so read NinjaTrader’s Strategies and Log tabs before you try again.`,
    );
  const unlessRefused = (error: unknown) => Promise.reject(isRefusal(error) ? error : inDoubt(messageOf(error)));
  const { id } = await link.call('scripts.start', { ...placed, account }, CONTROL_CENTER).catch(unlessRefused);
  for (let look = 0; id !== null && look < LOOKS.start; look++) {
    const started = (await listed().catch((error: unknown) => Promise.reject(inDoubt(messageOf(error))))).find(
      (one) => one.id === id && STATES[one.state],
    );
    if (started?.account === account) return id;
    if (started) {
      const isOff = await stopStrategy(link, started.account, id)
        .then(async () => !(await listed()).some((one) => one.id === id && STATES[one.state]))
        .catch(() => false);
      const fate = isOff ? 'so it was switched off' : 'and may still be running';
      throw new AppError(
        'conflict',
        `The strategy moved itself to the account ${started.account}, ${fate}. Check that account in NinjaTrader.`,
      );
    }
    await sleep(PAUSE_MS);
  }
  throw inDoubt('NinjaTrader does not list the strategy as running.');
}
