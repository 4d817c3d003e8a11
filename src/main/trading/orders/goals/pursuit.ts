import { LRUCache } from 'lru-cache';
import type { ChangeWish } from '#engine/drafting/wish';
import { SYSTEM } from '#shared/actor';
import { reason } from '#shared/denials';
import { type EpochMs, MINUTE_MS, SECOND_MS } from '#shared/units';
import type { Venue } from '../../../markets/accounts/venues';
import type { Uses } from '../../../platform/events/foundation';
import type { Inbox } from '../../../platform/inbox/inbox';
import { backoffMs } from '../../../platform/runtime/backoff';
import { createLanes } from '../ledger/lanes';
import type { Ledger } from '../ledger/ledger';
import type { Trade } from '../ledger/tables';
import { ACTIVE, type TradeStore } from '../ledger/trade-store';
import type { Submit } from '../path/intake';
import type { Attempts, Pace } from '../path/pace';
import type { Planner } from '../path/planner';
import type { Waiting } from '../path/waiting';
import type { RequestStore } from '../requests/store';
import type { TradeRequest } from '../requests/tables';
import type { Goal, StepFor } from './goal';
import { givenUpReport, metReport, unmetReport } from './reports';

const BACKOFF = { firstMs: 2 * SECOND_MS, longestMs: 2 * MINUTE_MS };
/** While each round ends some more, the next follows at once, this many times. */
const MAX_ROUNDS = 10;
const DROPPED = reason('interrupted', 'It was called off or replaced before this was sent.');

interface Needs extends Uses<'changes' | 'clock'> {
  ledger: Ledger;
  trades: TradeStore;
  requests: RequestStore;
  stepFor: StepFor;
  pace: Pace;
  planner: Planner;
  submit: Submit;
  waiting: Waiting;
  inbox: Inbox;
}

interface Step {
  trade: Trade;
  action: 'close' | 'cancel';
}

const symbolsOf = (steps: Step[]) => steps.map(({ trade }) => trade.symbol);

interface Setback {
  failures: number;
  retryAt: EpochMs;
  /** How things stood then. A change in it is a reason to try at once. */
  outline: string;
  /** The steps that were left, and the attempts at just those. */
  work: string;
  attempts: Attempts;
}

export interface Turn {
  /** Whether a person has just asked, so that it is tried whatever the pause or the connection. */
  now?: boolean;
  /** Gets each request that is made. */
  onRequest?(id: string): void;
  /** Runs in the transaction that tells the trader that the goal is met. */
  onMet(): void;
  /** Asked before each round, since a goal can be called off while a broker is being waited for. */
  stands(): boolean;
}

export type Pursuit = ReturnType<typeof createPursuit>;

/** Closes and cancels through the order path until a fresh read of the broker shows a goal met. */
export function createPursuit(needs: Needs) {
  const { changes, clock, ledger, trades, requests, stepFor, pace, planner, submit, waiting, inbox } = needs;
  const turns = createLanes();
  const setbacks = new LRUCache<string, Setback>({ max: 500 });
  let stopped = false;

  async function survey({ venue, targets }: Goal) {
    const sight = await ledger.look(venue, 'exit').catch(() => null);
    const needed = targets.map((target) => {
      const trade = trades.get(target.tradeId);
      return { trade, action: stepFor(trade, target, sight) };
    });
    const steps = needed.filter((step): step is Step => step.action === 'close' || step.action === 'cancel');
    const work = JSON.stringify(steps.map(({ trade, action }) => [trade.id, action, trade.volume]));
    const outline = JSON.stringify([work, venue.offlineReason() === null, requests.unsettledLegs(venue.key).length]);
    const isGone = (trade: Trade) => stepFor(trade, { closes: true }, sight) === null;
    return { steps, work, outline, isGone, isMet: sight !== null && needed.every(({ action }) => !action) };
  }

  /** A position can grow past the largest order that its broker takes, and then goes in pieces. */
  async function wishFor({ trade, action }: Step, { feed }: Venue): Promise<ChangeWish> {
    const volume = (await feed.contract(trade.symbol).catch(() => null))?.volumeMax ?? trade.volume;
    const inPieces = action === 'close' && trade.volume > volume;
    return inPieces ? { action: 'partial_close', trade_id: trade.id, volume } : { action, trade_id: trade.id };
  }

  async function take(wish: ChangeWish, { grant, why }: Goal, turn: Turn): Promise<TradeRequest> {
    const intent = planner.change(wish, { ofSession: false, alone: true, pursued: true });
    /** Planning waits for the broker, and the goal may be dropped meanwhile. */
    async function plan() {
      const planned = await intent.plan();
      return turn.stands() ? planned : { ...planned, reasons: [DROPPED] };
    }
    const { id } = await submit({
      actor: grant.kind === 'decision' ? grant.by : SYSTEM,
      intent: { ...intent, plan },
      reasoning: grant.kind === 'decision' ? 'Flatten.' : `A protection that you confirmed. ${why}`,
      grant: () => grant,
    });
    turn.onRequest?.(id);
    return waiting.answered(id);
  }

  function report(goal: Goal, isGone: (trade: Trade) => boolean): void {
    const targets = goal.targets.map(({ tradeId }) => trades.get(tradeId));
    const ended = targets.filter((trade) => isGone(trade) && trade.status !== 'merged');
    const cancelled = ended.filter(({ status }) => status === 'cancelled').length;
    const others = trades.activeIn(goal.venue.key).filter((trade) => !isGone(trade));
    const ending = { closed: ended.length - cancelled, cancelled, filled: targets.length - ended.length, others };
    const action = goal.grant.kind === 'decision' ? 'flatten.done' : 'protections.acted';
    changes.record(SYSTEM, action, goal.venue.account.id, { why: goal.why, closed: ending.closed, cancelled });
    inbox.post(metReport(goal, ending));
  }

  async function advance(goal: Goal, turn: Turn): Promise<void> {
    const name = `${goal.venue.key}:${goal.key}`;
    const goesOn = () => !stopped && turn.stands();
    if (!goesOn()) return;
    const setback = setbacks.get(name);
    let present = await survey(goal);
    if (setback && !turn.now && setback.outline === present.outline) {
      if (clock.now() < setback.retryAt) return;
      if (await pace.holdsBack(goal.venue, symbolsOf(present.steps), setback.attempts, goal.grant.kind === 'decision'))
        return;
    }

    let answers: TradeRequest[] = [];
    for (let round = 0, before = ''; round < MAX_ROUNDS && present.work !== before; round++) {
      const mayTry = turn.now || goal.venue.offlineReason() === null;
      if (present.steps.length === 0 || !mayTry || !goesOn()) break;
      before = present.work;
      // Orders first, so that none fills after the positions are closed.
      const steps = present.steps.toSorted((a, b) => a.action.localeCompare(b.action));
      const wishes = await Promise.all(steps.map((step) => wishFor(step, goal.venue)));
      answers = await Promise.all(wishes.map((wish) => take(wish, goal, turn)));
      present = await survey(goal);
    }
    if (!goesOn()) return;

    const { steps, work, outline, isGone, isMet } = present;
    if (steps.length === 0) {
      if (!isMet) return;
      setbacks.delete(name);
      return changes.commit(() => {
        report(goal, isGone);
        turn.onMet();
      });
    }
    const failures = (setback?.failures ?? 0) + 1;
    // A round in which the broker could not be reached was no attempt.
    const earlier = setback?.work === work && answers.length > 0 ? setback.attempts : undefined;
    const attempts = await pace.failed(goal.venue, symbolsOf(steps), earlier);
    setbacks.set(name, { failures, outline, work, attempts, retryAt: clock.now() + backoffMs(failures, BACKOFF) });
    if (setback) return;
    const cause = goal.venue.offlineReason() ?? answers.flatMap(({ reasons }) => reasons)[0]?.message ?? '';
    inbox.post(
      unmetReport(
        goal,
        steps.map(({ trade }) => trade),
        cause,
      ),
    );
  }

  return {
    /** One turn at a goal. The trader hears of the first setback and of the end; in between it is retried quietly. */
    advance: (goal: Goal, turn: Turn): Promise<void> => turns.run(goal.venue.key, 'exit', () => advance(goal, turn)),

    /** Tells the trader of what a goal leaves behind when it is dropped. */
    giveUp(venue: Venue, key: string, tradeIds: readonly string[], why: string): void {
      setbacks.delete(`${venue.key}:${key}`);
      const left = tradeIds.map(trades.get).filter(({ status }) => ACTIVE.includes(status));
      if (left.length > 0) inbox.post(givenUpReport(venue, left, why));
    },

    /** No further step is taken, and this resolves once the present ones have ended. */
    stop(): Promise<unknown> {
      stopped = true;
      return turns.idle();
    },
  };
}
