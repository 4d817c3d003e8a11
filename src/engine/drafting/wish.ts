import type { Input } from '#shared/catalogue';
import type { actionFields, orderFields } from '#shared/catalogue/execution';

/** A new order, sized by exactly one of `volume` and `risk_percent`. A copy replaces the copies of several trades. */
export type OrderWish = Pick<Input<'preview_trade'>, Exclude<keyof typeof orderFields, 'replaces'>> & {
  symbol: string;
  replaces?: string | string[] | undefined;
};

export type ChangeWish = Pick<Input<'change_trade'>, keyof typeof actionFields>;

/**
 * What an agent, a model, a strategy or the trader asks for, in the words of the tools. The order path and a backtest
 * both take it as it is.
 */
export type Wish = { entry: OrderWish; note?: string } | { change: ChangeWish };
