import { useOperation } from '../../kit/api/client';
import { formatPrice } from '../../kit/format/figures';

/** A symbol's digits and, while `live`, its bid at those digits. */
export function useBid(account_id: string, symbol: string | undefined, live = true) {
  const market = symbol ? { symbol, account_id } : null;
  const digits = useOperation('get_symbol_info', market, { refresh: 'never' }).data?.symbol.digits;
  const quote = useOperation('get_quote', live ? market : null, { refresh: 'ticks' });
  const current = live && digits !== undefined && quote.data?.stale === false && !quote.error;
  return { digits, bid: current ? formatPrice(quote.data?.bid ?? null, digits) : undefined };
}
