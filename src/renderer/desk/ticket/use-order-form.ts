import { useForm } from '@mantine/form';
import { MINUTE_MS } from '#shared/units';
import { asOfIn } from '../../kit/components/as-of-field';
import { holdsRefusedNumber, numberOf, type Typed } from '../../kit/format/numbers';
import type { OrderDraft } from './tickets';

/** A level of 0 is no level, as in the terminal. */
const levelOf = (typed: Typed) => (typed === 0 ? undefined : numberOf(typed));

/** An instant as a date-and-time field holds it: on the trader's clock, to the minute. */
function localOf(iso: string | null | undefined): string {
  if (!iso) return '';
  const instant = new Date(iso);
  return new Date(instant.getTime() - instant.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16);
}

export function useOrderForm(draft: OrderDraft, firstSymbol: string | undefined) {
  const form = useForm({
    initialValues: {
      symbol: draft.symbol ?? '',
      side: draft.side ?? 'buy',
      order_type: draft.order_type ?? 'market',
      sizing: draft.volume === undefined ? 'risk_percent' : 'volume',
      risk_percent: 0.5 as Typed,
      volume: (draft.volume ?? '') as Typed,
      price: (draft.price ?? '') as Typed,
      stop_loss: (draft.stop_loss ?? '') as Typed,
      take_profit: (draft.take_profit ?? '') as Typed,
      expires: localOf(draft.expires_at),
      note: draft.note ?? '',
    },
  });
  const { values } = form;
  const byRisk = values.sizing === 'risk_percent';
  const rests = values.order_type !== 'market';
  // The field holds whole minutes, so a proposal's own expiry is kept until the trader changes it.
  const expiry = values.expires === localOf(draft.expires_at) ? draft.expires_at : asOfIn(values.expires);
  const order = {
    account_id: draft.account_id,
    mode: draft.mode,
    symbol: values.symbol || firstSymbol || '',
    side: values.side,
    order_type: values.order_type,
    price: rests ? numberOf(values.price) : undefined,
    expires_at: (rests && expiry) || undefined,
    stop_loss: levelOf(values.stop_loss),
    take_profit: levelOf(values.take_profit),
    volume: byRisk ? undefined : numberOf(values.volume),
    risk_percent: byRisk ? numberOf(values.risk_percent) : undefined,
    ...draft.exit_rules,
    replaces_request_id: draft.replaces,
  };
  const complete =
    !holdsRefusedNumber(order) &&
    Boolean(order.symbol && (byRisk ? order.risk_percent && order.stop_loss : order.volume));

  /** One market's prices and lots mean nothing in another. */
  function pickSymbol(symbol: string): void {
    if (symbol !== order.symbol) form.setValues({ symbol, price: '', stop_loss: '', take_profit: '', volume: '' });
  }
  return { form, order, byRisk, complete, pickSymbol };
}
