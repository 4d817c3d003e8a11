import type { SendResult } from '../../../src/main/markets/brokers/broker';
import type { TradeRequest } from '../../../src/main/markets/brokers/mt5/protocol';
import { type Listed, listSymbols, newYorkClose, profitOf, symbolInfo } from '../../mt5/market';
import { LastError, openPipe } from '../../mt5/pipe';
import type { Account } from '../accounts';
import type { Dice } from '../dice';
import { historyOf, orderInfo, positionInfo, readRequest } from './records';
import type { Turns } from './turns';

const RETCODES = { requoted: [10004, 10020, 10021, 10024], refused: [10006, 10016, 10018], done: [10009] };
/** All the ways in which a terminal leaves an order in doubt. After the negative ones, the package gives no result. */
const IN_DOUBT = [10008, 10011, 10012, 10031, 10999, -1, -10002];
/** Some servers give every position a new ticket overnight, which is this much higher. */
const TICKETS_A_NIGHT = 1000;
const LOST: SendResult = { outcome: 'unknown', message: '' };

/** A terminal for the stand-in `MetaTrader5` module, with one of the simulation's faulty brokers as its trade server. */
export function openTerminal(folder: string, account: Account, dice: Dice, { waitFor }: Turns) {
  const { book, counter, name, netting, terms } = account;
  let nights = 0;

  const listed = (symbol: string): Listed => ({
    ...(listSymbols('')[0] as Listed),
    ...counter.quote(symbol),
    name: symbol,
    currency_base: symbol.slice(0, 3),
    trade_contract_size: terms.contractSize,
    trade_exemode: 1,
    trade_stops_level: 0,
    volume_max: 1000,
    swap_mode: 0,
  });

  function positions() {
    const { identifiers } = historyOf(book.lines.slice(0, counter.linesInState()));
    return counter.state().positions.map((held) => ({
      ...positionInfo(held, identifiers.get(held.ticket) as number),
      ticket: Number(held.ticket) + nights * TICKETS_A_NIGHT,
    }));
  }

  async function send(request: TradeRequest) {
    const position = request.position && request.position - nights * TICKETS_A_NIGHT;
    const { instruction, side, ...sendTerms } = readRequest(
      { ...request, position },
      (ticket) => book.find(ticket)?.symbol ?? '',
    );
    const isPending = request.action === 5;
    if (instruction.kind === 'close' && book.find(instruction.ticket)?.side === side) throw new Error('A close adds.');
    const result = await waitFor(counter.transmit(instruction, sendTerms).catch(() => LOST));
    const retcode = dice.pick(
      result.outcome === 'unknown' ? IN_DOUBT.slice(isPending ? 1 : 0) : RETCODES[result.outcome],
    );
    if (retcode < 0) throw new LastError(retcode, 'Terminal: Call failed');
    const nothing = { retcode, order: 0, deal: 0, volume: 0, price: 0, comment: '', request };
    if (result.outcome !== 'done') return nothing;
    const { ticket, volume, price } = result;
    const isPartial = volume !== null && volume < (request.volume ?? 0);
    return {
      ...nothing,
      order: Number(ticket),
      volume: volume ?? 0,
      price: price ?? 0,
      ...(isPartial && { retcode: 10010 }),
    };
  }

  const api = {
    initialize: () => true,
    terminal_info: () => ({ connected: !account.isOffline(), path: folder, data_path: folder }),
    account_info() {
      const { balance, credit = 0, equity, margin, freeMargin } = counter.state();
      return {
        login: 1,
        server: name,
        margin_mode: netting ? 0 : 2,
        balance: balance / 100,
        credit: credit / 100,
        equity: (equity + credit) / 100,
        margin: margin / 100,
        margin_free: freeMargin / 100,
      };
    },
    symbols_get: () => account.symbols.map((symbol) => symbolInfo(listed(symbol))),
    symbol_info: (symbol: string) => symbolInfo(listed(symbol)),
    symbol_info_tick(symbol: string) {
      const { bid, ask, time } = counter.quote(symbol);
      return { bid, ask, time_msc: newYorkClose(time) };
    },
    order_calc_profit: (type: number, symbol: string, volume: number, open: number, close: number) =>
      profitOf(listed(symbol), type, volume, open, close),
    order_calc_margin: (_type: number, _symbol: string, volume: number, price: number) =>
      volume * terms.contractSize * price * (counter.contracts[0]?.marginRate ?? 0),
    async orders_get() {
      await waitFor(counter.slowly(() => {}));
      if (dice.isStormy() && dice.chance(0.01)) nights++;
      return counter.state().orders.map(orderInfo);
    },
    positions_get: positions,
    history_deals_get: () => historyOf(counter.lines()).deals,
    history_deals_of: (position: number) =>
      historyOf(counter.lines()).deals.filter(({ position_id }) => position_id === position),
    order_send: send,
  };

  return openPipe(folder, (call: keyof typeof api, args) => (api[call] as (...args: unknown[]) => unknown)(...args));
}
