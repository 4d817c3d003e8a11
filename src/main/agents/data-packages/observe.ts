import type { DataPackageContent } from '#shared/catalogue/data-packages';
import type { Observation, ObservedTrade } from '#shared/catalogue/observation';
import type { TradeView } from '#shared/catalogue/trades';
import { toMajor } from '#shared/money';
import { marketSourceOf, type Venue } from '../../markets/accounts/venues';
import type { Trading } from '../../trading/orders/orders';
import type { RiskStatusOf } from '../../trading/risk/status';
import type { LastSeen } from './last-seen';
import type { ObserveMarket } from './market';
import { fitToResult } from './size';

const RECENT_TRADES = 5;
const MAX_OPEN_TRADES = 20;

interface Needs {
  trading: Pick<Trading, 'reader' | 'trades'>;
  riskStatusOf: RiskStatusOf;
  observeMarket: ObserveMarket;
  remember: LastSeen['remember'];
}

export interface ObserveOptions {
  /** Narrows the recent trades to one session's. */
  sessionId?: string | undefined;
  closedBarsOnly?: boolean;
  /** Cuts it to the size of a tool's result. */
  asResult?: boolean;
}

export type Observe = ReturnType<typeof createObserver>;

function tradeRow(trade: TradeView): ObservedTrade {
  const { account_id, feed, money, currency, request_id, digits, commission, swap, ...row } = trade;
  return row;
}

export function createObserver({ trading, riskStatusOf, observeMarket, remember }: Needs) {
  async function observeTrades(venue: Venue, wanted: DataPackageContent, sessionId: string | undefined) {
    if (!wanted.include_account && !wanted.include_recent_trades) return { notes: [] };
    const { account, mode } = venue;
    const { view, notes } = await trading.reader.refresh(account.id);
    const open = wanted.include_account ? trading.trades.activeIn(venue.key) : [];
    if (open.length > MAX_OPEN_TRADES) {
      notes.push(`${MAX_OPEN_TRADES} of ${open.length} open trades are shown. Call list_positions for all.`);
    }
    const recent = () =>
      trading.trades.page({ account_id: account.id, mode, session_id: sessionId, limit: RECENT_TRADES });
    const rows = (trades: typeof open, limit: number) => trades.slice(0, limit).map(view).map(tradeRow);
    const state = wanted.include_account && (await venue.reader.state());
    const { currency } = account;
    return {
      ...(state && {
        account: {
          mode,
          currency,
          balance: toMajor(state.balance, currency),
          equity: toMajor(state.equity, currency),
          free_margin: toMajor(state.freeMargin, currency),
          open_trades: rows(open, MAX_OPEN_TRADES),
        },
      }),
      ...(wanted.include_recent_trades && { recent_trades: rows(recent(), RECENT_TRADES) }),
      notes,
    };
  }

  /** Everything that a data package lists, for one symbol at a venue. */
  return async (
    venue: Venue,
    symbol: string,
    wanted: DataPackageContent,
    { sessionId, closedBarsOnly, asResult }: ObserveOptions = {},
  ): Promise<Observation> => {
    const { notes, ...market } = await observeMarket(venue.feed, symbol, wanted, { closedBarsOnly });
    const trades = await observeTrades(venue, wanted, sessionId);
    const whole = {
      ...marketSourceOf(venue),
      ...market,
      ...(wanted.include_risk && { risk: await riskStatusOf(venue) }),
      ...trades,
      notes: [...notes, ...trades.notes],
    };
    const observation = asResult ? fitToResult(whole) : whole;
    if (sessionId) remember(sessionId, observation);
    return observation;
  };
}
