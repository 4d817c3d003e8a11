import { SYSTEM } from '#shared/actor';
import { AppError, hasCode, messageOf } from '#shared/errors';
import { SECOND_MS } from '#shared/units';
import type { Venues } from '../../markets/accounts/venues';
import type { Uses } from '../../platform/events/foundation';
import type { Inbox } from '../../platform/inbox/inbox';
import { ModelFailure } from '../../platform/models/failures';
import { repeat } from '../../platform/runtime/clock';
import { ACTIVE } from '../../trading/orders/ledger/trade-store';
import type { Trading } from '../../trading/orders/orders';
import type { Sessions } from '../../trading/sessions/sessions';
import { type AutonomousSession, isAutonomous } from '../../trading/sessions/tables';
import type { CycleStore } from './cycle-store';
import { Outdated, type RunCycle } from './run-cycle';
import type { Schedule, Watch } from './schedule';
import type { TakeTurn } from './turns';

/** A shut market sends no ticks, and hours and budgets still turn. */
const IDLE_LOOK_MS = 15 * SECOND_MS;

interface Needs extends Uses<'changes' | 'clock' | 'log'> {
  venues: Venues;
  sessions: Sessions;
  inbox: Inbox;
  trading: Pick<Trading, 'trades'>;
  cycles: CycleStore;
  schedule: Schedule;
  runCycle: RunCycle;
  takeTurn: TakeTurn;
}

interface Runner extends Watch {
  session: AutonomousSession;
  /** Its look at the market that is under way, with the cycle that this may start. */
  busy: Promise<void> | null;
  cycle: AbortController | null;
}

const isDriven = ({ state }: AutonomousSession) => state === 'running' || state === 'time-paused';

/** Drives each autonomous session that is running or waiting for its hours, one cycle at a time. */
export function startEngine(needs: Needs) {
  const { changes, clock, log, venues, sessions, inbox, trading, cycles, schedule, runCycle, takeTurn } = needs;
  const runners = new Map<string, Runner>();
  let closing = false;

  /** With a trade left to itself this is a matter of risk, which reaches the trader's toasts and phone. */
  function alert({ id, name }: AutonomousSession, what: string, why: string, until: string): void {
    const title = `The session “${name}” ${what}`;
    if (trading.trades.page({ session_id: id, limit: 1 }, ACTIVE).length === 0) {
      inbox.post({ category: 'system', severity: 'warning', title, body: why });
      return;
    }
    const body = `Its trades keep their stops and exit rules, and the model does not manage them until ${until}. ${why}`;
    inbox.post({ category: 'risk', severity: 'critical', title: `${title}, with a trade open`, body });
  }

  function onFailure(session: AutonomousSession, error: unknown): void {
    if (error instanceof Outdated || !isDriven(session)) return;
    if (hasCode(error, 'unavailable') && !(error instanceof ModelFailure)) {
      // The market is shut or the broker is silent, and the next tick tries again.
      sessions.explain(SYSTEM, session.id, error.message);
      return;
    }
    const expected = error instanceof AppError;
    if (!expected) log.error({ err: error, session: session.id }, 'A cycle failed');
    changes.commit(() => {
      sessions.move(SYSTEM, session.id, expected ? 'pause' : 'fail', messageOf(error));
      alert(session, expected ? 'is paused' : 'has failed', messageOf(error), 'you start it again');
    });
  }

  async function look(runner: Runner): Promise<void> {
    const { id, accountId } = runner.session;
    const { feed } = venues.get(accountId);
    const outOfHours = schedule.hoursReason(runner.session, feed);
    if (runner.session.state === 'time-paused') {
      const reason = outOfHours ?? schedule.budgetReason(runner.session);
      if (reason === null) sessions.move(SYSTEM, id, 'hours_opened');
      else if (reason !== runner.session.stateReason) sessions.explain(SYSTEM, id, reason);
    } else if (outOfHours) sessions.move(SYSTEM, id, 'hours_closed', outOfHours);
    if (runner.session.state !== 'running') return;

    runner.cycle = new AbortController();
    const { signal } = runner.cycle;
    const waking = await schedule.wakingOf(runner.session, feed, runner);
    if (!waking || signal.aborted) return;
    // Checked only now, since a pause withdraws the card that the last cycle may have left waiting.
    const spent = schedule.budgetReason(runner.session);
    if (spent) {
      sessions.move(SYSTEM, id, 'hours_closed', spent);
      return alert(runner.session, 'waits for tomorrow', spent, 'then');
    }
    try {
      await runCycle(runner.session, waking, signal);
      if (runner.session.state === 'running') sessions.explain(SYSTEM, id, null);
    } finally {
      const [last] = cycles.latest(id, 1);
      if (last?.id !== runner.last?.id) {
        Object.assign(runner, { last, checkedUntil: 0, tradesChanged: true });
        runner.justStarted &&= signal.aborted;
      }
    }
  }

  function poke(runner: Runner): Promise<void> {
    if (closing || !isDriven(runner.session)) return runner.busy ?? Promise.resolve();
    // It starts a moment later, so that the state changes that it makes find it busy.
    runner.busy ??= takeTurn()
      .then(() => (closing ? undefined : look(runner)))
      .catch((error: unknown) => onFailure(runner.session, error))
      .catch((err: unknown) => log.error({ err }, 'A cycle’s failure could not be recorded'))
      .finally(() => {
        runner.busy = null;
        if (!isDriven(runner.session)) runners.delete(runner.session.id);
      });
    return runner.busy;
  }

  function follow(id: string, justStarted: boolean): void {
    const session = sessions.get(id);
    if (!isAutonomous(session)) return;
    const runner = runners.get(id) ?? {
      session,
      last: cycles.latest(id, 1)[0],
      justStarted,
      tradesChanged: true,
      checkedUntil: 0,
      busy: null,
      cycle: null,
    };
    runner.session = session;
    runner.justStarted ||= justStarted;
    if (session.state !== 'running') runner.cycle?.abort(new Outdated(`The session was ${session.state}`));
    if (isDriven(session) || runner.busy) runners.set(id, runner);
    else runners.delete(id);
    void poke(runner);
  }

  changes.on('session.', ({ action, actor, subjectId }) =>
    follow(subjectId, action === 'session.running' && actor.kind !== 'system'),
  );
  changes.on('trade.', ({ action, subjectId }) => {
    if (!/^trade\.(open|merged|closed)$/.test(action)) return;
    const runner = runners.get(trading.trades.get(subjectId).sessionId ?? '');
    if (runner) runner.tradesChanged = true;
  });

  const stopFollowing = venues.onTick(async (accountId) => {
    const own = [...runners.values()].filter(({ session }) => session.accountId === accountId);
    if (own.length === 0) return;
    if (venues.get(accountId).feed.kind() !== 'replay') return void own.map(poke);
    // A replay's bar waits for each session: for a cycle that is under way, and then for the one that it wakes.
    await Promise.all(own.map((runner) => (runner.busy ?? Promise.resolve()).then(() => poke(runner))));
  });
  const stopLooking = repeat(clock, IDLE_LOOK_MS, async () => runners.forEach(poke));
  for (const { id } of sessions.active()) follow(id, false);

  return {
    isBusy: (): boolean => runners.size > 0,

    async close(): Promise<void> {
      closing = true;
      stopFollowing();
      stopLooking();
      for (const { cycle } of runners.values()) cycle?.abort(new Outdated('The app was closed'));
      await Promise.all([...runners.values()].map(({ busy }) => busy));
    },
  };
}
