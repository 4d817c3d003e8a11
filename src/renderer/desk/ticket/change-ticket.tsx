import { Button, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { Arguments } from '#shared/catalogue';
import { formatLots } from '#shared/units';
import { useOperation } from '../../kit/api/client';
import { MoneyBadge, SideLabel } from '../../kit/components/badges';
import { Amount } from '../../kit/components/figures';
import { NumberField } from '../../kit/components/number-field';
import { RiskFigures } from '../../kit/components/risk-figures';
import { Problem } from '../../kit/components/states';
import { formatPrice } from '../../kit/format/figures';
import { holdsRefusedNumber, numberOf, type Typed } from '../../kit/format/numbers';
import { NoteField } from './note-field';
import { PreviewRows, PreviewWarnings } from './preview';
import { PriceInput } from './price-input';
import type { ChangeDraft } from './tickets';
import { useTicket } from './use-ticket';

const CONFIRM = { modify: 'Change the trade', close: 'Close at the market', cancel: 'Cancel the order' };

function Now({ tradeId }: { tradeId: string }) {
  const trade = useOperation('get_trade', { trade_id: tradeId }, { refresh: 'ticks' }).data?.trade;
  return (
    <Text size="sm" c="dimmed">
      Now {formatPrice(trade?.current_price ?? null, trade?.digits ?? 0)} · Open P&L{' '}
      <Amount value={trade?.floating_pnl ?? null} currency={trade?.currency ?? ''} signed />
    </Text>
  );
}

export function ChangeTicket({ draft, onSent }: { draft: ChangeDraft; onSent(): void }) {
  const { trade, action } = draft;
  const { digits, trade_id } = trade;
  const start = { price: trade.entry_price, ...trade, ...draft };
  const form = useForm({
    initialValues: {
      volume: start.volume as Typed,
      price: (start.price ?? '') as Typed,
      stop_loss: (start.stop_loss ?? '') as Typed,
      take_profit: (start.take_profit ?? '') as Typed,
      note: draft.note ?? '',
    },
  });

  /** Only what the trader changed is sent, so a level that moved since the form opened is left alone. */
  function change(): Arguments<'preview_change'> | null {
    const { values } = form;
    const changed = (typed: Typed, present: number | null) =>
      (numberOf(typed) ?? null) === present ? undefined : (numberOf(typed) ?? 0);
    if (action === 'cancel') return { action, trade_id };
    if (action === 'close') {
      const volume = changed(values.volume, trade.volume);
      if (volume === 0) return null;
      return volume === undefined ? { action, trade_id } : { action: 'partial_close', trade_id, volume };
    }
    const moved = {
      stop_loss: changed(values.stop_loss, trade.stop_loss),
      take_profit: changed(values.take_profit, trade.take_profit),
      price: trade.status === 'pending' ? changed(values.price, trade.entry_price) : undefined,
    };
    return Object.values(moved).some((level) => level !== undefined) ? { action, trade_id, ...moved } : null;
  }
  const wish = change();
  const input = wish && !holdsRefusedNumber(wish) ? { ...wish, replaces_request_id: draft.replaces } : null;
  const levels = ['stop_loss', 'take_profit', ...(trade.status === 'pending' ? ['price'] : [])];
  const fields = { close: ['volume'], modify: levels, cancel: [] }[action];
  const { shown, confirm, sending, errors, problems } = useTicket('preview_change', input, fields, onSent);
  const field = (name: keyof typeof form.values) => ({ ...form.getInputProps(name), error: errors[name] });

  return (
    <Stack gap="sm">
      <Group justify="space-between">
        <Text>
          <SideLabel side={trade.side} /> {formatLots(trade.volume)} {trade.symbol} at{' '}
          {formatPrice(trade.entry_price, digits)}
        </Text>
        <MoneyBadge money={trade.money} />
      </Group>
      {trade.status === 'open' && <Now tradeId={trade_id} />}
      {action === 'close' && <NumberField label="Lots to close" step={0.01} {...field('volume')} />}
      {action === 'modify' && (
        <SimpleGrid cols={trade.status === 'pending' ? 3 : 2} spacing="xs">
          {trade.status === 'pending' && <PriceInput label="Order price" digits={digits} {...field('price')} />}
          <PriceInput label="Stop-loss" digits={digits} {...field('stop_loss')} />
          <PriceInput label="Take-profit" digits={digits} {...field('take_profit')} />
        </SimpleGrid>
      )}
      {shown ? (
        <>
          {shown.figures && <RiskFigures figures={shown.figures} currency={shown.currency} />}
          <PreviewRows preview={shown.preview} />
          <PreviewWarnings preview={shown.preview} />
        </>
      ) : (
        action === 'modify' && (
          <Text size="sm" c="dimmed">
            Change a level to see what is at risk, and on which accounts.
          </Text>
        )
      )}
      {problems.map((message) => (
        <Problem key={message}>{message}</Problem>
      ))}
      {draft.replaces && <NoteField {...form.getInputProps('note')} />}
      <Button size="sm" disabled={!confirm} loading={sending} onClick={() => confirm?.(form.values.note)}>
        {CONFIRM[action]}
      </Button>
    </Stack>
  );
}
