import { bare } from '#shared/near-names';
import { CURRENCIES } from '#shared/news-currencies';
import type { StatementField } from '#shared/statements';

const ZONE = /\(?\b(?:UTC|GMT)\s*([+-]\d\d?(?::\d\d)?)?\)?/i;
const LAST_CODE = /[\s(]([A-Za-z]{3})\)?$/;

/** The currency in a heading such as `Net USD`. */
export function currencyIn(heading: string): string | undefined {
  const code = LAST_CODE.exec(heading)?.[1]?.toUpperCase();
  return code && CURRENCIES.has(code) ? code : undefined;
}

/** The offset in a heading such as `Closing Time (UTC+2)`, as a time would carry it. */
export function offsetIn(heading: string): string | undefined {
  const match = ZONE.exec(heading);
  return match ? `UTC${match[1] ?? ''}` : undefined;
}

/** A heading without its letter case, punctuation, zone and currency. */
export const nameOf = (heading: string): string =>
  bare((currencyIn(heading) ? heading.replace(LAST_CODE, '') : heading).replace(ZONE, '').replace('%', 'PERCENT'));

/** The names that each column goes by, the surest first. A column goes to the first field that claims it. */
export type Vocabulary<Field extends string> = Record<Field, string>;

export const TRADE_COLUMNS: Vocabulary<StatementField> = {
  symbol: 'SYMBOL INSTRUMENT ITEM TICKER PAIR CONTRACT CONTRACTNAME MARKET ASSET PRODUCT',
  side: 'SIDE MARKETPOS OPENINGDIRECTION DIRECTION BUYSELL BS LONGSHORT TYPE ACTION',
  volume: 'CLOSINGQUANTITY VOLUME LOTS LOT LOTSIZE SIZE QTY QUANTITY CONTRACTS SHARES CLOSINGVOLUME',
  close_time: 'CLOSETIME CLOSINGTIME EXITTIME CLOSEDAT EXITEDAT CLOSED TIMECLOSED TIME2 TIME1 TIME CLOSE',
  close_date: 'CLOSEDATE CLOSINGDATE EXITDATE DATECLOSED DATE TRADEDATE',
  open_time: 'OPENTIME OPENINGTIME ENTRYTIME OPENEDAT ENTEREDAT OPENED TIMEOPENED TIME OPEN',
  open_date: 'OPENDATE OPENINGDATE ENTRYDATE DATEOPENED',
  entry_price: 'ENTRYPRICE OPENPRICE OPENINGPRICE AVGENTRY ENTRY PRICE',
  exit_price: 'EXITPRICE CLOSEPRICE CLOSINGPRICE AVGEXIT EXIT PRICE PRICE2 PRICE1',
  stop_loss: 'STOPLOSS SL STOP',
  take_profit: 'TAKEPROFIT TP TARGET',
  net: 'NET NETPROFIT NETPNL NETPL NETPROFITLOSS',
  profit: 'GROSS GROSSPROFIT GROSSPNL GROSSPL PROFIT PNL PL PROFITLOSS REALIZEDPNL REALIZEDPL RESULT',
  commission: 'COMMISSION COMMISSIONS COMM FEES FEE',
  swap: 'SWAP SWAPS',
  id: 'TICKET ID TRADEID DEALID POSITIONID ORDERID POSITION ORDER',
  account: 'ACCOUNT ACCOUNTNAME ACCOUNTID LOGIN',
  currency: 'CURRENCY',
};

export type Places<Field extends string> = Partial<Record<Field, number>>;

/** Where each field stands under a header. Of two columns with one name, the second is the trade's close. */
export function placesOf<Field extends string>(cells: string[], vocabulary: Vocabulary<Field>): Places<Field> {
  const free = cells.map(nameOf);
  const places: Places<Field> = {};
  for (const [field, names] of Object.entries<string>(vocabulary)) {
    const name = names.split(' ').find((each) => free.includes(each));
    if (name === undefined) continue;
    const index = field.startsWith('close_') ? free.lastIndexOf(name) : free.indexOf(name);
    places[field as Field] = index;
    free[index] = '';
  }
  return places;
}

/** The places of a row's cells that hold anything. */
export const filledIn = (cells: string[]): number[] => cells.flatMap((cell, index) => (cell ? index : []));

const MIN_HEADINGS = 4;

export const couldBeHeader = (cells: string[]): boolean =>
  !cells.some((cell) => /^[-($]*\d/.test(cell)) && filledIn(cells).length >= MIN_HEADINGS;

/** Known names count most, and then the width, which is all that a header in another language shows. */
export const likenessToHeader = (cells: string[]): number =>
  couldBeHeader(cells) ? Object.keys(placesOf(cells, TRADE_COLUMNS)).length * 100 + filledIn(cells).length : 0;
