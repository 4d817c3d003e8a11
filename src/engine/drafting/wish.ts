import type { Input } from '#shared/catalogue';
import type { actionFields, orderFields } from '#shared/catalogue/execution';
import type { ExitRules } from '#shared/exit-rules';

/** A new order, sized by exactly one of `volume` and `risk_percent`. */
export type OrderWish = Pick<Input<'preview_trade'>, keyof typeof orderFields> & ExitRules & { symbol: string };

export type ChangeWish = Pick<Input<'change_trade'>, keyof typeof actionFields>;

/**
 * What an agent, a model, a strategy or the trader asks for, in the words of the tools. The order path and a backtest
 * both take it as it is.
 */
export type Wish = { entry: OrderWish; note?: string } | { change: ChangeWish };
