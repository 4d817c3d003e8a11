import { futureAmong } from '#engine/futures/resolve';
import { nullIfRefused } from '#shared/errors';
import { covers, parseFuture } from '#shared/futures/names';
import type { Feed } from '../../markets/brokers/broker';
import { brokerNamesFor } from '../../markets/brokers/symbol-names';
import { namesakeAt, resolveSymbol } from '../../markets/brokers/symbols';
import type { Session } from '../sessions/tables';
import { refuse } from './messages/command';
import { quoted } from './messages/fields';
import { symbolsOf } from './sources';

export interface Named {
  /** The broker's name. */
  symbol: string;
  /** Whether a trade in that symbol is meant. `MES1!` also means the month that it stood for before a roll. */
  means(held: string): boolean;
}

/**
 * The symbol that a sender means, among the source's. TradingView's `OANDA:EURUSD` is a broker's `EURUSD.a`, unless
 * the broker has an `EURUSD` too. With the broker out of reach the names in `held` still match, so exits go on.
 */
export async function symbolNamed(written: string, session: Session, feed: Feed, held: string[]): Promise<Named> {
  const wanted = written.slice(written.lastIndexOf(':') + 1).toUpperCase();
  const resolve = (name: string) => resolveSymbol(feed, name).catch(nullIfRefused);
  const listed = await Promise.all(symbolsOf(session).map(async (name) => (await resolve(name)) ?? name));
  const asked = parseFuture(wanted, feed.now());
  // A signal for CL1! does not mean the share CL.
  const namesake = asked && asked.root !== wanted && (await namesakeAt(feed, asked.root).catch(() => undefined));
  const own = [...new Set([...listed, ...held])].filter((name) => name !== namesake);
  const alike = brokerNamesFor(wanted, own);
  const symbol =
    (await resolve(wanted)) ?? futureAmong(wanted, own, feed.now()) ?? (alike.length === 1 ? alike[0] : null);

  const rolling = asked?.month === null && asked.ahead === 0 ? asked.root : null;
  const means = (name: string) =>
    name === symbol || (rolling !== null && name !== namesake && parseFuture(name, feed.now())?.root === rolling);
  const isListed = (name: string) => symbolsOf(session).some((lasting) => covers(lasting, name));
  if (symbol && (isListed(symbol) || own.some(means))) return { symbol, means };
  return refuse(`The source does not trade ${quoted(written)}. Its symbols are ${symbolsOf(session).join(', ')}.`);
}
