import { dailyCorrelation } from '#engine/market-figures';
import { affects } from '#engine/risk/blackout';
import { exactLots } from '#engine/steps';
import { isSessionOpen, latestSession, SESSION_NAMES } from '#engine/world-sessions';
import type { Handlers, HandlersFor, Output } from '#shared/catalogue';
import type { MarketRow, scanOperations } from '#shared/catalogue/market-scan';
import type { TradeView } from '#shared/catalogue/trades';
import { AppError } from '#shared/errors';
import { toDecimals } from '#shared/format';
import { sum } from '#shared/money';
import { DAY_MS, type EpochMs, type Price, toIso, WEEK_MS } from '#shared/units';
import { marketSourceOf, type Venue, type Venues } from '../../markets/accounts/venues';
import { resolveSymbol } from '../../markets/brokers/symbols';
import type { Calendar } from '../../markets/calendar/calendar';
import { ACTIVE } from '../../trading/orders/ledger/trade-store';
import type { Trading } from '../../trading/orders/orders';
import { createPriceFigures } from './price-figures';

const STRONG_CORRELATION = 0.7;
const MOST_CORRELATIONS = 3;
const MOST_TRADES = 10_000;

interface Needs extends Handlers<'get_chart_workspace'> {
  venues: Venues;
  calendar: Calendar;
  trading: Pick<Trading, 'reader' | 'trades'>;
}

type Closes = Map<string, Map<string, Price>>;

function exposureOf(trades: readonly TradeView[]): MarketRow['exposure'] {
  return [...Map.groupBy(trades, ({ mode }) => mode)].map(([mode, all]) => {
    const open = all.filter(({ status }) => status === 'open');
    const volumeOf = (wanted: string) => exactLots(sum(open, ({ side, volume }) => (side === wanted ? volume : 0)));
    const isPriced = open.every(({ floating_pnl }) => floating_pnl !== null);
    return {
      mode,
      long: volumeOf('buy'),
      short: volumeOf('sell'),
      pending_orders: all.length - open.length,
      floating_pnl: isPriced
        ? toDecimals(
            sum(open, ({ floating_pnl }) => floating_pnl ?? 0),
            2,
          )
        : null,
    };
  });
}

function correlationsOf(symbol: string, closes: Closes): MarketRow['correlations'] {
  const own = closes.get(symbol) ?? new Map();
  const strong = [...closes]
    .map(([other, theirs]) => [other, toDecimals(dailyCorrelation(own, theirs) ?? 0, 2)] as const)
    .filter(([other, value]) => other !== symbol && Math.abs(value) >= STRONG_CORRELATION)
    .sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]));
  return Object.fromEntries(strong.slice(0, MOST_CORRELATIONS));
}

/** One symbol that cannot be read must not hide the others. */
function problemOf(error: unknown): { problem: string } {
  if (!(error instanceof AppError)) throw error;
  return { problem: error.message };
}

export function scanHandlers({
  venues,
  calendar,
  trading,
  get_chart_workspace,
}: Needs): HandlersFor<typeof scanOperations> {
  const prices = createPriceFigures();

  async function scan(
    venue: Venue,
    wanted: readonly string[],
    held: readonly TradeView[],
    now: EpochMs,
    signal: AbortSignal,
  ) {
    const { feed } = venue;
    const news = calendar
      .between(now, now + WEEK_MS)
      .filter(({ impact, allDay }) => !allDay && (impact === 'high' || impact === 'medium'));
    const closes: Closes = new Map();

    async function rowOf(asked: string) {
      const symbol = await resolveSymbol(feed, asked);
      const contract = await feed.contract(symbol);
      const figures = await prices.figuresOf(venue, symbol, contract.digits, now);
      closes.set(symbol, await prices.dailyCloses(venue, symbol, now));
      const next = news.find((event) => affects(event, contract));
      return {
        symbol,
        ...(symbol !== asked && { asked_as: asked }),
        digits: contract.digits,
        ...figures,
        next_news: next
          ? { time: toIso(next.time), currency: next.currency, impact: next.impact, title: next.title }
          : null,
        exposure: exposureOf(held.filter((trade) => trade.symbol === symbol)),
      };
    }

    const rows = [];
    for (const asked of wanted) {
      if (signal.aborted) throw new AppError('conflict', 'The scan was cancelled.');
      rows.push(await rowOf(asked).catch((error) => ({ symbol: asked, ...problemOf(error) })));
    }
    // A new trade that moves with one already held is the correlation that matters most.
    for (const symbol of new Set(held.map((trade) => trade.symbol)))
      await prices.dailyCloses(venue, symbol, now).then((byDate) => closes.set(symbol, byDate), problemOf);
    return rows.map((row): Output<'scan_markets'>['markets'][number] =>
      'problem' in row ? row : { ...row, correlations: correlationsOf(row.symbol, closes) },
    );
  }

  return {
    async scan_markets({ symbols, account_id }, context) {
      const venue = venues.get(account_id);
      const { id, currency } = venue.account;
      const wanted = symbols ?? (await get_chart_workspace({ account_id: id }, context)).watchlist;
      const { view, notes } = await trading.reader.refresh(id);
      const held = trading.trades.page({ account_id: id, limit: MOST_TRADES }, ACTIVE).map(view);
      const now = venue.feed.now();
      if (wanted.length === 0) notes.push('The watchlist is empty. Name the symbols to scan.');
      if (!calendar.coversRange(now, now + DAY_MS))
        notes.push('The calendar does not hold all of the next 24 hours, so news may be missing.');
      const sessions = SESSION_NAMES.map((name) => {
        const { from, to } = latestSession(name, now);
        return [name, { from: toIso(from), to: toIso(to), open: isSessionOpen(name, now) }];
      });
      return {
        ...marketSourceOf(venue),
        currency,
        market_time: toIso(now),
        sessions: Object.fromEntries(sessions),
        markets: await scan(venue, [...new Set(wanted)], held, now, context.signal),
        notes,
      };
    },
  };
}
