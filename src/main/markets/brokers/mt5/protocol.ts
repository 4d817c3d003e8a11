/** What the sidecar answers, in MetaTrader's own names. Every time here is the broker's wall clock. */

export interface TerminalInfo {
  connected: boolean;
  trade_allowed: boolean;
  tradeapi_disabled: boolean;
  build: number;
  maxbars: number;
  path: string;
  data_path: string;
}

export interface AccountInfo {
  login: number;
  /** The account holder's. */
  name: string;
  server: string;
  company: string;
  currency: string;
  trade_mode: number;
  margin_mode: number;
  trade_allowed: boolean;
  trade_expert: boolean;
  balance: number;
  credit: number;
  /** The balance, the credit and the floating results. */
  equity: number;
  margin: number;
  margin_free: number;
}

export interface Status {
  terminal: TerminalInfo;
  account: AccountInfo | null;
}

export interface SymbolInfo {
  name: string;
  description: string;
  digits: number;
  point: number;
  bid: number;
  ask: number;
  trade_mode: number;
  trade_exemode: number;
  trade_stops_level: number;
  trade_freeze_level: number;
  trade_tick_size: number;
  trade_tick_value_loss: number;
  trade_contract_size: number;
  volume_min: number;
  volume_max: number;
  volume_step: number;
  filling_mode: number;
  expiration_mode: number;
  order_mode: number;
  swap_mode: number;
  swap_long: number;
  swap_short: number;
  swap_rollover3days: number;
  currency_base: string;
  currency_profit: string;
  currency_margin: string;
}

interface Tick {
  bid: number;
  ask: number;
  time_msc: number;
}

interface Ticketed {
  ticket: number;
  type: number;
  symbol: string;
  magic: number;
  comment: string;
}

interface Held extends Ticketed {
  price_open: number;
  sl: number;
  tp: number;
}

export interface PositionInfo extends Held {
  identifier: number;
  time_msc: number;
  volume: number;
  price_current: number;
  profit: number;
  swap: number;
}

export interface OrderInfo extends Held {
  time_setup_msc: number;
  time_expiration: number;
  type_time: number;
  volume_current: number;
  price_stoplimit: number;
}

export interface DealInfo extends Ticketed {
  order: number;
  position_id: number;
  time_msc: number;
  entry: number;
  reason: number;
  volume: number;
  price: number;
  profit: number;
  commission: number;
  fee: number;
  swap: number;
}

export interface TradeRequest {
  action: number;
  symbol?: string;
  magic?: number;
  comment?: string;
  order?: number;
  position?: number;
  type?: number;
  volume?: number;
  price?: number;
  stoplimit?: number;
  sl?: number;
  tp?: number;
  deviation?: number;
  type_filling?: number;
  type_time?: number;
  expiration?: number;
}

export interface TradeResult {
  retcode: number;
  order: number;
  volume: number;
  price: number;
  comment: string;
}

type BarRow = [time: number, open: number, high: number, low: number, close: number, volume: number, spread: number];

type Nothing = Record<string, never>;

/** Each method's parameters and result. Bounds of time are whole seconds. */
export interface Methods {
  attach: [{ path: string; timeout_ms: number; portable: boolean }, null];
  status: [Nothing, Status];
  latest_tick: [Nothing, number];
  symbols: [Nothing, Pick<SymbolInfo, 'name' | 'description' | 'digits'>[]];
  symbol: [{ name: string }, SymbolInfo];
  tick: [{ name: string }, Tick];
  profit: [{ name: string; volume: number; entry: number; close: number }, number];
  margin: [{ name: string; volume: number; price: number }, number];
  holdings: [Nothing, { account: AccountInfo; positions: PositionInfo[]; orders: OrderInfo[] }];
  deals: [{ start: number; end: number }, DealInfo[]];
  position_deals: [{ position: number }, DealInfo[]];
  bars: [{ name: string; timeframe: number; end: number; count: number }, BarRow[]];
  ticks: [{ name: string; start: number; end: number }, [time_msc: number, bid: number, ask: number][]];
  send: [{ request: TradeRequest }, TradeResult];
}

export type Call = <Name extends keyof Methods>(method: Name, params: Methods[Name][0]) => Promise<Methods[Name][1]>;

/** Runs `work` ahead of the calls that wait, and lets none of them come between its own. */
export type InOneTurn = <T>(work: (call: Call) => Promise<T>) => Promise<T>;

/** Marks our orders in the terminal. */
export const MAGIC = 7_428_663;
/** Marks the closes of the guard that runs inside the terminal. */
export const GUARD_MAGIC = 7_428_664;

const SERVER_KINDS = ['demo', 'contest', 'real'] as const;

export const serverKindOf = ({ trade_mode }: AccountInfo) => SERVER_KINDS[trade_mode] ?? 'real';

export const isPortable = ({ path, data_path }: TerminalInfo): boolean =>
  path.toLowerCase() === data_path.toLowerCase();

export const isHedging = ({ margin_mode }: AccountInfo): boolean => margin_mode === 2;
