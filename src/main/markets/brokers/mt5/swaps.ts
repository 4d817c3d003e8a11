import type { Contract } from '#engine/market';
import { brokerNamesFor } from '../symbol-names';
import type { SymbolInfo } from './protocol';

const MODE = {
  none: 0,
  points: 1,
  baseCurrency: 2,
  marginCurrency: 3,
  accountCurrency: 4,
  interestOnPrice: 5,
  interestOnEntry: 6,
  reopenAtClose: 7,
  reopenAtBid: 8,
  profitCurrency: 9,
};
const BANK_YEAR_DAYS = 360;

/** What one unit of a currency is worth in another. Null where the broker quotes no such pair. */
export type ExchangeRate = (from: string, to: string) => Promise<number | null>;

type Swaps = Pick<Contract, 'swapLong' | 'swapShort' | 'swapScale' | 'swapDoubt'>;
type Terms = Pick<Contract, 'currency' | 'rate'>;

/** The price distance that a listed swap of 1 stands for at the present price, and which price it grows with. */
type Unit = [distance: number, by?: 'price' | 'entry'];

async function moneyUnit(money: string, info: SymbolInfo, terms: Terms, exchange: ExchangeRate) {
  const { name, bid, currency_base: base, currency_profit: profit, trade_contract_size: size } = info;
  const { currency, rate } = terms;
  const isPair = brokerNamesFor(base + profit, [name]).length > 0;
  if (money === profit) return [1 / size] satisfies Unit;
  if (money === base && isPair) return [bid / size, 'price'] satisfies Unit;
  const worth = money === currency ? 1 : await exchange(money, currency);
  if (worth === null) return `it is in ${money}, and the broker quotes no pair of ${money} and ${currency}`;
  return (rate === 'inverse' ? [(worth * bid) / size, 'price'] : [worth / (size * rate)]) satisfies Unit;
}

/** Or why it cannot be worked out. */
function unitOf(info: SymbolInfo, terms: Terms, exchange: ExchangeRate): Unit | string | Promise<Unit | string> {
  const daily = info.bid / 100 / BANK_YEAR_DAYS;
  switch (info.swap_mode) {
    case MODE.points:
    // Reopening a position so many points away is worth what paying those points is.
    case MODE.reopenAtClose:
    case MODE.reopenAtBid:
      return [info.point];
    case MODE.baseCurrency:
      return moneyUnit(info.currency_base, info, terms, exchange);
    case MODE.marginCurrency:
      return moneyUnit(info.currency_margin, info, terms, exchange);
    case MODE.accountCurrency:
      return moneyUnit(terms.currency, info, terms, exchange);
    case MODE.profitCurrency:
      return moneyUnit(info.currency_profit, info, terms, exchange);
    case MODE.interestOnPrice:
      return [daily, 'price'];
    case MODE.interestOnEntry:
      return [daily, 'entry'];
    default:
      return `the broker quotes it in a way that the app does not know (swap mode ${info.swap_mode})`;
  }
}

/** A symbol's swaps as price distances, however its broker quotes them. */
export async function readSwaps(info: SymbolInfo, terms: Terms, exchange: ExchangeRate): Promise<Swaps> {
  const none = { swapLong: 0, swapShort: 0 };
  if (info.swap_mode === MODE.none || (info.swap_long === 0 && info.swap_short === 0)) return none;
  const unit = await unitOf(info, terms, exchange);
  if (typeof unit === 'string') {
    const leftOut = `Backtests, virtual trades and the check of your limits leave out the swap of ${info.name}`;
    return { ...none, swapDoubt: `${leftOut}: ${unit}.` };
  }
  const [distance, by] = unit;
  return {
    swapLong: info.swap_long * distance,
    swapShort: info.swap_short * distance,
    ...(by && info.bid > 0 && { swapScale: { by, at: info.bid } }),
  };
}
