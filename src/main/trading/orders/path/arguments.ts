import type { ChangeWish, OrderWish } from '#engine/drafting/wish';
import { AppError } from '#shared/errors';
import { type ExitRules, exitRulesSchema } from '#shared/exit-rules';

export function exitRulesOf(wish: OrderWish): ExitRules | undefined {
  const rules = exitRulesSchema.parse(wish);
  return Object.values(rules).some((value) => value !== undefined) ? rules : undefined;
}

export function checkWish(wish: OrderWish): void {
  const { volume, risk_percent, stop_loss } = wish;
  if (exitRulesOf(wish) && stop_loss === undefined)
    throw new AppError('invalid_input', 'Exit rules are measured from a stop_loss, so they need one.');
  if (wish.partial_exit_percent !== undefined && wish.partial_exit_at_r === undefined) {
    throw new AppError('invalid_input', 'partial_exit_percent needs partial_exit_at_r.');
  }
  if ((volume === undefined) === (risk_percent === undefined)) {
    throw new AppError('invalid_input', 'Give exactly one of volume (lots) and risk_percent.');
  }
  if (risk_percent !== undefined && stop_loss === undefined) {
    throw new AppError('invalid_input', 'Sizing by risk_percent needs a stop_loss.');
  }
}

const ARGUMENTS: Record<ChangeWish['action'], { needs?: keyof ChangeWish; takes: (keyof ChangeWish)[] }> = {
  close: { needs: 'trade_id', takes: ['account_id', 'mode'] },
  partial_close: { needs: 'trade_id', takes: ['account_id', 'mode', 'volume'] },
  modify: { needs: 'trade_id', takes: ['account_id', 'mode', 'stop_loss', 'take_profit', 'price'] },
  cancel: { needs: 'trade_id', takes: ['account_id', 'mode'] },
  close_all: { takes: ['account_id', 'mode'] },
  cancel_all: { takes: ['account_id', 'mode'] },
};

/** An argument that the action would ignore is refused: `close` with a volume must not close everything. */
export function checkArguments({ action, ...given }: ChangeWish): void {
  const { needs, takes } = ARGUMENTS[action];
  const refuse = (problem: string) => new AppError('invalid_input', `${action} ${problem}`);
  const stray = Object.keys(given).find((name) => name !== needs && !takes.includes(name as keyof ChangeWish));
  if (stray) throw refuse(`takes no ${stray}.${stray === 'volume' ? ' Use partial_close.' : ''}`);
  if (needs && given.trade_id === undefined) throw refuse('needs a trade_id, from list_active_trades.');
  if (action === 'partial_close' && given.volume === undefined) throw refuse('needs a volume.');
  if (action === 'modify' && (given.stop_loss ?? given.take_profit ?? given.price) === undefined) {
    throw refuse('needs a stop_loss, a take_profit or a price.');
  }
}
