import { latestBars, toCandles } from '../../engine/bars';
import type { Handlers } from '../../shared/catalogue';
import { AppError } from '../../shared/errors';
import { SECOND_MS, toIso } from '../../shared/units';
import { marketSourceOf, type Venues } from '../accounts/venues';
import { resolveSymbol } from '../brokers/symbols';
import type { DataPackage } from '../library/data-packages';
import { lastIsUnfinished } from '../market/candle-handlers';
import { quoteView } from '../market/symbol-handlers';
import type { RiskStatusOf } from '../risk/status';
import type { Sessions } from '../sessions/sessions';
import type { Trading } from '../trading/trading';

const RECENT_TRADES = 5;

interface Needs {
  venues: Venues;
  sessions: Sessions;
  trading: Pick<Trading, 'reader' | 'trades'>;
  riskStatusOf: RiskStatusOf;
  dataPackageOf(id: string): DataPackage;
}

export function observationHandlers({
  venues,
  sessions,
  trading,
  riskStatusOf,
  dataPackageOf,
}: Needs): Handlers<'execute_data_package'> {
  async function recentTrades(accountId: string, sessionId: string) {
    const { view } = await trading.reader.refresh(accountId);
    return trading.trades.page({ session_id: sessionId, limit: RECENT_TRADES }).slice(0, RECENT_TRADES).map(view);
  }

  return {
    async execute_data_package(input) {
      const session = sessions.get(input.session_id);
      if (session.dataPackageId === null) {
        throw new AppError('conflict', 'The session has no data package. Set data_package_id with update_session.');
      }
      const wanted = dataPackageOf(session.dataPackageId);
      const venue = venues.get(session.accountId, session.mode);
      const { feed } = venue;
      const symbol = await resolveSymbol(feed, input.symbol ?? session.symbol);
      const quote = await feed.quote(symbol);
      const notes: string[] = [];
      const timeframes = [];
      for (const { timeframe, bars: count } of wanted.timeframes) {
        try {
          const bars = await feed.bars(symbol, timeframe, latestBars(count));
          const unfinished = lastIsUnfinished(bars, timeframe, feed.zone(symbol), feed.now());
          timeframes.push({ timeframe, candles: toCandles(bars), last_is_unfinished: unfinished });
        } catch (error) {
          if (!(error instanceof AppError && error.code === 'not_found')) throw error;
          notes.push(`${timeframe} is left out. ${error.message}`);
        }
      }
      return {
        ...marketSourceOf(venue),
        symbol,
        as_of: toIso(feed.now()),
        quote: { ...quoteView(quote), age_seconds: Math.round((feed.now() - quote.time) / SECOND_MS) },
        timeframes,
        ...(wanted.include_risk && { risk: await riskStatusOf(venue) }),
        ...(wanted.include_recent_trades && { recent_trades: await recentTrades(session.accountId, session.id) }),
        notes,
      };
    },
  };
}
