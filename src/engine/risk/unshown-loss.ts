import { formatMoney } from '#shared/money';
import type { Money } from '#shared/units';
import type { RiskSnapshot } from './snapshot';

/** The equity that entries may count on. Breaches and protections go by the broker's own figure. */
export const sureEquity = ({ equity, unshownLoss = 0 }: RiskSnapshot): Money => equity - unshownLoss;

/** Why there is less room than equity and the floors suggest. */
export const lossDoubtOf = ({ unshownLoss, currency }: RiskSnapshot): string | undefined =>
  unshownLoss
    ? `${formatMoney(unshownLoss, currency)} is set aside as a possible loss, because a broker’s balance and its deals disagree. That ends when they agree, or five minutes after the last move that no deal explains.`
    : undefined;
