import type { Contract } from '#engine/market';
import { roundToStep } from '#engine/steps';
import { AppError } from '#shared/errors';
import { toFigures } from '#shared/format';
import { minorPerMajor } from '#shared/money';
import type { Side } from '#shared/trading';
import { ifNotReady } from './failures';
import type { Call, SymbolInfo } from './protocol';
import { type ExchangeRate, readSwaps } from './swaps';

/** By `trade_mode`: disabled, long only, short only, close only, full. */
const ENTRY_SIDES: Side[][] = [[], ['buy'], ['sell'], [], ['buy', 'sell']];
/** The share of the price over which a loss is worked out. Wide, so that rounding to cents is lost in it. */
const TRIAL_MOVE = 0.01;
const TOLERANCE = 0.05;
const STOP_LIMIT_BIT = 8;
const ON_EXCHANGE = 3;

const agree = (a: number, b: number) => Math.abs(a - b) <= TOLERANCE * Math.max(a, b);

const tickSizeOf = (info: SymbolInfo) => info.trade_tick_size || info.point;

/**
 * Account currency per unit of price and of contract. Brokers publish wrong tick values, so that figure is held
 * against the terminal's own profit calculation. Where they differ, the dearest reading gives the smallest volume.
 */
function rateOf(info: SymbolInfo, calculated: number, currency: string): { rate: number; doubt: string | null } {
  const published = info.trade_tick_value_loss / tickSizeOf(info) / info.trade_contract_size;
  const nominal = info.currency_profit === currency ? 1 : 0;
  if (calculated > 0 && agree(calculated, published)) {
    return { rate: Math.abs(calculated - nominal) < 0.001 ? nominal : calculated, doubt: null };
  }
  const rate = Math.max(calculated, published, nominal);
  if (!(rate > 0))
    throw new AppError('unavailable', `The broker does not yet say what a move in ${info.name} is worth.`);
  const perTick = (value: number) => toFigures(value * tickSizeOf(info) * info.trade_contract_size, 4);
  const doubt =
    `The broker lists ${perTick(published)} ${currency} a tick for one lot of ${info.name}, and its terminal works ` +
    `out ${perTick(calculated)}. Orders are sized on ${perTick(rate)}, which gives the smaller volume.`;
  return { rate, doubt: calculated > 0 ? doubt : null };
}

/** Off an exchange, a triggered stop-limit becomes an ordinary limit order, which must wait behind the market. */
function stopLimitsOf({ order_mode, trade_exemode }: SymbolInfo): Contract['stopLimits'] {
  if (!(order_mode & STOP_LIMIT_BIT)) return 'none';
  return trade_exemode === ON_EXCHANGE ? undefined : 'pullback';
}

export async function readContract(
  call: Call,
  name: string,
  currency: string,
  roundTurnCommission: number,
  exchange: ExchangeRate,
) {
  const info = await call('symbol', { name });
  const { ask: price, trade_contract_size: contractSize } = info;
  const tickSize = tickSizeOf(info);
  const volume = Math.min(Math.max(1, info.volume_min), info.volume_max);
  const move = Math.max(tickSize, roundToStep(price * TRIAL_MOVE, tickSize));
  const loss = -(await call('profit', { name, volume, entry: price, close: price - move }).catch(ifNotReady(0)));
  const margin = await call('margin', { name, volume, price }).catch(ifNotReady(0));
  const { rate, doubt } = rateOf(info, loss / (move * contractSize * volume), currency);
  const isInverse = info.currency_base === currency && info.currency_profit !== currency && agree(rate * price, 1);
  const terms = { currency, rate: isInverse ? 'inverse' : rate } as const;

  const contract: Contract = {
    name,
    description: info.description,
    digits: info.digits,
    tickSize,
    contractSize,
    baseCurrency: info.currency_base,
    profitCurrency: info.currency_profit,
    volumeMin: info.volume_min,
    volumeMax: info.volume_max,
    volumeStep: info.volume_step,
    minStopDistance: roundToStep(info.trade_stops_level * info.point, info.point),
    entrySides: ENTRY_SIDES[info.trade_mode] ?? [],
    stopLimits: stopLimitsOf(info),
    commissionPerLot: roundTurnCommission / 2,
    ...(await readSwaps(info, terms, exchange)),
    tripleSwapDay: info.swap_rollover3days,
    marginRate: roundToStep(margin / (volume * contractSize * (isInverse ? 1 : price * rate)), 1e-6),
    minorPerMajor: minorPerMajor(currency),
    ...terms,
  };
  return { contract, doubt };
}
