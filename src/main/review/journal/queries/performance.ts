import type Sqlite from 'better-sqlite3';
import { breakdown, byPeriod, type Group, largestGroups } from '#engine/statistics/breakdowns';
import { balanceCurve, downsample } from '#engine/statistics/curves';
import { summarize } from '#engine/statistics/summary';
import { groupView, performanceView, pointView } from '#engine/statistics/views';
import { hourOf, type Period, periodStart, WEEKDAYS, weekdayOf } from '#engine/wall-time';
import { dateIn, zoneNamed } from '#engine/zones';
import { formatClock } from '#shared/format';
import { sum, toMajor } from '#shared/money';
import type { EpochMs, Money } from '#shared/units';
import { HOUR_MS } from '#shared/units';
import type { Fact, Facts } from './facts';
import { describe, inScope, type Scope } from './scope';

const MAX_PERIODS = 62;
const MAX_SESSIONS = 10;
const NO_PLAYBOOK = 'No playbook';

export function performanceQueries(sqlite: Sqlite.Database, facts: Facts) {
  const closedIn = (scope: Omit<Scope, 'currency'>) =>
    facts.closed().filter((fact) => inScope(scope, fact, fact.closedAt));

  /** Works back from the present balance, so a deposit counts as if it had been there from the start. */
  function balanceBefore([first]: readonly Fact[], balance: Money | null): Money | null {
    if (!first || balance === null) return null;
    const bookedSince = (fact: Fact) =>
      fact.accountId === first.accountId &&
      fact.money === first.money &&
      (fact.status !== 'closed' || fact.closedAt >= first.closedAt);
    const start = balance - sum(facts.all(), (fact) => (bookedSince(fact) ? fact.net : 0));
    return start > 0 ? start : null;
  }

  function overview(scope: Scope, balance: Money | null) {
    const trades = closedIn(scope);
    const about = describe(scope, trades);
    const performance = performanceView(summarize(trades, balanceBefore(trades, balance)), about.currency);
    return { trades, result: { ...about, performance } };
  }

  return {
    dashboard(scope: Scope, balance: Money | null, now: EpochMs, timezone: string) {
      const zone = zoneNamed(timezone);
      const { trades, result } = overview(scope, balance);
      const totalOf = (some: Fact[]) => ({
        trades: some.length,
        net_pnl: toMajor(
          sum(some, ({ net }) => net),
          result.currency,
        ),
      });
      function thisPeriod(period: Period) {
        const start = zone.toUtc(periodStart(now, period, zone));
        return totalOf(trades.filter(({ closedAt }) => closedAt >= start && closedAt <= now));
      }
      return {
        ...result,
        date: dateIn(zone, now),
        pnl: {
          today: thisPeriod('day'),
          this_week: thisPeriod('week'),
          this_month: thisPeriod('month'),
          all: totalOf(trades),
        },
      };
    },

    periods(scope: Scope, balance: Money | null, period: Period, timezone: string) {
      const { trades, result } = overview(scope, balance);
      const all = byPeriod(trades, period, zoneNamed(timezone));
      if (all.length > MAX_PERIODS) {
        result.notes.push(
          `The latest ${MAX_PERIODS} of ${all.length} ${period}s are listed. Pass to for earlier ones.`,
        );
      }
      return { ...result, periods: all.slice(-MAX_PERIODS).map((group) => groupView(group, result.currency)) };
    },

    session(scope: Scope, balance: Money | null) {
      const counts = sqlite
        .prepare<unknown[], [string, number]>(
          `select status, count(*) from trade_requests
           where session_id = ? and action in ('open', 'reverse') and money in (select value from json_each(?))
             and market_time >= ? and market_time < ? group by status`,
        )
        .raw()
        .all(scope.sessionId, JSON.stringify(scope.money), scope.from, scope.to);
      return { ...overview(scope, balance).result, entries_by_status: Object.fromEntries(counts) };
    },

    breakdowns(scope: Scope, limit: number, timezone: string) {
      const zone = zoneNamed(timezone);
      const trades = closedIn(scope);
      const about = describe(scope, trades);
      function largest(name: string, groups: Group<string>[]) {
        if (groups.length > limit) {
          about.notes.push(
            `${name} keeps the ${limit} largest of ${groups.length} groups. Raise limit or narrow the scope.`,
          );
        }
        return largestGroups(groups, limit).map((group) => groupView(group, about.currency));
      }
      const by = (keyOf: (fact: Fact) => string | readonly string[]) => breakdown(trades, keyOf);
      const hours = breakdown(trades, ({ openedAt }) => hourOf(openedAt, zone));
      return {
        ...about,
        symbol: largest(
          'symbol',
          by(({ symbol }) => symbol),
        ),
        playbook: largest(
          'playbook',
          by(({ playbooks }) => (playbooks.length > 0 ? playbooks : NO_PLAYBOOK)),
        ),
        agent: largest(
          'agent',
          by(({ agent }) => agent),
        ),
        side: largest(
          'side',
          by(({ side }) => side),
        ),
        tag: largest(
          'tag',
          by(({ tags }) => tags),
        ),
        hour: largest(
          'hour',
          hours.map((group) => ({ ...group, key: formatClock(group.key * HOUR_MS) })),
        ),
        weekday: largest(
          'weekday',
          by(({ openedAt }) => WEEKDAYS[weekdayOf(openedAt, zone)] ?? ''),
        ),
      };
    },

    curve(scope: Scope, balance: Money | null, maxPoints: number) {
      const trades = closedIn(scope);
      const about = describe(scope, trades);
      const start = balanceBefore(trades, balance);
      const curve = balanceCurve(trades, start ?? 0);
      const points = downsample(curve, maxPoints).map((point) => pointView(point, about.currency));
      if (points.length < curve.time.length) {
        about.notes.push(
          `${points.length} of ${curve.time.length} points are kept. Narrow from and to for more detail.`,
        );
      }
      return { ...about, basis: start === null ? ('cumulative_pnl' as const) : ('balance' as const), points };
    },

    sessions(scope: Omit<Scope, 'currency'>, sessionIds: string[] | undefined) {
      const bySession = Map.groupBy(closedIn(scope), ({ sessionId }) => sessionId);
      const lastClose = (id: string) => bySession.get(id)?.at(-1)?.closedAt ?? 0;
      const ids =
        sessionIds ?? [...bySession.keys()].filter((id) => id !== null).sort((a, b) => lastClose(b) - lastClose(a));
      const rows = ids.slice(0, MAX_SESSIONS).flatMap((id) =>
        [...Map.groupBy(bySession.get(id) ?? [], ({ money }) => money)].flatMap(([money, ofKind]) =>
          [...Map.groupBy(ofKind, ({ currency }) => currency)].map(([currency, trades]) => ({
            session_id: id,
            money,
            currency,
            performance: performanceView(summarize(trades, null), currency),
          })),
        ),
      );
      const cut = `The ${MAX_SESSIONS} of ${ids.length} sessions that traded last are shown. Pass session_ids for others.`;
      return { rows, notes: ids.length > MAX_SESSIONS ? [cut] : [] };
    },
  };
}
