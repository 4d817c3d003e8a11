import type { Arguments } from '#shared/catalogue';
import type { LegView } from '#shared/catalogue/execution';
import { exitRulesIn } from '#shared/exit-rules';
import { numberOf, type Typed } from '../../kit/format/numbers';
import { exitRulesOf, exitValuesOf, lackOfExits, ownTakeProfit, typed } from './exit-values';
import type { EntryDraft, OrderDraft } from './tickets';
import type { Asking } from './use-ticket';

/** What `first` holds in place of a trade's id. */
export const [NOTHING, EVERYTHING] = ['nothing', 'everything'];

/** A level of 0 is no level, as in the terminal. */
const levelOf = (level: Typed) => (level === 0 ? undefined : numberOf(level));

export const entryValuesOf = (entry: EntryDraft & Pick<OrderDraft, 'exit_rules'>) => ({
  side: entry.side ?? 'buy',
  order_type: entry.order_type ?? 'market',
  volume: typed(entry.volume),
  price: typed(entry.price),
  limit_price: typed(entry.limit_price),
  stop_loss: typed(entry.stop_loss),
  take_profit: ownTakeProfit(entry.take_profit, entry.exit_rules),
});

type EntryValues = ReturnType<typeof entryValuesOf>;

export function orderValuesOf(draft: OrderDraft) {
  const { alternatives = [], after = [], exit_rules, cancel_if_price } = draft;
  return {
    ...entryValuesOf(draft),
    symbol: draft.symbol ?? '',
    sizing: draft.volume === undefined ? 'risk_percent' : 'volume',
    risk_percent: 0.5 as Typed,
    expires_at: draft.expires_at ?? '',
    note: draft.note ?? '',
    /** The fields below are in view, and are sent, only with this. */
    planned: Boolean(alternatives.length || after.length || cancel_if_price || exitRulesIn(exit_rules ?? {})),
    levels_as: 'prices',
    stop_distance: typed(null),
    take_profit_distance: typed(null),
    cancel_if_price: typed(cancel_if_price),
    first: after.length > 1 ? EVERYTHING : (after[0] ?? NOTHING),
    // One of the same size follows the first when that is resized.
    alternatives: alternatives.map((own) =>
      entryValuesOf(own.volume === draft.volume ? { ...own, volume: undefined } : own),
    ),
    ...exitValuesOf(exit_rules),
  };
}

export type OrderValues = ReturnType<typeof orderValuesOf>;

export const byDistance = ({ planned, levels_as }: OrderValues): boolean => planned && levels_as === 'distances';

/** One market's prices, lots and trades mean nothing in another. */
export const inAnotherSymbol = (values: OrderValues, symbol: string): Partial<OrderValues> => ({
  ...entryValuesOf({ side: values.side, order_type: values.order_type }),
  symbol,
  stop_distance: '',
  take_profit_distance: '',
  cancel_if_price: '',
  first: NOTHING,
  alternatives: [],
  targets: values.targets.map((target) => ({ ...target, price: '' })),
});

const pricesOf = ({ order_type, price, limit_price }: EntryValues) => ({
  price: order_type === 'market' ? undefined : numberOf(price),
  limit_price: order_type === 'stop_limit' ? numberOf(limit_price) : undefined,
});

const levelsOf = (entry: EntryValues) => ({
  stop_loss: levelOf(entry.stop_loss),
  take_profit: levelOf(entry.take_profit),
});

const lacksPrice = ({ order_type, price, limit_price }: EntryValues) =>
  order_type !== 'market' && (price === '' || (order_type === 'stop_limit' && limit_price === ''));

function planOf(values: OrderValues) {
  const { first, order_type } = values;
  const alternatives = values.alternatives.map((own) => ({
    side: own.side,
    order_type: own.order_type as Exclude<LegView['order_type'], 'market'>,
    ...pricesOf(own),
    price: numberOf(own.price) ?? 0,
    ...levelsOf(own),
    volume: numberOf(own.volume),
  }));
  return {
    ...exitRulesOf(values),
    cancel_if_price: order_type === 'market' ? undefined : numberOf(values.cancel_if_price),
    alternatives: alternatives.length > 0 ? alternatives : undefined,
    flatten_first: first === EVERYTHING || undefined,
    replaces: first === NOTHING || first === EVERYTHING ? undefined : first,
  };
}

function lackOf(values: OrderValues, order: Arguments<'preview_order'>): string | undefined {
  const hasStop = Boolean(order.stop_loss ?? order.stop_distance);
  if (!order.symbol || !(order.volume || (order.risk_percent && hasStop)))
    return 'Set a stop-loss and a size to see what is at risk.';
  if (!values.planned) return undefined;
  if (values.alternatives.some(lacksPrice)) return 'Give each alternative its price.';
  return lackOfExits(values) ?? (exitRulesIn(order) && !hasStop ? 'Exit rules need a stop-loss.' : undefined);
}

export function orderOf(values: OrderValues, draft: OrderDraft, firstSymbol = ''): Asking<'preview_order'> {
  const { side, order_type, planned } = values;
  const byRisk = values.sizing === 'risk_percent';
  const input = {
    account_id: draft.account_id,
    mode: draft.mode,
    symbol: values.symbol || firstSymbol,
    side,
    order_type,
    ...pricesOf(values),
    expires_at: (order_type !== 'market' && values.expires_at) || undefined,
    ...(byDistance(values)
      ? { stop_distance: levelOf(values.stop_distance), take_profit_distance: levelOf(values.take_profit_distance) }
      : levelsOf(values)),
    volume: byRisk ? undefined : numberOf(values.volume),
    risk_percent: byRisk ? numberOf(values.risk_percent) : undefined,
    ...(planned && planOf(values)),
    replaces_request_id: draft.proposalId,
  };
  return { input, lack: lackOf(values, input) };
}
