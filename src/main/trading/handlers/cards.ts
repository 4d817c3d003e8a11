import type { Handlers } from '../../../shared/catalogue';
import type { Card } from '../../../shared/catalogue/approvals';
import type { Accounts } from '../../accounts/accounts';
import type { Venues } from '../../accounts/venues';
import { nearestTimeframe } from '../../brokers/symbols';
import { quoteView } from '../../market/symbol-handlers';
import type { Sessions } from '../../sessions/sessions';
import type { Ledger } from '../ledger/ledger';
import type { TradeStore } from '../ledger/trade-store';
import { tradeView } from '../ledger/views';
import type { Assess } from '../path/assess';
import type { EntryChecks } from '../path/check-entry';
import { previewOfRequest } from '../requests/preview';
import type { RequestStore } from '../requests/store';
import type { TradeRequest } from '../requests/tables';
import { requestView } from '../requests/views';
import { figuresView } from './figures';

const CHART_TIMEFRAME = 'M15';

interface Needs {
  accounts: Accounts;
  venues: Venues;
  sessions: Sessions;
  requests: RequestStore;
  trades: TradeStore;
  ledger: Ledger;
  assess: Assess;
  entries: EntryChecks;
}

export function cardHandlers(needs: Needs): Handlers<'list_cards'> {
  const { accounts, venues, sessions, requests, trades, ledger, assess, entries } = needs;

  async function cardOf(request: TradeRequest): Promise<Card> {
    const { sessionId, currency } = request;
    const venue = venues.get(request.accountId, request.mode);
    const leg = request.legs[0]?.leg;
    const look = ledger.look(venue);
    const sight = await look.catch(() => null);
    const verdict = leg && (await assess(venue, leg, look, sessionId));
    const figures = figuresView(verdict?.figures ?? null, currency);
    const view = requestView(request);
    // The first leg is shown, and approved, at the present price. A copy is held to the figure that it was made with.
    const [first, ...copies] = request.legs;
    const risk = verdict?.figures?.risk;
    const legs = first && risk !== undefined ? [{ ...first, leg: { ...first.leg, risk } }, ...copies] : request.legs;
    const shown = previewOfRequest({ ...request, legs }, accounts);
    const warnings = [...shown.warnings, ...(await entries.newsWarnings(legs.map((record) => record.leg)))];
    return {
      request: view,
      preview: { ...shown, warnings },
      account_name: venue.account.name,
      session_name: sessionId === null ? null : sessions.get(sessionId).name,
      quote: verdict?.quote ? quoteView(verdict.quote) : null,
      chart_timeframe: leg ? nearestTimeframe(venue.feed, leg.instruction.symbol, CHART_TIMEFRAME) : CHART_TIMEFRAME,
      ...figures,
      risk_amount: figures.risk_amount ?? view.risk_amount,
      // One exit that cannot go holds up no other.
      blockers: request.legs.length > 1 && !leg?.raisesRisk ? [] : (verdict?.reasons ?? []),
      warnings,
      open_on_symbol: trades
        .activeIn(venue.key)
        .filter(({ symbol, id }) => symbol === leg?.instruction.symbol && id !== leg.tradeId)
        .map((trade) => tradeView(trade, sight?.state ?? null)),
    };
  }

  return {
    list_cards: async () => ({ cards: await Promise.all(requests.inStatus(['awaiting_approval']).map(cardOf)) }),
  };
}
