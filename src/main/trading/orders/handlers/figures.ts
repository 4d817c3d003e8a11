import { percentOf, toMajorOrNull } from '#shared/money';
import type { Figures } from '../path/check-entry';

/** An entry's figures as a preview and a card both show them. */
export function figuresView(figures: Figures | null, currency: string) {
  const { risk = null, reward = null, headroomAfter = null, equity = 0 } = figures ?? {};
  return {
    risk_amount: toMajorOrNull(risk, currency),
    risk_percent: risk === null || equity <= 0 ? null : percentOf(risk, equity),
    reward_amount: toMajorOrNull(reward, currency),
    headroom_after: toMajorOrNull(headroomAfter, currency),
  };
}
