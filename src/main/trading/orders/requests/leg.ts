import type { Instruction } from '#engine/fills/instructions';
import type { Levels } from '#engine/holdings';
import type { ExitRules } from '#shared/exit-rules';
import type { Mode, OrderType, Side } from '#shared/trading';
import type { Lots, Money, Price } from '#shared/units';

/** A trade as it stood when a change to it was asked for. */
interface Prior extends Levels {
  pending: boolean;
  volume: Lots;
  price: Price;
  /** What its stop risked, where a change moves that. */
  risk?: Money | null;
}

/** One order for one account, frozen when it is requested. What the trader approves is this and nothing else. */
export interface Leg {
  accountId: string;
  mode: Mode;
  /** The broker's `server/login`. */
  login: string;
  currency: string;
  instruction: Instruction;
  side: Side;
  orderType: OrderType;
  digits: number;
  /** Null for a new trade. */
  tradeId: string | null;
  prior: Prior | null;
  /** True of every entry, and of any change that can lose more. */
  raisesRisk: boolean;
  /** The money at risk when it was requested; for a change, with its new levels. */
  risk: Money | null;
  /** Approving the entry approves these as protections. */
  exitRules?: ExitRules;
  /** One step of a Flatten or a protection, which goes on until the broker shows its goal met and reports for it. */
  pursued?: true | undefined;
}
