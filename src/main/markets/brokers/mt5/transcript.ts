import { DAY_MS, type EpochMs, SECOND_MS } from '#shared/units';
import { brokerNamesFor } from '../symbol-names';
import { resolveSymbol } from '../symbols';
import { anonymise } from './anonymise';
import { TIMEFRAME_CODES } from './bar-cache';
import { ifNotReady } from './failures';
import { createFeed, type FeedNeeds } from './feed';
import type { Link } from './link';
import type { Methods } from './protocol';
import { createReader, type Desk } from './reader';
import { type Exchange, recorded, type SentOrder } from './recording';

const MOST_SYMBOLS = 5;
const BARS = 30;
const TICKS_MS = 10 * SECOND_MS;
const DEALS_MS = 30 * DAY_MS;
const MOST_DEALS = 2000;

/** What one terminal answered. Every later version must be able to replay each `format`. */
export interface Transcript {
  format: 1;
  /** When the last read ended. */
  at: EpochMs;
  timezone: string;
  currency: string;
  reads: Exchange[];
  orders: SentOrder[];
}

/** The list of all a broker's symbols would tell which broker it is. */
function shortened(exchange: Exchange, all: Exchange[]): Exchange {
  const { method, result } = exchange;
  if (!Array.isArray(result)) return exchange;
  if (method === 'deals') return { ...exchange, result: result.slice(-MOST_DEALS) };
  if (method !== 'symbols') return exchange;
  const wasRead = ({ name }: Methods['symbols'][1][number]) => all.some(({ params }) => params.name === name);
  return { ...exchange, result: result.filter(wasRead) };
}

/** Reads the account and a few symbols, and sends nothing. A read that fails is part of the story, and ends nothing. */
export async function recordTranscript(
  desk: Desk & Pick<FeedNeeds, 'shelf'>,
  link: Pick<Link, 'download' | 'subscribe'>,
  orders: SentOrder[],
  wanted: string | undefined,
): Promise<Transcript> {
  const { clock, zone, currency, shelf } = desk;
  const reads: Exchange[] = [];
  const [call, download] = [recorded(desk.call, reads), recorded(link.download, reads)];
  const { feed } = createFeed({ ...desk, call }, { ...link, download }, { shelf, commission: () => 0, onDoubt() {} });
  const reader = createReader({ ...desk, call });
  const attempt = <T>(read: Promise<T>) => read.catch(() => null);

  const { account } = await call('status', {});
  const state = await attempt(reader.state());
  await attempt(reader.deals(clock.now() - DEALS_MS));
  const listed = (await feed.symbols().catch(ifNotReady([]))).map(({ name }) => name);
  const first =
    wanted === undefined ? (brokerNamesFor('EURUSD', listed)[0] ?? listed[0]) : await resolveSymbol(feed, wanted);
  const inUse = [
    ...(state?.positions ?? []),
    ...(state?.orders ?? []),
    ...orders.map(({ instruction }) => instruction),
  ];
  const names = new Set([first ?? [], ...inUse.map(({ symbol }) => symbol)].flat());
  const seconds = (time: EpochMs) => Math.floor(zone().toWall(time) / SECOND_MS);
  for (const name of [...names].slice(0, MOST_SYMBOLS)) {
    await attempt(feed.contract(name));
    await attempt(feed.quote(name));
    const end = seconds(clock.now());
    await attempt(
      download('bars', { name, timeframe: TIMEFRAME_CODES.H4, end: seconds(clock.now() + DAY_MS), count: BARS }),
    );
    await attempt(download('ticks', { name, start: seconds(clock.now() - TICKS_MS), end }));
  }

  const identity = [account?.login, account?.name, account?.server, account?.company].map((part) => String(part ?? ''));
  const answers = anonymise({ reads: reads.map((read) => shortened(read, reads)), orders }, identity);
  return { format: 1, at: clock.now(), timezone: zone().name, currency: currency(), ...answers };
}
