import type { Simulation } from '#engine/backtest/simulation';
import type { Holding, PendingOrder } from '#engine/holdings';
import type { StepOutcome } from '#shared/catalogue/cycles';
import { toMajor } from '#shared/money';
import { toIso } from '#shared/units';
import { sightOfPlan } from '../../../agents/autonomous-sessions/cycle/plan-sight';
import { buildPrompt } from '../../../agents/autonomous-sessions/cycle/prompt';
import type { HeldTrade, PastDecision, Situation } from '../../../agents/autonomous-sessions/cycle/situation';
import type { Step } from '../../../agents/autonomous-sessions/cycle/steps';
import type { Holdings } from '../../../agents/autonomous-sessions/cycle/wake';
import { NO_ORDER } from '../../../agents/autonomous-sessions/outcomes';
import { sawOf } from '../../../agents/autonomous-sessions/views';
import { quoteIn, undisguised } from './disguise';
import type { Stage } from './stage';

const RECENT_TRADES = 5;
const LONGEST_NOTE = 200;

/** Closed and merged trades keep no ticket, so the newest stands under its number. */
export const holdingsOf = ({ positions, orders, closedTrades, merges }: Simulation): Holdings =>
  Object.fromEntries([
    ...positions.map(({ ticket }) => [ticket, 'open']),
    ...orders.map(({ ticket }) => [ticket, 'pending']),
    ...(closedTrades.length > 0 ? [[`closed ${closedTrades.length}`, 'closed']] : []),
    ...(merges > 0 ? [[`merged ${merges}`, 'merged']] : []),
  ]);

function tradesOf({ simulation, guise }: Stage): HeldTrade[] {
  const level = (price: number | null) => (price === null ? null : guise.price(price));
  const held =
    (status: HeldTrade['status']) => (holding: Holding & Partial<Pick<PendingOrder, 'type' | 'trigger'>>) => ({
      trade_id: holding.ticket,
      status,
      side: holding.side,
      order_type: holding.type ?? ('market' as const),
      volume: holding.volume,
      entry_price: guise.price(holding.price),
      stop_loss: level(holding.stopLoss),
      take_profit: level(holding.takeProfit),
      opened_at: toIso(holding.time + guise.shiftMs),
      ...sightOfPlan(
        simulation.planOf(holding.ticket),
        { ...holding, pending: status === 'pending' },
        simulation.contract,
        guise,
      ),
    });
  return [...simulation.positions.map(held('open')), ...simulation.orders.map(held('pending'))];
}

function accountOf({ simulation, guise, dataPackage }: Stage) {
  const { currency } = simulation.contract;
  const [balance, equity] = [simulation.balance(), simulation.equity()].map((money) => toMajor(money, currency));
  const recent_trades = simulation.closedTrades.slice(-RECENT_TRADES).map((trade) => ({
    side: trade.side,
    entry_price: guise.price(trade.entryPrice),
    exit_price: guise.price(trade.exitPrice),
    realized_pnl: toMajor(trade.net, currency),
    close_reason: trade.reason,
    closed_at: toIso(trade.closedAt + guise.shiftMs),
  }));
  return {
    ...(dataPackage.include_account && { account: { currency, balance, equity } }),
    ...(dataPackage.include_recent_trades && { recent_trades }),
  };
}

/** The question of a cycle at the simulation's present time, built as a live session's is. */
export async function questionAt(stage: Stage, wokenBy: string, recent: PastDecision[]) {
  const { feed, guise, simulation } = stage;
  const spec = guise.contract;
  const { images = [], ...market } = await stage.readMarket();
  const situation: Situation = {
    now: feed.now(),
    wokenBy,
    spec,
    quote: quoteIn(guise, simulation.quote()),
    market: { ...market, ...accountOf(stage) },
    context: await stage.readContext(),
    trades: tradesOf(stage),
    nets: simulation.nets,
    entryAwaitsApproval: false,
    recent,
    rejections: [],
  };
  const question = { ...buildPrompt(stage.readBrief(), situation), images: images.flatMap(({ data }) => data ?? []) };
  return { situation, question, saw: sawOf(situation, market) };
}

/** Carries out a step at the bar's close. There is no card: a backtest shows the model left to itself. */
export function place(stage: Stage, step: Step, reasoning: string): StepOutcome {
  if ('refused' in step) return { ...NO_ORDER, reasons: [step.refused] };
  const wish = undisguised(stage.guise, step);
  const skipped = stage.simulation.place('entry' in wish ? { ...wish, note: reasoning.slice(0, LONGEST_NOTE) } : wish);
  const summary =
    'entry' in step
      ? `Open a ${step.entry.order_type.replace('_', '-')} ${step.entry.side}, stop ${step.entry.stop_loss}`
      : `Trade ${step.change.trade_id}: ${step.change.action.replace('_', ' ')}`;
  return { ...NO_ORDER, summary, status: skipped ? 'denied' : 'done', reasons: skipped ? [skipped.message] : [] };
}
