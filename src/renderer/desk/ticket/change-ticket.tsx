import { Muted } from '../../kit/components/layout';
import { ChoiceField } from '../../kit/components/picker';
import './ticket.css';
import { Alert, Group, SimpleGrid, Stack, Switch, Text } from '@mantine/core';
import type { TradeView } from '#shared/catalogue/trades';
import { formatVolume } from '#shared/volumes';
import { useOperation } from '../../kit/api/client';
import { MoneyBadge, SideLabel } from '../../kit/components/badges';
import { Amount } from '../../kit/components/figures';
import { formatPrice } from '../../kit/format/figures';
import { capitalised } from '../../kit/format/wording';
import { type ChangeValues, changeOf, changeValuesOf } from './change-values';
import { changesSince } from './changes-since';
import { ExitFields } from './exit-fields';
import { takeProfitHint } from './exit-values';
import { InstrumentContext, useInstrument } from './instrument';
import { PriceInput } from './price-input';
import { SizeInput } from './size-input';
import type { ChangeDraft } from './tickets';
import { type Fields, useTicket } from './use-ticket';
import { Verdict } from './verdict';

const CONFIRM: Record<ChangeDraft['action'], string> = {
  modify: 'Change the trade',
  close: 'Close at the market',
  cancel: 'Cancel the order',
  set_exits: 'Set the rules',
  reverse: 'Close, then open the other side',
};

const NO_PRICE = 'Give a price above 0.';

/** The trade as it is now. The fields below keep what it was when the ticket opened, so any difference is named. */
function Standing({ opened }: { opened: TradeView }) {
  const query = useOperation('get_trade', { trade_id: opened.trade_id }, { refresh: 'ticks' });
  // An earlier screen's answer may be older than the ticket.
  const trade = (query.isFetchedAfterMount && query.data?.trade) || opened;
  const changes = changesSince(opened, trade);
  return (
    <>
      <Group justify="space-between">
        <Text>
          <SideLabel side={trade.side} /> {formatVolume(trade.volume, trade.unit)} {trade.symbol} at{' '}
          {formatPrice(trade.entry_price, trade.digits)}
        </Text>
        <MoneyBadge money={trade.money} />
      </Group>
      {trade.status === 'open' && (
        <Muted>
          Now {formatPrice(trade.current_price, trade.digits)} · Open P&L{' '}
          <Amount value={trade.floating_pnl} currency={trade.currency} signed />
        </Muted>
      )}
      {changes.length > 0 && (
        <Alert color="yellow" p="xs">
          This trade has changed since the ticket opened. {changes.join(' ')}
        </Alert>
      )}
    </>
  );
}

function CloseFields({ form: { values, field }, sizeName }: { form: Fields<ChangeValues>; sizeName: string }) {
  return (
    <SimpleGrid cols={2} spacing="xs">
      <ChoiceField label="Close by" options={{ volume: sizeName, percent: 'Percentage' }} {...field('close_by')} />
      {values.close_by === 'percent' ? (
        <SizeInput label="Share to close" unit="%" step={5} {...field('percent')} />
      ) : (
        <SizeInput label={`${sizeName} to close`} {...field('volume')} />
      )}
    </SimpleGrid>
  );
}

function LevelFields({
  form: { values, field },
  draft: { trade, action },
}: {
  form: Fields<ChangeValues>;
  draft: ChangeDraft;
}) {
  const { digits } = trade;
  // A stop-limit has two prices, and is replaced to move them.
  const hasPrice = action === 'modify' && trade.status === 'pending' && trade.order_type !== 'stop_limit';
  const reverses = action === 'reverse';
  return (
    <SimpleGrid cols={hasPrice || reverses ? 3 : 2} spacing="xs">
      {hasPrice && <PriceInput label="Order price" digits={digits} {...field('price')} />}
      {reverses && (
        <SizeInput
          label={`${capitalised(trade.unit)} to ${trade.side === 'buy' ? 'sell' : 'buy'}`}
          {...field('volume')}
        />
      )}
      <PriceInput
        label="Stop-loss"
        notZero={reverses ? NO_PRICE : `${NO_PRICE} To remove the stop, empty the field.`}
        digits={digits}
        {...field('stop_loss')}
      />
      <PriceInput label="Take-profit" placeholder={takeProfitHint(values)} digits={digits} {...field('take_profit')} />
    </SimpleGrid>
  );
}

export function ChangeTicket({ draft, onSent }: { draft: ChangeDraft; onSent(): void }) {
  const { trade, action } = draft;
  const ticket = useTicket('preview_change', {
    initial: changeValuesOf(draft),
    ask: (values) => changeOf(values, draft),
    onSent,
  });
  const { planned } = ticket.values;
  const instrument = { ...useInstrument(trade.symbol, trade.account_id), unit: trade.unit };

  return (
    <InstrumentContext value={instrument}>
      <div className="ticket">
        <Stack gap="sm">
          <Standing opened={trade} />
          {action === 'close' ? (
            <CloseFields form={ticket} sizeName={capitalised(trade.unit)} />
          ) : (
            action !== 'cancel' && <LevelFields form={ticket} draft={draft} />
          )}
          {action === 'reverse' && (
            <Switch
              size="xs"
              label="Add exit rules to the new side"
              checked={planned}
              onChange={({ currentTarget }) => ticket.set({ planned: currentTarget.checked })}
            />
          )}
        </Stack>
        {planned && (
          <Stack gap="sm" className="ticket-plan">
            <ExitFields
              form={ticket}
              digits={trade.digits}
              isOpen={action === 'set_exits' && trade.status === 'open'}
            />
          </Stack>
        )}
        <Verdict ticket={ticket} withNote={Boolean(draft.proposalId)}>
          {CONFIRM[action]}
        </Verdict>
      </div>
    </InstrumentContext>
  );
}
