import { DateTime } from 'luxon';

const FOREX = {
  custom: false,
  digits: 5,
  trade_contract_size: 100_000,
  trade_mode: 4,
  trade_exemode: 2,
  trade_stops_level: 10,
  trade_freeze_level: 0,
  volume_min: 0.01,
  volume_max: 100,
  volume_step: 0.01,
  /** IOC only, so that neither a default of FOK nor the mask taken as a policy gets through. */
  filling_mode: 2,
  expiration_mode: 15,
  order_mode: 127,
  swap_mode: 1,
  swap_long: -7,
  swap_short: 2,
  swap_rollover3days: 3,
  currency_profit: 'USD',
  /** Not MetaTrader's: what the published tick value is multiplied by. */
  tickValueError: 1,
  /** Nor this: what `order_calc_profit` is multiplied by. */
  profitError: 1,
  select: true,
};

export type Listed = typeof FOREX & {
  name: string;
  description: string;
  currency_base: string;
  /** The base currency, unless it is given. */
  currency_margin?: string;
  bid: number;
  ask: number;
};

/** A dollar account's symbols. Gold is not in Market Watch, and Bitcoin has an odd name whatever the suffix. */
export const listSymbols = (suffix: string): Listed[] => [
  { ...FOREX, name: `EURUSD${suffix}`, description: 'Euro vs US Dollar', currency_base: 'EUR', bid: 1.1, ask: 1.1001 },
  {
    ...FOREX,
    name: `USDJPY${suffix}`,
    description: 'US Dollar vs Yen',
    digits: 3,
    bid: 150,
    ask: 150.012,
    currency_base: 'USD',
    currency_profit: 'JPY',
  },
  {
    ...FOREX,
    name: `XAUUSD${suffix}`,
    description: 'Gold',
    digits: 2,
    bid: 2600,
    ask: 2600.2,
    currency_base: 'XAU',
    trade_contract_size: 100,
    select: false,
  },
  {
    ...FOREX,
    name: 'BTCUSD!',
    description: 'Bitcoin',
    digits: 2,
    bid: 90_000,
    ask: 90_020,
    currency_base: 'BTC',
    trade_contract_size: 1,
    select: false,
  },
];

export const pointOf = ({ digits }: Listed) => Number((10 ** -digits).toFixed(digits));

export const cents = (amount: number) => Math.round(amount * 100) / 100;

/** In dollars, for a position of `type` 0 (buy) or 1 (sell). */
export function profitOf(symbol: Listed, type: number, volume: number, open: number, close: number): number {
  const profit = (close - open) * (type === 0 ? 1 : -1) * volume * symbol.trade_contract_size;
  return symbol.currency_profit === 'USD' ? profit : profit / close;
}

export const marginOf = (symbol: Listed, volume: number, price: number) =>
  cents((volume * symbol.trade_contract_size * (symbol.currency_base === 'USD' ? 1 : price)) / 100);

export function symbolInfo(symbol: Listed) {
  const { tickValueError, profitError: _notPublished, ...info } = symbol;
  const point = pointOf(symbol);
  const tickValue = profitOf(symbol, 0, 1, symbol.bid - point, symbol.bid) * tickValueError;
  return {
    currency_margin: symbol.currency_base,
    ...info,
    visible: symbol.select,
    point,
    trade_tick_size: point,
    trade_tick_value_loss: tickValue,
  };
}

/** The server's wall clock, written as if it were UTC. It is seven hours ahead of New York's. */
export const newYorkClose = (utc: number): number =>
  utc + (DateTime.fromMillis(utc, { zone: 'America/New_York' }).offset + 7 * 60) * 60_000;

export const BAR_SECONDS: Record<number, number> = {
  1: 60,
  5: 300,
  15: 900,
  30: 1800,
  16385: 3600,
  16388: 14_400,
  16408: 86_400,
  32769: 604_800,
  49153: 2_592_000,
};

/** A wave around `price` that depends on the bar's time alone. */
export function barAt(time: number, seconds: number, { digits }: Listed, price: number) {
  const at = (when: number, lift = 0) =>
    Number((price * (1 + 0.0005 * Math.sin(when / 50_000) + lift)).toFixed(digits));
  const [open, close] = [at(time), at(time + seconds)];
  const [high, low] = [
    at(time + (open > close ? 0 : seconds), 0.0001),
    at(time + (open > close ? seconds : 0), -0.0001),
  ];
  return { time, open, high, low, close, tick_volume: 100, spread: 10, real_volume: 0 };
}
