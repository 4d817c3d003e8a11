import type { LegView } from '#shared/catalogue/execution';
import type { SavedLeg } from '../app/records';

/** What a person has allowed one leg to do. */
export type Permit = Pick<
  LegView,
  | 'kind'
  | 'account_id'
  | 'trade_id'
  | 'symbol'
  | 'side'
  | 'volume'
  | 'stop_loss'
  | 'group'
  | 'cancel_if_price'
  | 'exit_rules'
>;

/** By the tag of the leg. */
export type Permits = Map<string, Permit>;

/** For an order that had no card. */
export const permitOf = ({ leg, tradeId }: SavedLeg): Permit => ({
  kind: leg.instruction.kind,
  account_id: leg.accountId,
  trade_id: tradeId,
  symbol: leg.instruction.symbol,
  side: leg.side,
  volume: 'volume' in leg.instruction ? leg.instruction.volume : 0,
  stop_loss: 'stopLoss' in leg.instruction ? leg.instruction.stopLoss : null,
  group: (leg.instruction.kind === 'open' && leg.group) || null,
  cancel_if_price: leg.cancelAt?.price ?? null,
  exit_rules: leg.exitRules ?? null,
});

export const requestOf = (tag: string): string => `req_${tag.split('-')[0]}`;
