import type { Handlers } from '../../../shared/catalogue';
import type { Card } from '../../../shared/catalogue/approvals';
import { OUTSIDE_MANDATE } from '../../../shared/mandate-terms';
import type { Venues } from '../../accounts/venues';
import { nearestTimeframe } from '../../brokers/symbols';
import { quoteView } from '../../market/symbol-handlers';
import type { Sessions } from '../../sessions/sessions';
import { NOT_COPIED } from '../copies/copier';
import type { Ledger } from '../ledger/ledger';
import type { TradeStore } from '../ledger/trade-store';
import { tradeView } from '../ledger/views';
import type { Assess } from '../path/assess';
import type { EntryChecks } from '../path/check-entry';
import type { RequestStore } from '../requests/store';
import type { TradeRequest } from '../requests/tables';
import { requestView } from '../requests/views';
import { figuresView } from './figures';

const CHART_TIMEFRAME = 'M15';

interface Needs {
  venues: Venues;
  sessions: Sessions;
  requests: RequestStore;
  trades: TradeStore;
  ledger: Ledger;
  assess: Assess;
  entries: EntryChecks;
}

export function cardHandlers(needs: Needs): Handlers<'list_cards'> {
  const { venues, sessions, requests, trades, ledger, assess, entries } = needs;

  async function newsWarnings({ legs }: TradeRequest): Promise<Set<string>> {
    const ofLegs = await Promise.all(
      legs.map(({ leg }) => entries.warningsFor(venues.get(leg.accountId, leg.mode), leg)),
    );
    return new Set(ofLegs.flat());
  }

  async function cardOf(request: TradeRequest): Promise<Card> {
    const { sessionId, currency } = request;
    const venue = venues.get(request.accountId, request.mode);
    const leg = request.legs[0]?.leg;
    const look = ledger.look(venue);
    const sight = await look.catch(() => null);
    const verdict = leg && (await assess(venue, leg, look, sessionId));
    const figures = figuresView(verdict?.figures ?? null, currency);
    const view = requestView(request);
    return {
      request: view,
      account_name: venue.account.name,
      session_name: sessionId === null ? null : sessions.get(sessionId).name,
      quote: verdict?.quote ? quoteView(verdict.quote) : null,
      chart_timeframe: leg ? nearestTimeframe(venue.feed, leg.instruction.symbol, CHART_TIMEFRAME) : CHART_TIMEFRAME,
      ...figures,
      risk_amount: figures.risk_amount ?? view.risk_amount,
      blockers: request.action.endsWith('_all') ? [] : (verdict?.reasons ?? []),
      warnings: [
        ...(request.repeatOf === null ? [] : ['This repeats an order that was carried out in the last 15 minutes.']),
        ...request.notes.filter((note) => [NOT_COPIED, OUTSIDE_MANDATE].some((start) => note.startsWith(start))),
        ...(await newsWarnings(request)),
      ],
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
