import { shareOf } from '../../../engine/risk/rules';
import { type Reason, reason } from '../../../shared/denials';
import { formatMoney } from '../../../shared/money';
import type { Money } from '../../../shared/units';
import type { Verdict } from './check-entry';

export interface Tolerance {
  /** The money at risk that the trader was shown. */
  shown: Money | null;
  percent: number;
  currency: string;
}

const ceilingOf = (shown: Money, percent: number) => shown + shareOf(shown, percent);

export function priceMoved({ figures }: Verdict, { shown, percent, currency }: Tolerance): Reason[] {
  if (shown === null || figures?.risk == null || figures.risk <= ceilingOf(shown, percent)) return [];
  const [from, to] = [shown, figures.risk].map((money) => formatMoney(money, currency));
  return [
    reason(
      'price_moved',
      `The money at risk grew from ${from} to ${to}, which is more than the ${percent}% tolerance.`,
    ),
  ];
}

/** How far the price may still slip before the risk passes the tolerance. */
export function slippageLeft({ instruction, figures }: Verdict, { shown, percent }: Tolerance): number | null {
  if (instruction.kind !== 'open' || instruction.stopLoss === null || shown === null || !figures?.risk) return null;
  return Math.abs(figures.price - instruction.stopLoss) * Math.max(0, ceilingOf(shown, percent) / figures.risk - 1);
}
