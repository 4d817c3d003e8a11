import { exitRulesIn } from '#shared/exit-rules';
import { numberOf, type Typed } from '../../kit/format/numbers';
import { exitRulesOf, exitValuesOf, lackOfExits, ownTakeProfit, typed } from './exit-values';
import type { ChangeDraft } from './tickets';
import type { Asking } from './use-ticket';

export function changeValuesOf(draft: ChangeDraft) {
  const { trade, action, exit_rules } = draft;
  // The old side's levels are all on the wrong side of the new one.
  const start = {
    price: trade.entry_price,
    ...trade,
    ...(action === 'reverse' && { stop_loss: null, take_profit: null }),
    ...draft,
  };
  return {
    close_by: 'volume',
    volume: typed(start.volume),
    percent: typed(50),
    price: typed(start.price),
    stop_loss: typed(start.stop_loss),
    take_profit: ownTakeProfit(start.take_profit, exit_rules),
    note: draft.note ?? '',
    planned: action === 'set_exits',
    ...exitValuesOf(exit_rules),
  };
}

export type ChangeValues = ReturnType<typeof changeValuesOf>;

/** Only what the trader changed is sent, so a level that moved since the form opened is left alone. */
const changed = (level: Typed, present: number | null) =>
  (numberOf(level) ?? null) === present ? undefined : (numberOf(level) ?? 0);

function closeOf(values: ChangeValues, open: number): Asking<'preview_change'> {
  const [name, whole] = values.close_by === 'percent' ? (['percent', 100] as const) : (['volume', open] as const);
  const part = changed(values[name], whole);
  if (part === undefined) return { input: { action: 'close' } };
  return { input: { action: 'partial_close', [name]: part }, lack: part === 0 ? 'Say how much to close.' : undefined };
}

function wishOf(values: ChangeValues, { trade, action }: ChangeDraft): Asking<'preview_change'> {
  const rules = values.planned ? exitRulesIn(exitRulesOf(values)) : undefined;
  const lack = values.planned ? lackOfExits(values) : undefined;
  const from = action === 'reverse' ? { stop_loss: null, take_profit: null } : trade;
  const levels = {
    stop_loss: changed(values.stop_loss, from.stop_loss),
    take_profit: changed(values.take_profit, from.take_profit),
  };
  switch (action) {
    case 'cancel':
      return { input: { action } };
    case 'close':
      return closeOf(values, trade.volume);
    case 'set_exits':
      return { input: { action, ...levels, ...rules }, lack };
    case 'reverse': {
      const input = { action, volume: numberOf(values.volume), ...levels, ...rules };
      const isSet = values.stop_loss !== '' && values.volume !== '';
      return { input, lack: isSet ? lack : 'Set the new side’s stop-loss and size to see what is at risk.' };
    }
    case 'modify': {
      const moved = {
        ...levels,
        price: trade.status === 'pending' ? changed(values.price, trade.entry_price) : undefined,
      };
      const isMoved = Object.values(moved).some((level) => level !== undefined);
      return {
        input: { action, ...moved },
        lack: isMoved ? undefined : 'Change a level to see what is at risk, and on which accounts.',
      };
    }
  }
}

export function changeOf(values: ChangeValues, draft: ChangeDraft): Asking<'preview_change'> {
  const { input, lack } = wishOf(values, draft);
  return { input: { ...input, trade_id: draft.trade.trade_id, replaces_request_id: draft.proposalId }, lack };
}
