import { Button, Group, SegmentedControl, Select, SimpleGrid, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useDebouncedValue } from '@mantine/hooks';
import { useEffect, useEffectEvent } from 'react';
import type { DenialCode } from '../../shared/denials';
import { describeExitRules } from '../../shared/exit-rules';
import { formatLots } from '../../shared/units';
import { useOperation } from '../api/client';
import { MoneyBadge } from '../components/badges';
import { formatPrice } from '../components/figures';
import { NumberField } from '../components/number-field';
import { RiskFigures } from '../components/risk-figures';
import { Problem } from '../components/states';
import { SymbolSelect } from '../components/symbol-select';
import { useAccounts } from '../state/desk';
import { holdsRefusedNumber, type Typed } from '../text/numbers';
import { PriceInput } from './price-input';
import type { OrderDraft } from './tickets';
import { numberOf, useSubmission } from './use-submission';

const FIELD_CODES: DenialCode[] = ['invalid_price', 'invalid_stop', 'invalid_target', 'invalid_volume'];

/** A level of 0 is no level, as in the terminal. */
const levelOf = (typed: Typed) => (typed === 0 ? undefined : numberOf(typed));

function useOrderForm(draft: OrderDraft, firstSymbol: string | undefined) {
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
    },
  });
  const { values } = form;
  const byRisk = values.sizing === 'risk_percent';
  const order = {
    account_id: draft.account_id,
    mode: draft.mode,
    symbol: values.symbol || firstSymbol || '',
    side: values.side,
    order_type: values.order_type,
    price: values.order_type === 'market' ? undefined : numberOf(values.price),
    stop_loss: levelOf(values.stop_loss),
    take_profit: levelOf(values.take_profit),
    volume: byRisk ? undefined : numberOf(values.volume),
    risk_percent: byRisk ? numberOf(values.risk_percent) : undefined,
  };
  const complete =
    !holdsRefusedNumber(order) &&
    Boolean(order.symbol && (byRisk ? order.risk_percent && order.stop_loss : order.volume));
  return { form, order, byRisk, complete };
}

interface Props {
  draft: OrderDraft;
  onSent(): void;
  /** Told the levels as they are typed, for a chart to draw. */
  onLevels?(levels: { price?: number; stop_loss?: number; take_profit?: number }): void;
}

/** The trader's own order. What it previews is what it sends: the previewed lots, with the risk that was on screen. */
export function OrderTicket({ draft, onSent, onLevels }: Props) {
  const { account_id } = draft;
  const account = useAccounts().find(({ id }) => id === account_id);
  const firstSymbol = useOperation('list_symbols', { account_id, limit: 1 }).data?.symbols[0]?.name;
  const { form, order, byRisk, complete } = useOrderForm(draft, firstSymbol);
  const { symbol } = order;
  const [price, stop_loss, take_profit] = [order.price, order.stop_loss, order.take_profit].map(
    (level) => level || undefined,
  );
  const tellLevels = useEffectEvent<NonNullable<Props['onLevels']>>((levels) => onLevels?.(levels));
  useEffect(() => tellLevels({ price, stop_loss, take_profit }), [price, stop_loss, take_profit]);
  const digits = useOperation('get_symbol_info', symbol ? { symbol, account_id } : null).data?.symbol.digits ?? 5;
  const quoted = useOperation('get_quote', symbol ? { symbol, account_id } : null, { refresh: 'ticks' });
  const quote = quoted.error ? undefined : quoted.data;

  const asked = complete ? JSON.stringify(order) : null;
  const [settled] = useDebouncedValue(asked, 150);
  const preview = useOperation('preview_trade', settled ? JSON.parse(settled) : null, {
    refresh: 'ticks',
    keepPrevious: true,
  });
  const shown = complete ? preview.data : undefined;
  const volume =
    shown?.allowed && settled === asked && !preview.isPlaceholderData && !preview.error ? shown.volume : null;
  const { send, sending, problems } = useSubmission('place_order', onSent);

  const failure = quoted.error ?? (complete ? preview.error : null);
  const errorFor = (code: DenialCode) => shown?.reasons.find((reason) => reason.code === code)?.message;
  const general = shown?.reasons.filter(({ code }) => !FIELD_CODES.includes(code)).map(({ message }) => message) ?? [];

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
          onPick={(picked) => form.setFieldValue('symbol', picked)}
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
        <PriceInput
          label="Stop-loss"
          digits={digits}
          {...form.getInputProps('stop_loss')}
          error={errorFor('invalid_stop')}
        />
        <PriceInput
          label="Take-profit"
          digits={digits}
          {...form.getInputProps('take_profit')}
          error={errorFor('invalid_target')}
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
          error={errorFor('invalid_volume')}
        />
        {order.order_type !== 'market' && (
          <PriceInput
            label="Order price"
            digits={digits}
            {...form.getInputProps('price')}
            error={errorFor('invalid_price')}
          />
        )}
      </SimpleGrid>

      {draft.exit_rules && (
        <Text size="xs">Keeps the proposal’s rules: {describeExitRules(draft.exit_rules).join(', ')}.</Text>
      )}
      {shown?.entry_price ? (
        <RiskFigures figures={shown} currency={shown.currency} />
      ) : (
        <Text size="sm" c="dimmed">
          Set a stop-loss and a size to see what is at risk.
        </Text>
      )}
      {[...new Set([...general, ...problems, ...(failure ? [failure.message] : [])])].map((message) => (
        <Problem key={message}>{message}</Problem>
      ))}
      <Button
        size="sm"
        color={order.side === 'buy' ? 'teal.9' : 'red.9'}
        disabled={!volume}
        loading={sending}
        onClick={() =>
          volume &&
          send({
            ...order,
            ...draft.exit_rules,
            volume,
            risk_percent: undefined,
            risk_shown: shown?.risk_amount ?? undefined,
            replaces_request_id: draft.replaces,
          })
        }
      >
        {order.side === 'buy' ? 'Buy' : 'Sell'} {shown?.volume ? `${formatLots(shown.volume)} lots of` : ''} {symbol}
      </Button>
    </Stack>
  );
}
