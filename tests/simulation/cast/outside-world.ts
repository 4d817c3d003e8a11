import { type Account, PAIRS } from '../accounts';
import { sign, total } from '../broker/book';
import type { Scene } from '../scene';

/** What happens at the brokers with no word to the app: prices, credit, and the trader's hand in the terminal. */
export function outsideWorld({ dice, market }: Scene) {
  let rebound: (() => void) | null = null;

  function tradeByHand({ book, symbols, terms }: Account, hasStop: boolean): void {
    const symbol = dice.pick(symbols);
    const side = dice.pick(['buy', 'sell'] as const);
    const price = book.priceToOpen({ symbol, side });
    const volume = (dice.pick([30, 200]) * 100_000) / terms.contractSize;
    const levels = { stop: hasStop ? price - 300 * sign(side) : null, target: null };
    book.fill(book.place({ symbol, side, type: 'market', volume, price, ...levels, tag: null, comment: null }), volume);
  }

  function exitByHand({ book }: Account): void {
    const ticket = dice.pick(book.held());
    if (!ticket) return;
    if (ticket.resting > 0) book.cancel(ticket);
    else book.close(ticket, dice.pick([ticket.open, Math.ceil(ticket.open / 2)]), book.priceToClose(ticket), 'manual');
  }

  /** Ladders are climbed only by a market that goes somewhere. */
  const drift = dice.habit === 'ladders' ? dice.pick([10, 10, -10]) : 0;

  return {
    stir(): void {
      rebound?.();
      rebound = null;
      for (const pair of PAIRS) market.move(pair, drift + dice.between(-25, 25));
      for (const account of market.accounts) {
        const { book } = account;
        if (dice.strikes('credit')) book.lend(book.money.credit > 0 && dice.chance(0.5) ? -book.money.credit : 500_000);
        if (dice.strikes('trade by hand')) tradeByHand(account, true);
        if (dice.strikes('exit by hand')) exitByHand(account);
        const position = dice.strikes('stop removed by hand') && book.tickets.find(({ open }) => open > 0);
        if (position) position.stop = null;
      }
    },

    /** A jump against an account, to somewhere about its daily limit. Some come half way back at the next tick. */
    gap(): void {
      const account = dice.pick([market.leader, market.leader, market.follower]);
      const { book, floor } = account;
      if (dice.chance(0.6)) tradeByHand(account, false);
      const { symbol } = dice.pick(book.tickets.filter(({ open }) => open > 0)) ?? {};
      const long = total(book.tickets, (ticket) => (ticket.symbol === symbol ? ticket.open * sign(ticket.side) : 0));
      if (!symbol || long === 0) return;
      const loss = ((book.equity() - floor) * dice.between(90, 140)) / 100;
      const points = Math.max(-20_000, Math.min(20_000, Math.round((-loss * 1000) / book.worth(1000, long))));
      market.move(symbol, points);
      if (dice.chance(0.4)) rebound = () => market.move(symbol, Math.round(-points / 2));
    },
  };
}
