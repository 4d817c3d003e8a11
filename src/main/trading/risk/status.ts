import { checkCalendar, entryBlackouts, type NewsSource, nameOfEvent } from '#engine/risk/blackout';
import { minisIn } from '#engine/risk/contract-limits';
import { leadingDrawdown } from '#engine/risk/drawdown';
import { countedUnder, tradesToday } from '#engine/risk/exposure-limits';
import type { Finding } from '#engine/risk/keeper';
import { bindingLines, lacksOpeningEquity } from '#engine/risk/lines';
import type { Agreed } from '#engine/risk/occasions';
import { nextFlatten, protectionsInWords } from '#engine/risk/outlook';
import { openRiskOf } from '#engine/risk/snapshot';
import { unpricedSymbols } from '#engine/risk/unknown-risk';
import { lossDoubtOf } from '#engine/risk/unshown-loss';
import type { RiskStatus } from '#shared/catalogue/risk';
import { reason } from '#shared/denials';
import { formatMoney, toMajor, toMajorOrNull } from '#shared/money';
import { faultInNewsCurrencies } from '#shared/news-currencies';
import { toIso, toIsoOrNull } from '#shared/units';
import { loginOf } from '../../markets/accounts/tables';
import { tradeSourceOf, type Venue } from '../../markets/accounts/venues';
import { challengeView, lineView, programmeAt } from './challenge-status';
import type { KillSwitch } from './halt';
import type { LimitStore } from './limits';
import type { Readings } from './readings';
import type { Rulebook } from './rulebook';
import type { RequestsToday } from './server-requests';

interface Needs {
  limits: LimitStore;
  killSwitch: KillSwitch;
  rulebook: Rulebook;
  readings: Readings;
  calendar: NewsSource;
  requestsToday(venue: Venue): RequestsToday | null;
  agreementOf(venue: Venue): Agreed | null;
}

const lineViews = ({ sets, snapshot }: Finding, pooled: boolean): RiskStatus['lines'] =>
  bindingLines(sets, snapshot).map((line) => ({ ...lineView(line, snapshot), pooled }));

function drawdownView({ sets, snapshot }: Finding): RiskStatus['drawdown'] {
  const drawdown = leadingDrawdown(sets, snapshot);
  if (!drawdown) return null;
  const { floor, peak, lock, trails, doubt } = drawdown;
  const { currency } = snapshot;
  return {
    floor: toMajor(floor, currency),
    peak: toMajor(peak, currency),
    locked: trails !== 'fixed' && floor === lock,
    doubt,
  };
}

/** Further than any challenge moves an account from where it began. */
const OTHER_SIZE_SHARE = 0.2;

/** A preset for another size puts the drawdown's floor out of reach, or above the balance. */
function sizeWarnings({ sets, snapshot: { capital, origin, currency, peaks } }: Finding): string[] {
  const isGiven = sets.some((set) => set.max_drawdown !== null && Boolean(set.initial_capital));
  if (!isGiven || peaks?.told || Math.abs(origin - capital) <= capital * OTHER_SIZE_SHARE) return [];
  const [given, listed] = [capital, origin].map((amount) => formatMoney(amount, currency));
  return [
    `The drawdown is measured from an initial capital of ${given}, and this account’s history begins at ${listed}. Check that the preset is for an account of this size.`,
  ];
}

const warningsOf = ({ sets }: Finding): string[] =>
  sets.flatMap(({ news_currencies }, place) => {
    const fault = faultInNewsCurrencies(news_currencies);
    const whose = place === 0 ? 'this account’s limits' : 'the global limits';
    return fault
      ? `Correct the news currencies in ${whose}. ${fault} Until then a blackout counts every currency.`
      : [];
  });

export type RiskStatusOf = (venue: Venue) => Promise<RiskStatus>;

export const createRiskStatus =
  ({ limits, killSwitch, rulebook, readings, calendar, requestsToday, agreementOf }: Needs): RiskStatusOf =>
  async (venue) => {
    const assessment = await rulebook.assess(venue, readings);
    const { own, pool } = assessment;
    const { sets, snapshot } = own;
    const { currency, exposures, streaks } = snapshot;
    const effective = limits.effective(loginOf(venue.account));
    const lines = lineViews(own, false);
    const daily = lines.find(({ rule }) => rule === 'daily_loss');
    const rooms = lines.filter((line) => line === daily || line.rule === 'drawdown').map(({ room }) => room);
    const requests = requestsToday(venue);
    const agreed = agreementOf(venue);
    const lossDoubt = lossDoubtOf(snapshot) ?? (pool && lossDoubtOf(pool.snapshot));
    const pendingOrders = exposures.filter(({ pending }) => pending).length;
    return {
      ...tradeSourceOf(venue),
      ...(venue.own && { session_id: venue.own.sessionId }),
      balance: toMajor(snapshot.balance, currency),
      equity: toMajor(snapshot.equity, currency),
      credit: toMajor(assessment.funds.credit, currency),
      day_start: toIso(snapshot.dayStart),
      day_pnl: toMajor(snapshot.equity - snapshot.dayStartBalance, currency),
      week_pnl: toMajor(snapshot.equity - snapshot.weekStartBalance, currency),
      daily_loss_limit: daily?.size ?? null,
      daily_headroom: rooms.length > 0 ? Math.min(...rooms) : null,
      open_risk: toMajorOrNull(openRiskOf(exposures), currency),
      unpriced_symbols: [...unpricedSymbols(exposures).keys()],
      open_positions: exposures.length - pendingOrders,
      pending_orders: pendingOrders,
      trades_today: tradesToday(effective, snapshot),
      loss_streak: Math.max(streaks.ours.losses, effective.count_foreign_trades ? streaks.all.losses : 0),
      server_requests: requests && { today: requests.count, limit: requests.limit, slowed: requests.slowed },
      lines: [...lines, ...(pool ? lineViews(pool, true) : [])],
      pool_doubt: assessment.poolDoubt,
      ...(lossDoubt && { loss_doubt: lossDoubt }),
      breaches: [
        ...rulebook.blocks(assessment),
        ...checkCalendar(sets, calendar, snapshot.time),
        ...(effective.allowed_symbols?.length === 0
          ? [reason('symbol_not_allowed', 'The limits allow no symbol.')]
          : []),
      ],
      warnings: [...warningsOf(own), ...sizeWarnings(own)],
      blackouts: [
        ...new Set(
          entryBlackouts(sets, calendar, snapshot.time).map(
            ({ event, to }) => `${nameOfEvent(event)}, until ${toIso(to)}`,
          ),
        ),
      ],
      protections: agreed ? protectionsInWords(agreed) : [],
      next_flatten_at: toIsoOrNull(agreed && nextFlatten(agreed, snapshot.time)),
      needs_opening_equity: sets.some((set) => lacksOpeningEquity(set, snapshot)),
      drawdown: drawdownView(own),
      contracts: effective.max_contracts === null ? null : minisIn(countedUnder(effective, snapshot)),
      opposing: rulebook.opposition.standingPairs(venue, exposures, readings),
      challenge: challengeView(programmeAt(limits, venue), snapshot, effective.max_risk_per_trade_percent),
      limits: effective,
      halt: killSwitch.current(),
    };
  };
