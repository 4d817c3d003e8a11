import { Group, SimpleGrid, Stack } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import { use } from 'react';
import { MAX_ALTERNATIVES } from '#shared/catalogue/execution';
import type { TradeView } from '#shared/catalogue/trades';
import { formatVolume } from '#shared/volumes';
import { useOperation } from '../../kit/api/client';
import { IconButton } from '../../kit/components/icon-button';
import { Hint } from '../../kit/components/layout';
import { ChoiceField } from '../../kit/components/picker';
import { formatPrice } from '../../kit/format/figures';
import { capitalised } from '../../kit/format/wording';
import { ORDER_TYPE_NAMES, PendingPrices, SIDE_NAMES } from './entry-fields';
import { InstrumentContext } from './instrument';
import { byDistance, EVERYTHING, entryValuesOf, NOTHING, type OrderValues } from './order-values';
import { PlanSection } from './plan-section';
import { PriceInput } from './price-input';
import { SizeInput } from './size-input';
import type { OrderDraft } from './tickets';
import type { Fields } from './use-ticket';

const { market: _, ...PENDING_TYPES } = ORDER_TYPE_NAMES;

interface Props {
  form: Fields<OrderValues>;
  digits: number;
}

function endingOf({ status, side, order_type, volume, unit, entry_price, digits }: TradeView): string {
  const trade = status === 'pending' ? `Replace the ${side} ${order_type.replace('_', '-')}` : `Close the ${side}`;
  return `${trade} of ${formatVolume(volume, unit)} at ${formatPrice(entry_price, digits)}`;
}

/** How the levels are given, what ends before the order is sent, and what calls it off. */
export function EntryTerms({ form, digits, draft, symbol }: Props & { draft: OrderDraft; symbol: string }) {
  const { values, field } = form;
  const filter = { account_id: draft.account_id, mode: draft.mode ?? 'live', symbol, limit: 100 };
  const trades = useOperation('list_active_trades', symbol ? filter : null).data?.trades;
  const endings: Record<string, string> = {
    [NOTHING]: 'Leave other trades as they are',
    [EVERYTHING]: `Flatten ${symbol}`,
    ...Object.fromEntries((trades ?? []).map((trade) => [trade.trade_id, endingOf(trade)])),
  };
  endings[values.first] ??= trades ? 'Replace a trade that has ended' : 'Replace a trade';
  return (
    <PlanSection title="Entry">
      <ChoiceField size="xs" label="Before it is sent" options={endings} {...field('first')} />
      <SimpleGrid cols={2} spacing={6}>
        <ChoiceField
          size="xs"
          label="Stop and target as"
          options={{ prices: 'Prices', distances: 'Distances' }}
          {...field('levels_as')}
        />
        {values.order_type !== 'market' && (
          <PriceInput size="xs" label="Cancel if the bid reaches" digits={digits} {...field('cancel_if_price')} />
        )}
      </SimpleGrid>
    </PlanSection>
  );
}

export function Alternatives({ form: { values, field, set }, digits }: Props) {
  const { alternatives, side, order_type } = values;
  const { unit } = use(InstrumentContext);
  const isMarket = order_type === 'market';
  const inherited = byDistance(values) ? 'Same distance' : undefined;
  const add = {
    label: 'Add an alternative',
    isFull: isMarket || alternatives.length >= MAX_ALTERNATIVES,
    run: () =>
      set({ alternatives: [...alternatives, entryValuesOf({ side: side === 'buy' ? 'sell' : 'buy', order_type })] }),
  };
  return (
    <PlanSection title="Alternatives" add={add}>
      {alternatives.length === 0 && (
        <Hint>{isMarket ? 'Only a pending order can have them.' : 'The first order to fill cancels the rest.'}</Hint>
      )}
      {alternatives.map((own, place) => {
        const name = `Alternative ${place + 1}`;
        const at = (path: string) => field(`alternatives.${place}.${path}`);
        const price = { size: 'xs', digits };
        return (
          <Stack key={place} role="group" aria-label={name} className="panel" p={8} gap={0}>
            <Group justify="space-between">
              <Hint>{name}</Hint>
              <IconButton
                size="sm"
                label={`Remove ${name.toLowerCase()}`}
                icon={IconX}
                onClick={() => set({ alternatives: alternatives.toSpliced(place, 1) })}
              />
            </Group>
            <SimpleGrid cols={3} spacing={6} verticalSpacing={2}>
              <ChoiceField size="xs" label="Side" options={SIDE_NAMES} {...at('side')} />
              <ChoiceField size="xs" label="Order type" options={PENDING_TYPES} {...at('order_type')} />
              <PendingPrices type={own.order_type} field={at} {...price} />
              <PriceInput label="Stop-loss" placeholder={inherited} {...price} {...at('stop_loss')} />
              <PriceInput
                label="Take-profit"
                placeholder={values.take_profit_distance ? inherited : undefined}
                {...price}
                {...at('take_profit')}
              />
              <SizeInput
                size="xs"
                label={capitalised(unit)}
                placeholder={values.sizing === 'volume' ? `Same ${unit}` : 'Same risk'}
                {...at('volume')}
              />
            </SimpleGrid>
          </Stack>
        );
      })}
    </PlanSection>
  );
}
