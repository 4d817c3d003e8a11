import type { OrderType } from '#shared/trading';
import { PriceInput } from './price-input';
import type { Fields } from './use-ticket';

export const ORDER_TYPE_NAMES: Record<OrderType, string> = {
  market: 'Market',
  limit: 'Limit',
  stop: 'Stop',
  stop_limit: 'Stop-limit',
};

export const SIDE_NAMES = { buy: 'Buy', sell: 'Sell' };

interface Props extends Pick<Fields<object>, 'field'> {
  type: OrderType;
  digits: number;
  size?: string;
}

/** Where a pending order waits. */
export function PendingPrices({ type, field, ...look }: Props) {
  if (type === 'market') return null;
  if (type !== 'stop_limit') return <PriceInput label="Order price" {...look} {...field('price')} />;
  return (
    <>
      <PriceInput label="Trigger price" {...look} {...field('price')} />
      <PriceInput label="Limit price" {...look} {...field('limit_price')} />
    </>
  );
}
