import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { TradeRequest } from '../../src/main/markets/brokers/mt5/protocol';
import {
  BAR_SECONDS,
  barAt,
  cents,
  type Listed,
  listSymbols,
  marginOf,
  newYorkClose,
  profitOf,
  symbolInfo,
} from './market';
import { LastError, openPipe } from './pipe';
import { tradeServer } from './trade-server';

let interpreter: string | undefined;

/** The absolute path of the Python on the PATH. */
export function pythonPath(): string {
  const program = process.platform === 'win32' ? 'python' : 'python3';
  interpreter ??= execFileSync(program, ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).trim();
  return interpreter;
}

/** A sidecar command under which `import MetaTrader5` finds the stand-in. */
export const standInCommand = () => [pythonPath(), '-BS', fileURLToPath(new URL('with_stand_in.py', import.meta.url))];

/** The real sidecar, under that command. */
export const sidecarCommand = () => [
  ...standInCommand(),
  fileURLToPath(new URL('../../resources/mt5/sidecar.py', import.meta.url)),
];

export interface TerminalOptions {
  /** Its terminal64.exe is written here. */
  folder: string;
  now?: () => number;
  login?: number;
  hedging?: boolean;
  balance?: number;
  suffix?: string;
  /** Gives the server's wall clock at a UTC time. */
  serverClock?: (utc: number) => number;
}

/** Replaces one call. It is given the real one, to call or not. */
type Fault = (proceed: () => unknown) => unknown;

export type StandIn = Awaited<ReturnType<typeof startTerminal>>;

/** The terminal behind the stand-in `MetaTrader5` module. Change its fields, or queue faults, to make it misbehave. */
export async function startTerminal(options: TerminalOptions) {
  const { folder, now = Date.now, login = 5012345, hedging = true, balance = 100_000, suffix = '' } = options;
  const wallNow = () => (options.serverClock ?? newYorkClose)(now());
  const symbols = listSymbols(suffix);
  const anchors = new Map(symbols.map(({ name, bid }) => [name, bid]));
  const server = tradeServer(symbols, hedging, balance, wallNow);
  const ticks: { name: string; time_msc: number; bid: number; ask: number }[] = [];
  const faults = new Map<string, Fault[]>();
  const calls: [name: string, ...args: unknown[]][] = [];
  const info = {
    connected: true,
    trade_allowed: true,
    tradeapi_disabled: false,
    build: 6230,
    maxbars: 100_000,
    path: folder,
    /** The same as `path` in a terminal that was started with /portable. */
    data_path: folder,
  };
  const account = {
    login,
    name: 'Account Holder',
    server: 'StandIn-Demo',
    company: 'Stand-in Markets Ltd',
    currency: 'USD',
    trade_mode: 0,
    margin_mode: hedging ? 2 : 0,
    trade_allowed: true,
    trade_expert: true,
  };
  const state = {
    /** While false, the package cannot attach. */
    running: true,
    /** While true, the terminal is closed, and attaching starts it. */
    startable: false,
    /** The wall time of the last tick, while the market is closed. */
    closedAt: null as number | null,
    /** How many bars of each series have been downloaded. */
    barsLoaded: 20_000,
    /** While set, history shows only this many deals. */
    dealsShown: undefined as number | undefined,
    /** The calls that return None, though the terminal is connected. */
    failing: new Set<string>(),
  };
  let tickCount = 0;

  function symbol(name: string): Listed {
    const found = symbols.find((listed) => listed.name === name);
    if (!found) throw new LastError(-4, 'Terminal: Not found');
    return found;
  }

  function watched(name: string): Listed {
    if (!symbol(name).select) throw new LastError(-1, 'Terminal: Call failed');
    return symbol(name);
  }

  function send(request: TradeRequest) {
    const blocked = [
      [!info.trade_allowed || info.tradeapi_disabled, 10027],
      [!info.connected, 10031],
      [!account.trade_allowed, 10017],
      [!account.trade_expert, 10026],
      [state.closedAt !== null, 10018],
    ].find(([applies]) => applies);
    return reply(blocked ? { retcode: Number(blocked[1]) } : server.execute(request, 3), request);
  }

  const reply = (answer: object, request: object = {}) => ({
    order: 0,
    deal: 0,
    volume: 0,
    price: 0,
    comment: '',
    ...answer,
    request,
  });
  const shownDeals = () => server.book.deals.slice(0, state.dealsShown);

  const api = {
    initialize(_path: string, _timeout: number, _credentials: object, portable: boolean) {
      if (state.startable) {
        Object.assign(state, { running: true, startable: false });
        // Started the other way, it opens another data folder, with whichever login was last used there.
        if (portable !== (info.path === info.data_path)) {
          info.data_path = portable ? info.path : join(folder, 'AppData');
          account.login = 1;
        }
      }
      if (!state.running) throw new LastError(-10005, 'IPC timeout');
      return true;
    },
    terminal_info: () => info,
    account_info: () => ({ ...account, ...server.money() }),
    symbols_get: () => symbols.map(symbolInfo),
    symbol_info: (name: string) => symbolInfo(symbol(name)),
    symbol_select: (name: string, select: boolean) => Boolean(Object.assign(symbol(name), { select })),
    symbol_info_tick(name: string) {
      const { bid, ask } = watched(name);
      // Ticks keep arriving while a test's clock stands still.
      return { bid, ask, last: 0, time_msc: state.closedAt ?? wallNow() + (tickCount++ % 997) };
    },
    positions_get: server.positions,
    orders_get: () => server.book.orders,
    history_deals_get: (from: number, to: number) =>
      shownDeals().filter(({ time_msc }) => time_msc >= from * 1000 && time_msc <= to * 1000),
    history_deals_of: (position: number) => shownDeals().filter(({ position_id }) => position_id === position),
    copy_rates_from(name: string, timeframe: number, date: number, count: number) {
      if (count >= info.maxbars) throw new LastError(-2, 'Terminal: Invalid params');
      const seconds = BAR_SECONDS[timeframe] as number;
      const newest = Math.floor(wallNow() / 1000 / seconds);
      const last = Math.min(newest, Math.floor(date / seconds));
      const length = Math.min(count, last - newest + Math.min(state.barsLoaded, info.maxbars), last);
      if (length <= 0) throw new LastError(-1, 'Terminal: Call failed');
      const [listed, price] = [watched(name), anchors.get(name) as number];
      return Array.from({ length }, (_, index) => barAt((last - length + 1 + index) * seconds, seconds, listed, price));
    },
    copy_ticks_range: (name: string, from: number, to: number) =>
      ticks.filter((tick) => tick.name === name && tick.time_msc >= from * 1000 && tick.time_msc <= to * 1000),
    order_calc_profit: (type: number, name: string, volume: number, open: number, close: number) =>
      cents(profitOf(watched(name), type, volume, open, close) * symbol(name).profitError),
    order_calc_margin: (_type: number, name: string, volume: number, price: number) =>
      marginOf(watched(name), volume, price),
    order_send: send,
  };
  type Name = keyof typeof api;

  const pipe = await openPipe(folder, (name: Name, args) => {
    calls.push([name, ...args]);
    const proceed = () => (api[name] as (...args: unknown[]) => unknown)(...args);
    if (state.failing.has(name)) throw new LastError(-1, 'Terminal: Call failed');
    const fault = faults.get(name)?.shift();
    return fault ? fault(proceed) : proceed();
  });

  const next = (name: Name, fault: Fault) => void faults.set(name, [...(faults.get(name) ?? []), fault]);
  function quit(): void {
    state.running = false;
    pipe.hangUp();
  }

  return {
    path: pipe.path,
    now,
    /** The terminal's own answers, with no fault, for a program that runs inside it. */
    api,
    info,
    account,
    state,
    calls,
    symbol,
    next,
    quit,
    wallNow,
    book: server.book,
    addDeal: server.addDeal,
    rollOver: server.rollOver,
    closeAndReopen: server.closeAndReopen,
    fillPart: server.fillPart,
    attachedProcesses: pipe.attached,
    /** Every request that reached the terminal. */
    sent: () => calls.flatMap(([name, request]) => (name === 'order_send' ? [request as TradeRequest] : [])),

    /** Moves the bid and keeps the spread. Orders, stops and targets that it reaches are carried out. */
    setPrice(name: string, bid: number): void {
      const listed = symbol(name);
      Object.assign(listed, { bid, ask: Number((bid + listed.ask - listed.bid).toFixed(listed.digits)) });
      ticks.push({ name, time_msc: wallNow(), bid, ask: listed.ask });
      server.follow(listed);
    },

    /** A market order from the terminal's own window. It gives the order's ticket. */
    byHand: (request: Partial<TradeRequest>) => server.execute({ action: 1, type_filling: 1, ...request }, 0).order,

    /** The next order is answered with `retcode`, and carried out only if `executed`. */
    answerNextOrder: (retcode: number, { executed = false } = {}) =>
      next('order_send', (proceed) => reply({ ...(executed ? (proceed() as object) : {}), retcode })),

    failNext: (name: Name, code: number, text: string, { executed = false } = {}) =>
      next(name, (proceed) => {
        if (executed) proceed();
        throw new LastError(code, text);
      }),

    /** Blocks the next call, before it is carried out or after, until `release`. */
    holdNext(name: Name, { executed = false } = {}) {
      const [reached, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
      next(name, async (proceed) => {
        const early = executed ? proceed() : undefined;
        reached.resolve();
        await released.promise;
        return executed ? early : proceed();
      });
      return { reached: reached.promise, release: () => released.resolve() };
    },

    async close(): Promise<void> {
      quit();
      await pipe.close();
    },
  };
}
