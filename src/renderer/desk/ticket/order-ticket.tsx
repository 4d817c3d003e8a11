import './ticket.css';
import { Group, SegmentedControl, SimpleGrid, Stack, Switch, Text } from '@mantine/core';
import { type Ref, useEffect, useEffectEvent, useImperativeHandle } from 'react';
import type { Arguments } from '#shared/catalogue';
import type { LegView } from '#shared/catalogue/execution';
import { volumeText } from '#shared/volumes';
import { useOperation } from '../../kit/api/client';
import { MoneyBadge } from '../../kit/components/badges';
import { Muted } from '../../kit/components/layout';
import { ChoiceField, optionsOf } from '../../kit/components/picker';
import { SymbolSelect } from '../../kit/components/symbol-select';
import { counted, formatPrice } from '../../kit/format/figures';
import { capitalised } from '../../kit/format/wording';
import { useAccounts } from '../../kit/state/desk';
import { ORDER_TYPE_NAMES, PendingPrices, SIDE_NAMES } from './entry-fields';
import { Alternatives, EntryTerms } from './entry-plan';
import { ExitFields } from './exit-fields';
import { takeProfitHint } from './exit-values';
import { InstrumentContext, useInstrument } from './instrument';
import { drawnLegs, type LegLevel, levelsOfLegs } from './leg-levels';
import type { Move } from './level-moves';
import { byDistance, inAnotherSymbol, orderOf, orderValuesOf } from './order-values';
import { PriceInput } from './price-input';
import { SizeInput } from './size-input';
import type { OrderDraft } from './tickets';
import { TimeField } from './time-field';
import { useTicket } from './use-ticket';
import { Verdict } from './verdict';

type Order = Arguments<'preview_order'>;

/** How a chart moves a level that the ticket has told it of. */
export type DraftMover = (level: LegLevel, to: number) => Move;

interface Props {
  draft: OrderDraft;
  onSent(): void;
  /** Told the levels as they are typed, for a chart to draw. */
  onLevels?(levels: LegLevel[]): void;
  mover?: Ref<DraftMover>;
}

/** The previewed levels, or the typed ones while there is no preview. */
function levelsOf({ price, stop_loss, take_profit }: Order, entries: LegView[]): LegLevel[] {
  if (entries.length > 0) return levelsOfLegs(entries, null);
  const typed = (title: string, field: LegLevel['field'], level?: number): LegLevel => ({
    title,
    field,
    price: level || null,
    tone: 'muted',
    place: 0,
  });
  return [
    typed('Entry', 'price', price),
    typed('Stop', 'stop_loss', stop_loss),
    typed('Target', 'take_profit', take_profit),
  ];
}

function labelOf({ side, symbol }: Order, entries: LegView[], volume: number | null | undefined): string {
  const ended = entries[0]?.after.length;
  const order =
    entries.length > 1
      ? `place ${entries.length} orders on ${symbol}`
      : `${side} ${volume ? `${volumeText(volume, entries[0]?.unit)} of ` : ''}${entries[0]?.symbol ?? symbol}`;
  return capitalised(ended ? `end ${counted(ended, 'trade')}, then ${order}` : order);
}

/** The trader's own order, with as much of a plan as they want. What it previews is what it sends, on every account. */
export function OrderTicket({ draft, onSent, onLevels, mover }: Props) {
  const { account_id } = draft;
  const account = useAccounts().find(({ id }) => id === account_id);
  const firstSymbol = useOperation('list_symbols', { account_id, limit: 1 }).data?.symbols[0]?.name;
  const ticket = useTicket('preview_order', {
    initial: orderValuesOf(draft),
    ask: (values) => orderOf(values, draft, firstSymbol),
    onSent,
  });
  const { values, field, set, input: order, shown } = ticket;
  const { symbol } = order;
  const entries = drawnLegs(shown?.legs ?? []).filter(({ kind }) => kind === 'open');
  const hasField = ({ place, field: name }: LegLevel) =>
    place === 0 && name !== 'targets' && !(byDistance(values) && (name === 'stop_loss' || name === 'take_profit'));
  const levels = JSON.stringify(
    // The ticket can turn to another symbol, whose prices mean nothing on that chart.
    (symbol === draft.symbol ? levelsOf(order, entries) : []).map((level) =>
      hasField(level) ? level : { ...level, field: undefined },
    ),
  );
  useImperativeHandle(mover, () => (level, to) => {
    const patch = { [level.field as string]: to };
    return { order: orderOf({ ...values, ...patch }, draft, firstSymbol), drop: () => set(patch) };
  });
  const tellLevels = useEffectEvent((told: string) => onLevels?.(JSON.parse(told)));
  useEffect(() => tellLevels(levels), [levels]);
  const instrument = useInstrument(symbol, account_id);
  const { digits } = instrument;
  const sizeName = capitalised(instrument.unit);
  const quoted = useOperation('get_quote', symbol ? { symbol, account_id } : null, { refresh: 'ticks' });
  const quote = quoted.error ? undefined : quoted.data;
  const byRisk = values.sizing === 'risk_percent';
  const color = values.side === 'buy' ? 'teal.9' : 'red.9';

  return (
    <InstrumentContext value={instrument}>
      <div className="ticket">
        <Stack gap="sm" role="group" aria-label="Order" className="ticket-order">
          <Group justify="space-between" gap="xs">
            <Group gap="xs">
              <Text size="sm">{account?.name}</Text>
              {account && <MoneyBadge money={draft.mode === 'virtual' ? 'virtual' : account.money} />}
            </Group>
            <Muted>
              Bid {formatPrice(quote?.bid ?? null, digits)} · Ask {formatPrice(quote?.ask ?? null, digits)}
            </Muted>
          </Group>
          <SegmentedControl aria-label="Side" color={color} data={optionsOf(SIDE_NAMES)} {...field('side')} />
          <SimpleGrid cols={2} spacing="xs" className="ticket-fields">
            <SymbolSelect
              showLabel
              label="Symbol"
              size="sm"
              accountId={account_id}
              value={symbol || null}
              onPick={(picked) => picked !== symbol && set(inAnotherSymbol(values, picked))}
            />
            <ChoiceField label="Order type" options={ORDER_TYPE_NAMES} {...field('order_type')} />
            {byDistance(values) ? (
              <>
                <PriceInput label="Stop distance" placeholder="In price" digits={digits} {...field('stop_distance')} />
                <PriceInput
                  label="Target distance"
                  placeholder="In price"
                  digits={digits}
                  {...field('take_profit_distance')}
                />
              </>
            ) : (
              <>
                <PriceInput label="Stop-loss" digits={digits} {...field('stop_loss')} />
                <PriceInput
                  label="Take-profit"
                  placeholder={takeProfitHint(values)}
                  digits={digits}
                  {...field('take_profit')}
                />
              </>
            )}
            <ChoiceField label="Size by" options={{ risk_percent: 'Risk', volume: sizeName }} {...field('sizing')} />
            <SizeInput
              label={byRisk ? 'Risk (% of equity)' : sizeName}
              {...(byRisk && { step: 0.1 })}
              {...field(byRisk ? 'risk_percent' : 'volume')}
            />
            <PendingPrices type={values.order_type} digits={digits} field={field} />
            {values.order_type !== 'market' && <TimeField label="Expires (optional)" {...field('expires_at')} />}
          </SimpleGrid>
          <Switch
            size="xs"
            label="Add a plan: targets, a trail, alternatives"
            checked={values.planned}
            onChange={({ currentTarget }) => set({ planned: currentTarget.checked })}
          />
        </Stack>
        {values.planned && (
          <Stack gap="sm" className="ticket-plan">
            <EntryTerms form={ticket} digits={digits} draft={draft} symbol={symbol} />
            <Alternatives form={ticket} digits={digits} />
            <ExitFields form={ticket} digits={digits} />
          </Stack>
        )}
        <Verdict ticket={ticket} withNote={Boolean(draft.proposalId)} problem={quoted.error} color={color}>
          {labelOf(order, entries, shown?.volume)}
        </Verdict>
      </div>
    </InstrumentContext>
  );
}
