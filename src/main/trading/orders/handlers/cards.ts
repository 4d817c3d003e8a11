import type { Handlers } from '#shared/catalogue';
import type { Card } from '#shared/catalogue/approvals';
import type { Settings } from '#shared/catalogue/settings';
import type { Accounts } from '../../../markets/accounts/accounts';
import type { Venues } from '../../../markets/accounts/venues';
import { nearestTimeframe } from '../../../markets/brokers/symbols';
import { quoteView } from '../../../markets/prices/symbol-handlers';
import type { LimitStore } from '../../risk/limits';
import type { Sessions } from '../../sessions/sessions';
import type { Ledger } from '../ledger/ledger';
import type { TradeStore } from '../ledger/trade-store';
import { tradeView } from '../ledger/views';
import type { Assess } from '../path/assess';
import type { EntryChecks, Figures } from '../path/check-entry';
import { priceMoved } from '../path/tolerance';
import type { Leg } from '../requests/leg';
import { previewOfRequest } from '../requests/preview';
import type { RequestStore } from '../requests/store';
import type { LegRecord, TradeRequest } from '../requests/tables';
import { requestView } from '../requests/views';
import { describeLeg } from '../requests/wording';
import { figuresView } from './figures';

const CHART_TIMEFRAME = 'M15';

interface Needs {
  accounts: Accounts;
  venues: Venues;
  sessions: Sessions;
  requests: RequestStore;
  trades: TradeStore;
  ledger: Ledger;
  limits: LimitStore;
  assess: Assess;
  entries: EntryChecks;
  settings(): Settings;
}

const repriced = (leg: Leg, figures: Figures | null | undefined): Leg =>
  figures ? { ...leg, risk: figures.risk ?? leg.risk, ticks: leg.ticks && { ...leg.ticks, from: figures.price } } : leg;

export function cardHandlers(needs: Needs): Handlers<'list_cards'> {
  const { accounts, venues, sessions, requests, trades, ledger, assess, entries, settings } = needs;

  /** A further leg at the present price. It is held to the figure that it was made with, so it never shows less. */
  async function revisit(record: LegRecord, { accountId, sessionId }: TradeRequest, unsent: Leg[]) {
    const { leg } = record;
    if (!leg.raisesRisk) return { record, warnings: [] };
    const venue = venues.ofLeg(leg);
    const verdict = await assess(venue, leg, ledger.look(venue), sessionId, unsent);
    const tolerance = { shown: leg.risk, percent: settings().price_tolerance_percent, currency: leg.currency };
    const [why] = [...priceMoved(verdict, tolerance), ...verdict.reasons];
    const risk = leg.risk === null ? null : Math.max(leg.risk, verdict.figures?.risk ?? 0);
    const which = leg.accountId === accountId ? `“${describeLeg(leg)}”` : `The copy on ${venue.account.name}`;
    const warnings = why ? [`${which} would not be sent now: ${why.message}`] : [];
    return { record: { ...record, leg: { ...leg, risk } }, warnings };
  }

  async function cardOf(request: TradeRequest): Promise<Card> {
    const { sessionId, currency } = request;
    const venue = venues.get(request.accountId, request.mode, request.legs[0]?.leg.book);
    const [first, ...others] = request.legs;
    const leg = first?.leg;
    const look = ledger.look(venue);
    const sight = await look.catch(() => null);
    const unsent = request.legs.map((record) => record.leg);
    const verdict = leg && (await assess(venue, leg, look, sessionId, unsent));
    const figures = figuresView(verdict?.figures ?? null, unsent, currency);
    const view = requestView(request);

    const further = await Promise.all(others.map((record) => revisit(record, request, unsent)));
    const present = first ? [{ ...first, leg: repriced(first.leg, verdict?.figures) }] : [];
    const legs = [...present, ...further.map(({ record }) => record)];
    const shown = previewOfRequest({ ...request, legs }, accounts);
    // One exit that cannot go holds up no other.
    const blocks = others.length === 0 || leg?.raisesRisk;
    const reasons = verdict?.reasons ?? [];
    const warnings = [
      ...(blocks ? [] : reasons.map(({ message }) => `The first of these would not be sent now: ${message}`)),
      ...further.flatMap((copy) => copy.warnings),
      ...shown.warnings,
      ...(await entries.newsWarnings(legs.map((record) => record.leg))),
    ];
    return {
      request: view,
      preview: { ...shown, warnings },
      account_name: venue.account.name,
      session_name: sessionId === null ? null : sessions.get(sessionId).name,
      quote: verdict?.quote ? quoteView(verdict.quote) : null,
      chart_timeframe: leg ? nearestTimeframe(venue.feed, leg.instruction.symbol, CHART_TIMEFRAME) : CHART_TIMEFRAME,
      ...figures,
      risk_amount: figures.risk_amount ?? view.risk_amount,
      blockers: blocks ? reasons : [],
      warnings,
      in_challenge: leg?.instruction.kind === 'open' && needs.limits.get(leg.login).challenge_target_percent !== null,
      open_on_symbol: trades
        .activeIn(venue.key)
        .filter(
          ({ symbol, id }) => symbol === leg?.instruction.symbol && id !== leg.tradeId && !leg.after?.includes(id),
        )
        .map((trade) => tradeView(trade, sight?.state ?? null)),
    };
  }

  return {
    list_cards: async () => ({ cards: await Promise.all(requests.inStatus(['awaiting_approval']).map(cardOf)) }),
  };
}
