import { Button, Group, SegmentedControl, Select, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { useEffect, useEffectEvent } from 'react';
import { formatLots } from '#shared/units';
import { useOperation } from '../../kit/api/client';
import { MoneyBadge } from '../../kit/components/badges';
import { NumberField } from '../../kit/components/number-field';
import { RiskFigures } from '../../kit/components/risk-figures';
import { Problem } from '../../kit/components/states';
import { SymbolSelect } from '../../kit/components/symbol-select';
import { formatPrice } from '../../kit/format/figures';
import { useAccounts } from '../../kit/state/desk';
import { NoteField } from './note-field';
import { PreviewRows, PreviewWarnings } from './preview';
import { PriceInput } from './price-input';
import type { OrderDraft } from './tickets';
import { useOrderForm } from './use-order-form';
import { useTicket } from './use-ticket';

interface Props {
  draft: OrderDraft;
  onSent(): void;
  /** Told the levels as they are typed, for a chart to draw. */
  onLevels?(levels: { price?: number; stop_loss?: number; take_profit?: number }): void;
}

/** The trader's own order. What it previews is what it sends, on every account. */
export function OrderTicket({ draft, onSent, onLevels }: Props) {
  const { account_id } = draft;
  const account = useAccounts().find(({ id }) => id === account_id);
  const firstSymbol = useOperation('list_symbols', { account_id, limit: 1 }).data?.symbols[0]?.name;
  const { form, order, byRisk, complete, pickSymbol } = useOrderForm(draft, firstSymbol);
  const { symbol } = order;
  const [price, stop_loss, take_profit] = [order.price, order.stop_loss, order.take_profit].map(
    (level) => level || undefined,
  );
  const tellLevels = useEffectEvent<NonNullable<Props['onLevels']>>((levels) => onLevels?.(levels));
  useEffect(() => tellLevels({ price, stop_loss, take_profit }), [price, stop_loss, take_profit]);
  const digits = useOperation('get_symbol_info', symbol ? { symbol, account_id } : null).data?.symbol.digits ?? 5;
  const quoted = useOperation('get_quote', symbol ? { symbol, account_id } : null, { refresh: 'ticks' });
  const quote = quoted.error ? undefined : quoted.data;

  const rests = order.order_type !== 'market';
  const fields = ['stop_loss', 'take_profit', 'volume', 'risk_percent', ...(rests ? ['price', 'expires_at'] : [])];
  const { shown, confirm, sending, errors, problems } = useTicket(
    'preview_order',
    complete ? order : null,
    fields,
    onSent,
  );

  return (
    <Stack gap="sm">
      <Group justify="space-between" gap="xs">
        <Group gap="xs">
          <Text size="sm">{account?.name}</Text>
          {account && <MoneyBadge money={draft.mode === 'virtual' ? 'virtual' : account.money} />}
        </Group>
        <Text size="sm" c="dimmed">
          Bid {formatPrice(quote?.bid ?? null, digits)} · Ask {formatPrice(quote?.ask ?? null, digits)}
        </Text>
      </Group>
      <SegmentedControl
        aria-label="Side"
        color={order.side === 'buy' ? 'teal.9' : 'red.9'}
        data={[
          { value: 'buy', label: 'Buy' },
          { value: 'sell', label: 'Sell' },
        ]}
        {...form.getInputProps('side')}
      />
      <SimpleGrid cols={2} spacing="xs">
        <SymbolSelect
          showLabel
          label="Symbol"
          size="sm"
          accountId={account_id}
          value={symbol || null}
          onPick={pickSymbol}
        />
        <Select
          label="Order type"
          allowDeselect={false}
          data={[
            { value: 'market', label: 'Market' },
            { value: 'limit', label: 'Limit' },
            { value: 'stop', label: 'Stop' },
          ]}
          {...form.getInputProps('order_type')}
        />
        <PriceInput label="Stop-loss" digits={digits} {...form.getInputProps('stop_loss')} error={errors.stop_loss} />
        <PriceInput
          label="Take-profit"
          digits={digits}
          {...form.getInputProps('take_profit')}
          error={errors.take_profit}
        />
        <Select
          label="Size by"
          allowDeselect={false}
          data={[
            { value: 'risk_percent', label: 'Risk' },
            { value: 'volume', label: 'Lots' },
          ]}
          {...form.getInputProps('sizing')}
        />
        <NumberField
          label={byRisk ? 'Risk (% of equity)' : 'Lots'}
          step={byRisk ? 0.1 : 0.01}
          {...form.getInputProps(byRisk ? 'risk_percent' : 'volume')}
          error={errors.volume ?? errors.risk_percent}
        />
        {rests && (
          <>
            <PriceInput label="Order price" digits={digits} {...form.getInputProps('price')} error={errors.price} />
            <TextInput
              type="datetime-local"
              max="9999-12-31T00:00"
              label="Expires (optional)"
              {...form.getInputProps('expires')}
              error={errors.expires_at}
            />
          </>
        )}
      </SimpleGrid>

      {shown?.figures ? (
        <>
          <RiskFigures figures={shown.figures} currency={shown.currency} />
          <PreviewRows preview={shown.preview} />
        </>
      ) : (
        <Text size="sm" c="dimmed">
          Set a stop-loss and a size to see what is at risk.
        </Text>
      )}
      {shown && <PreviewWarnings preview={shown.preview} />}
      {[...new Set([...problems, ...(quoted.error ? [quoted.error.message] : [])])].map((message) => (
        <Problem key={message}>{message}</Problem>
      ))}
      {draft.replaces && <NoteField {...form.getInputProps('note')} />}
      <Button
        size="sm"
        color={order.side === 'buy' ? 'teal.9' : 'red.9'}
        disabled={!confirm}
        loading={sending}
        onClick={() => confirm?.(form.values.note)}
      >
        {order.side === 'buy' ? 'Buy' : 'Sell'} {shown?.volume ? `${formatLots(shown.volume)} lots of` : ''} {symbol}
      </Button>
    </Stack>
  );
}
