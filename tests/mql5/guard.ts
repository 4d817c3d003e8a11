import type { DealInfo, OrderInfo, PositionInfo, TradeRequest } from '../../src/main/markets/brokers/mt5/protocol';
import type { StandIn } from '../mt5/terminal';
import { attach, type Functions } from './program';

type Answer = { retcode: number; volume: number };

/** Replaces one `OrderSend`. It is given the real one, to call or not. */
type Fault = (proceed: () => Answer) => Answer | Promise<Answer>;

const NUMBERS = ['action', 'magic', 'order', 'position', 'deviation', 'volume', 'price', 'type', 'type_filling'];

/** MQL5's names are the Python package's, with a prefix and in capitals. */
function read(record: object | undefined, property: string): unknown {
  const value = (record as Record<string, unknown> | undefined)?.[property.replace(/^[A-Z]+_/, '').toLowerCase()];
  if (value === undefined) throw new Error(`${property} was read with nothing selected`);
  return value;
}

/** The guard's own source on a chart. `folder` is where it was installed, if it is to be built from there. */
export async function attachGuard(terminal: StandIn, folder?: string) {
  const { api, book } = terminal;
  const sent: (TradeRequest & { at: number })[] = [];
  const faults: Fault[] = [];
  const state = {
    allowed: true,
    /** While set, the terminal lists these, whatever the broker holds. */
    staleList: null as PositionInfo[] | null,
    /** Market orders that are on their way. */
    inFlight: [] as (Partial<OrderInfo> & { position_id: number })[],
  };
  // A selection is a copy, which the terminal does not keep up to date.
  const selected: { position?: PositionInfo; order?: Partial<OrderInfo>; deals: DealInfo[] } = { deals: [] };
  const positions = () => state.staleList ?? api.positions_get();
  const orders = () => [...book.orders.map((order) => ({ ...order, position_id: 0 })), ...state.inFlight];
  const hasTicket = (wanted: string) => (held: { ticket?: number }) => held.ticket === Number(wanted);
  const selectPosition = (position?: PositionInfo) => Object.assign(selected, { position }).position?.ticket ?? 0;
  const selectOrder = (order?: Partial<OrderInfo>) => Object.assign(selected, { order }).order?.ticket ?? 0;
  const ofSymbol = (name: string, property: string) => read(api.symbol_info(name), property);
  const ofPosition = (property: string) => read(selected.position, property);
  const ofOrder = (property: string) => read(selected.order, property);

  function ofDeal(ticket: string, property: string) {
    const deal = selected.deals.find(hasTicket(ticket));
    return read(deal && { ...deal, time: Math.floor(deal.time_msc / 1000) }, property);
  }

  const functions: Functions = {
    MQLInfoInteger: () => state.allowed,
    AccountInfoDouble: (property) => read(api.account_info(), property),
    SymbolInfoInteger: ofSymbol,
    SymbolInfoDouble: ofSymbol,
    SymbolInfoTick(name) {
      const { bid, ask, time_msc } = api.symbol_info_tick(name);
      return [true, bid, ask, time_msc];
    },
    PositionsTotal: () => positions().length,
    PositionGetTicket: (index) => selectPosition(positions()[Number(index)]),
    PositionSelectByTicket: (ticket) => selectPosition(positions().find(hasTicket(ticket))) !== 0,
    PositionGetInteger: ofPosition,
    PositionGetDouble: ofPosition,
    PositionGetString: ofPosition,
    OrdersTotal: () => orders().length,
    OrderGetTicket: (index) => selectOrder(orders()[Number(index)]),
    OrderSelect: (ticket) => selectOrder(orders().find(hasTicket(ticket))) !== 0,
    OrderGetInteger: ofOrder,
    OrderGetString: ofOrder,
    HistorySelect: (from, to) => Boolean(Object.assign(selected, { deals: api.history_deals_get(+from, +to) })),
    HistoryDealsTotal: () => selected.deals.length,
    HistoryDealGetTicket: (index) => selected.deals[Number(index)]?.ticket ?? 0,
    HistoryDealGetInteger: ofDeal,
    HistoryDealGetDouble: ofDeal,
    async OrderSend(...fields) {
      const numbers = Object.fromEntries(NUMBERS.map((name, index) => [name, Number(fields[index])]));
      const request = { action: 0, ...numbers, symbol: fields.at(-2), comment: fields.at(-1) };
      sent.push({ ...request, at: terminal.now() });
      const proceed = (): Answer => (state.allowed ? api.order_send(request) : { retcode: 10027, volume: 0 });
      const { retcode, volume } = await (faults.shift()?.(proceed) ?? proceed());
      return [retcode, volume];
    },
  };

  return {
    ...(await attach('CountersignGuard.mq5', terminal, functions, folder)),
    state,
    sent,
    next: (...more: Fault[]) => void faults.push(...more),
    /** Its deals that were anything but a plain exit. */
    openings: () => book.deals.filter(({ magic, entry }) => magic === 7428664 && entry !== 1),
  };
}
