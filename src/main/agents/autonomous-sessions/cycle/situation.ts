import type { Quote, SymbolSpec } from '#engine/market';
import type { AutopilotSettings, Decision } from '#shared/autopilot';
import type { StepOutcome } from '#shared/catalogue/cycles';
import type { OrderType, Side } from '#shared/trading';
import { type EpochMs, toIso } from '#shared/units';
import type { Finding } from '../../../library/findings';
import type { IdeaPlan } from './idea-fit';
import type { PlanSight } from './plan-sight';

/** A library item as the model reads it. */
export interface Reading {
  id: string;
  content: object;
}

/** What a session has been told. It stays the same from cycle to cycle. */
export interface Brief extends Pick<AutopilotSettings, 'risk_percent' | 'min_wake_minutes' | 'max_wake_minutes'> {
  instructions: string;
  /** In priority order. */
  playbooks: Reading[];
  /** A spent idea has its trade already. It is shown for managing that, and opens no other. */
  ideas: (Reading & { plan: IdeaPlan; spent?: boolean })[];
  skills: Reading[];
  /** Its research reports and learnings. */
  findings?: Finding[];
}

export interface HeldTrade extends Partial<PlanSight> {
  trade_id: string;
  status: 'pending' | 'open';
  side: Side;
  order_type: OrderType;
  volume: number;
  entry_price: number;
  stop_loss: number | null;
  take_profit: number | null;
  opened_at: string;
}

export interface PastDecision {
  time: string;
  action: Decision['action'];
  reasoning: string;
  /** What became of each order, in the app's words. */
  outcomes: string[];
}

export const RECENT_DECISIONS = 6;
const REASONING_RECALLED = 400;

export const recall = (time: EpochMs, { action, reasoning }: Decision, outcomes: StepOutcome[]): PastDecision => ({
  time: toIso(time),
  action,
  reasoning: reasoning.slice(0, REASONING_RECALLED),
  outcomes: outcomes.map(({ summary, status, reasons }) => [`${summary}:`, status ?? [], reasons].flat().join(' ')),
});

/** What a driver gathers for one cycle. Nothing in it is later than `now`. */
export interface Situation {
  now: EpochMs;
  wokenBy: string;
  spec: SymbolSpec;
  quote: Quote;
  /** The data package's result, with closed bars only. */
  market: object;
  /** Its context layers, as they stood at `now`. */
  context: Reading[];
  /** The session's own trades, and no others. */
  trades: HeldTrade[];
  /** The account keeps one position in each symbol. */
  nets: boolean;
  entryAwaitsApproval: boolean;
  /** Oldest first. */
  recent: PastDecision[];
  rejections: { time: string; order: string; note: string }[];
}
