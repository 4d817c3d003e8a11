import type { DealInfo, OrderInfo, PositionInfo, TradeRequest } from '../../src/main/markets/brokers/mt5/protocol';
import { cents, type Listed, marginOf, pointOf, profitOf } from './market';

type Position = Omit<PositionInfo, 'price_current' | 'profit'>;
type Fill = Pick<DealInfo, 'order' | 'type' | 'volume' | 'price' | 'magic' | 'comment' | 'reason'> &
  Pick<Position, 'sl' | 'tp'>;
type Answer = { retcode: number; order?: number; deal?: number; volume?: number; price?: number };

/** Credit, a bonus, and credit taken back after a stop-out. They leave the balance alone, and count in equity. */
const MOVES_CREDIT = [3, 6, 20];

const lots = (volume: number) => Number(volume.toFixed(8));
const sign = (type: number) => (type % 2 === 0 ? 1 : -1);
const priceFor = (symbol: Listed, type: number) => (type % 2 === 0 ? symbol.ask : symbol.bid);
const points = (symbol: Listed, distance: number) => Math.round(distance / pointOf(symbol));

/** A broker's book, by MetaTrader's rules. It shares no code with the app's simulator. */
export function tradeServer(symbols: Listed[], hedging: boolean, balance: number, wallNow: () => number) {
  let lastTicket = 5_000_000_000;
  const book = {
    positions: [] as Position[],
    orders: [] as OrderInfo[],
    deals: [] as DealInfo[],
    /** Charged on each deal. */
    commissionPerLot: 0,
    /** The most that the next market order gets. */
    liquidity: Number.POSITIVE_INFINITY,
  };
  const symbolOf = (name = '') => symbols.find((symbol) => symbol.name === name) as Listed;

  function addDeal(deal: Partial<DealInfo>): number {
    const blank = { order: 0, position_id: 0, entry: 0, reason: 0, magic: 0, volume: 0, price: 0, type: 2 };
    const costs = { profit: 0, commission: 0, fee: 0, swap: 0, symbol: '', comment: '' };
    book.deals.push({ ticket: ++lastTicket, time_msc: wallNow(), ...blank, ...costs, ...deal });
    return lastTicket;
  }
  addDeal({ profit: balance, comment: 'Deposit', time_msc: wallNow() - 30 * 86_400_000 });

  function fill(symbol: Listed, { sl, tp, ...deal }: Fill, against?: Position): number {
    const held = against ?? (hedging ? undefined : book.positions.find((other) => other.symbol === symbol.name));
    const { order, type, volume, price, magic, comment } = deal;
    const booked = { ...deal, symbol: symbol.name, commission: -cents(book.commissionPerLot * volume) };
    const opened = { ticket: order, type, price_open: price, sl, tp, magic, comment, time_msc: wallNow() };
    if (!held) {
      book.positions.push({ ...opened, identifier: order, symbol: symbol.name, volume, swap: 0 });
      return addDeal({ ...booked, position_id: order });
    }
    if (held.type === type) {
      held.price_open = (held.price_open * held.volume + price * volume) / (held.volume + volume);
      Object.assign(held, { volume: lots(held.volume + volume), sl, tp });
      return addDeal({ ...booked, position_id: held.identifier });
    }
    const profit = cents(profitOf(symbol, held.type, Math.min(volume, held.volume), held.price_open, price));
    const left = lots(held.volume - volume);
    Object.assign(held, left < 0 ? { ...opened, volume: -left } : { volume: left });
    book.positions = book.positions.filter((position) => position.volume > 0);
    return addDeal({ ...booked, position_id: held.identifier, entry: left < 0 ? 2 : 1, profit });
  }

  const levelsFit = (symbol: Listed, type: number, from: number, { sl = 0, tp = 0 }: TradeRequest) =>
    (sl === 0 || points(symbol, (from - sl) * sign(type)) >= symbol.trade_stops_level) &&
    (tp === 0 || points(symbol, (tp - from) * sign(type)) >= symbol.trade_stops_level);

  const volumeFits = ({ volume_min, volume_max, volume_step }: Listed, volume = 0) =>
    volume >= volume_min && volume <= volume_max && Number.isInteger(lots(volume / volume_step));

  function fillingFits({ trade_exemode, filling_mode }: Listed, filling = 0): boolean {
    if (trade_exemode < 2) return filling <= 2;
    return filling === 2 ? trade_exemode === 3 : Boolean(filling_mode & (filling + 1));
  }

  const isFrozen = (symbol: Listed, { type, sl, tp }: Position) =>
    [sl, tp].some(
      (level) => level && Math.abs(points(symbol, level - priceFor(symbol, type + 1))) < symbol.trade_freeze_level,
    );

  const pendingPriceFits = (symbol: Listed, type: number, price: number) =>
    points(symbol, (price - priceFor(symbol, type)) * sign(type) * (type >= 4 ? 1 : -1)) >= symbol.trade_stops_level;

  function deal(request: TradeRequest, reason: number): Answer {
    const { type = 0, sl = 0, tp = 0, magic = 0, comment = '', volume: asked = 0 } = request;
    const symbol = symbolOf(request.symbol);
    const price = priceFor(symbol, type);
    const against = book.positions.find(({ ticket }) => ticket === request.position);
    if (!volumeFits(symbol, asked)) return { retcode: 10014 };
    if (!fillingFits(symbol, request.type_filling)) return { retcode: 10030 };
    if (symbol.trade_exemode < 2) {
      if (!request.price) return { retcode: 10015 };
      if (Math.abs(points(symbol, price - request.price)) > (request.deviation ?? 0)) return { retcode: 10004 };
    }
    if (request.position && !against) return { retcode: 10036 };
    if (against?.type === type) return { retcode: 10013 };
    if (against && hedging && asked > against.volume) return { retcode: 10038 };
    if (against && isFrozen(symbol, against)) return { retcode: 10029 };
    if (!levelsFit(symbol, type, priceFor(symbol, type + 1), request)) return { retcode: 10016 };
    if (!against && marginOf(symbol, asked, price) > money().margin_free) return { retcode: 10019 };

    const volume = Math.min(asked, book.liquidity);
    book.liquidity = Number.POSITIVE_INFINITY;
    const order = ++lastTicket;
    const terms = { order, type, volume, price, sl, tp, magic, comment: comment.slice(0, 16), reason };
    return { retcode: volume < asked ? 10010 : 10009, order, deal: fill(symbol, terms, against), volume, price };
  }

  /** Placing and modifying both state every term; one that is left out is removed. */
  function pendingTerms(symbol: Listed, type: number, request: TradeRequest) {
    const { price = 0, sl = 0, tp = 0, type_time = 0, expiration = 0, stoplimit = 0 } = request;
    if (!pendingPriceFits(symbol, type, price)) return 10015;
    if (type >= 6 && (price - stoplimit) * sign(type) < 0) return 10015;
    if (!levelsFit(symbol, type, type >= 6 ? stoplimit : price, request)) return 10016;
    if (!(symbol.expiration_mode & (1 << type_time)) || (type_time === 2 && expiration * 1000 <= wallNow()))
      return 10022;
    return { price_open: price, sl, tp, type_time, time_expiration: expiration, price_stoplimit: stoplimit };
  }

  function place(request: TradeRequest): Answer {
    const { type = 0, volume = 0, magic = 0, comment = '' } = request;
    const symbol = symbolOf(request.symbol);
    if (!volumeFits(symbol, volume)) return { retcode: 10014 };
    if (request.type_filling !== 2) return { retcode: 10030 };
    const terms = pendingTerms(symbol, type, request);
    if (typeof terms === 'number') return { retcode: terms };
    const about = { symbol: symbol.name, type, magic, comment: comment.slice(0, 16), time_setup_msc: wallNow() };
    book.orders.push({ ticket: ++lastTicket, volume_current: volume, ...about, ...terms });
    return { retcode: 10009, order: lastTicket, volume };
  }

  function setLevels(request: TradeRequest): Answer {
    const { sl = 0, tp = 0 } = request;
    const position = book.positions.find(({ ticket }) => ticket === request.position);
    if (!position) return { retcode: 10036 };
    const symbol = symbolOf(position.symbol);
    if (sl === position.sl && tp === position.tp) return { retcode: 10025 };
    if (isFrozen(symbol, position)) return { retcode: 10029 };
    if (!levelsFit(symbol, position.type, priceFor(symbol, position.type + 1), request)) return { retcode: 10016 };
    Object.assign(position, { sl, tp });
    return { retcode: 10009 };
  }

  function changeOrder(request: TradeRequest): Answer {
    const order = book.orders.find(({ ticket }) => ticket === request.order);
    if (!order) return { retcode: 10013 };
    const terms = request.action === 7 ? pendingTerms(symbolOf(order.symbol), order.type, request) : null;
    if (typeof terms === 'number') return { retcode: terms };
    if (terms) Object.assign(order, terms);
    else book.orders = book.orders.filter((other) => other !== order);
    return { retcode: 10009, order: order.ticket };
  }

  const positions = (): PositionInfo[] =>
    book.positions.map((position) => {
      const symbol = symbolOf(position.symbol);
      const price_current = priceFor(symbol, position.type + 1);
      const profit = cents(profitOf(symbol, position.type, position.volume, position.price_open, price_current));
      return { ...position, price_current, profit };
    });

  function money() {
    const total = (amounts: number[]) => cents(amounts.reduce((sum, amount) => sum + amount, 0));
    const booked = (asCredit: boolean) =>
      total(
        book.deals
          .filter(({ type }) => MOVES_CREDIT.includes(type) === asCredit)
          .map(({ profit, commission, fee, swap }) => profit + commission + fee + swap),
      );
    const [balance, credit] = [booked(false), booked(true)];
    const equity = total([balance, credit, ...positions().map(({ profit }) => profit)]);
    const margin = total(book.positions.map((held) => marginOf(symbolOf(held.symbol), held.volume, held.price_open)));
    return { balance, credit, equity, margin, margin_free: cents(equity - margin) };
  }

  return {
    book,
    addDeal,
    positions,
    money,

    /** `reason` is 3 for a program and 0 for the terminal's own window. */
    execute(request: TradeRequest, reason: number): Answer {
      if (request.action === 7 || request.action === 8) return changeOrder(request);
      if (!symbolOf(request.symbol)?.select) return { retcode: 10013 };
      if (request.action === 6) return setLevels(request);
      return request.action === 5 ? place(request) : deal(request, reason);
    },

    /** Triggers the orders, stops and targets that the symbol's present price has reached. */
    follow(symbol: Listed): void {
      for (const order of book.orders.filter((held) => held.symbol === symbol.name)) {
        const price = priceFor(symbol, order.type);
        const isReached = () => (price - order.price_open) * sign(order.type) * (order.type >= 4 ? 1 : -1) >= 0;
        // A stop-limit becomes a limit order under the same ticket.
        if (order.type >= 6 && isReached())
          Object.assign(order, { type: order.type - 4, price_open: order.price_stoplimit, price_stoplimit: 0 });
        if (!isReached()) continue;
        const { ticket, type, volume_current: volume, sl, tp, magic, comment } = order;
        book.orders = book.orders.filter((other) => other !== order);
        fill(symbol, { order: ticket, type: type % 2, volume, price, sl, tp, magic, comment, reason: magic ? 3 : 0 });
      }
      for (const position of book.positions.filter((held) => held.symbol === symbol.name)) {
        const { type, sl, tp, volume, magic } = position;
        const price = priceFor(symbol, type + 1);
        const stopped = sl > 0 && (sl - price) * sign(type) >= 0;
        if (!stopped && !(tp > 0 && (price - tp) * sign(type) >= 0)) continue;
        const why = stopped ? { reason: 4, comment: `[sl ${sl}]` } : { reason: 5, comment: `[tp ${tp}]` };
        fill(symbol, { order: ++lastTicket, type: 1 - type, volume, price, sl: 0, tp: 0, magic, ...why }, position);
      }
    },

    /** Fills some of a pending order, whose rest goes on waiting. */
    fillPart(order: OrderInfo, volume: number): void {
      const { ticket, type, price_open: price, sl, tp, magic, comment } = order;
      order.volume_current = lots(order.volume_current - volume);
      fill(symbolOf(order.symbol), { order: ticket, type: type % 2, volume, price, sl, tp, magic, comment, reason: 3 });
    },

    /** Some servers close every position overnight and open it again at that price, booking its profit so far. */
    closeAndReopen(): void {
      for (const position of positions()) {
        const { identifier: position_id, symbol, type, volume, price_current: price, profit, magic } = position;
        const both = { position_id, symbol, volume, price, magic, reason: 7 };
        addDeal({ ...both, type: 1 - type, entry: 1, profit, comment: '[rollover close]' });
        addDeal({ ...both, type, comment: '[rollover open]' });
        const held = book.positions.find(({ identifier }) => identifier === position_id);
        Object.assign(held ?? {}, { ticket: ++lastTicket, price_open: price, time_msc: wallNow() });
      }
    },

    /** Some servers reopen every position overnight, under a new ticket. */
    rollOver(): void {
      for (const position of book.positions) position.ticket = ++lastTicket;
    },
  };
}
