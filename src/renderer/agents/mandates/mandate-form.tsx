import { Alert, Group, MultiSelect, SimpleGrid, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import type { Output } from '#shared/catalogue';
import type { SessionView } from '#shared/catalogue/sessions';
import { mandateDays } from '#shared/mandate-terms';
import { formatAmount } from '#shared/money';
import { HOUR_MS } from '#shared/units';
import { unitOfNames } from '#shared/volumes';
import { call } from '../../kit/api/client';
import { ArmedButton } from '../../kit/components/armed-button';
import { MoneyBadge } from '../../kit/components/badges';
import { Muted } from '../../kit/components/layout';
import { NumberField } from '../../kit/components/number-field';
import { ChoiceField } from '../../kit/components/picker';
import { FormNotices } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import { useAccounts } from '../../kit/state/desk';

const DURATIONS = {
  '4': '4 hours',
  '24': '1 day',
  '120': '5 days',
  '720': '30 days',
};

/** The loss that is offered leaves room for this many stopped trades a day. */
const OFFERED_LOSSES = 2;

/** Up to two significant digits: 1,106.20 becomes 1,200. */
function roundedUp(amount: number): number {
  const step = 10 ** Math.max(0, Math.floor(Math.log10(amount)) - 1);
  return Math.ceil(amount / step) * step;
}

interface WorstCaseProps {
  daily: number;
  hours: number;
  currency: string;
  equity: number | null;
  replayed: boolean;
}

function WorstCase({ daily, hours, currency, equity, replayed }: WorstCaseProps) {
  const days = mandateDays(Date.now(), Date.now() + hours * HOUR_MS);
  const worst = daily * days;
  const share = equity && equity > 0 ? `, ${((worst / equity) * 100).toFixed(1)}% of equity` : '';
  return (
    <Alert color="yellow" p="xs" title={`Worst case: you lose ${formatAmount(worst, currency)}${share}`}>
      {days > 1 && `That is ${formatAmount(daily, currency)} on each of the ${days} UTC days that it touches. `}A gap
      through a stop can lose more.{replayed && ' On a replay, each replayed day brings a new allowance.'}
    </Alert>
  );
}

interface Props {
  session: SessionView;
  standing: Output<'get_mandate'>;
  preview: Output<'preview_mandate'>;
  onSigned(): void;
}

export function MandateForm({ session, standing: { mandate, currency, money }, preview, onSigned }: Props) {
  const { pins, models, equity, entry_lots: lots, entry_risk: risk } = preview;
  const symbols = [session.symbol, ...session.other_symbols];
  const account = useAccounts().find(({ id }) => id === session.account_id);
  // What is offered stays as it is while the trader reads it.
  const [initial] = useState({
    symbols,
    max_lots: (mandate?.max_lots ?? lots ?? '') as number,
    max_trades_per_day: mandate?.max_trades_per_day ?? 3,
    max_loss_per_day: (mandate?.max_loss_per_day ?? (risk ? roundedUp(risk * OFFERED_LOSSES) : '')) as number,
    hours: '24',
  });
  const form = useForm({
    initial,
    save: (terms) =>
      call('sign_mandate', { ...terms, hours: Number(terms.hours), session_id: session.id, pins_seen: pins }),
    onSaved: onSigned,
  });
  const daily = form.values.max_loss_per_day;

  return (
    <Stack gap="sm">
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
          “{session.name}” will trade on <b>{account?.name}</b> without asking you. Your risk limits still apply, and an
          order beyond these bounds waits on a card.
        </Text>
        <MoneyBadge money={money} />
      </Group>
      {models.length > 0 && (
        <Muted style={{ overflowWrap: 'anywhere' }}>
          Its model is {models.join(', with the fallback ')}. Changing that under AI Providers ends the mandate.
        </Muted>
      )}
      <MultiSelect label="Symbols" data={symbols} {...form.getInputProps('symbols')} />
      <SimpleGrid cols={2} spacing="xs">
        <NumberField
          label={`Most ${unitOfNames(symbols)} per trade`}
          description={lots === null ? 'It has asked for no order yet' : `Its largest recent order was ${lots}`}
          step={0.1}
          {...form.getInputProps('max_lots')}
        />
        <NumberField
          label={`Most loss a day (${currency})`}
          description={risk === null ? 'Open risk counts too' : `One trade needs up to ${formatAmount(risk, currency)}`}
          decimals={2}
          step={50}
          {...form.getInputProps('max_loss_per_day')}
        />
        <NumberField
          label="Most trades a day"
          min={1}
          max={1000}
          decimals={0}
          {...form.getInputProps('max_trades_per_day')}
        />
        <ChoiceField label="Lasts" options={DURATIONS} {...form.getInputProps('hours')} />
      </SimpleGrid>
      {risk !== null && daily > 0 && daily < risk && (
        <Text size="sm" c="var(--cs-warn)">
          That loss is less than one trade needs, so its entries may still wait on cards.
        </Text>
      )}
      {daily > 0 && (
        <WorstCase
          daily={daily}
          hours={Number(form.values.hours)}
          currency={currency}
          equity={equity}
          replayed={account?.feed === 'replay'}
        />
      )}
      <FormNotices form={form} />
      <ArmedButton size="sm" loading={form.saving} onClick={form.submit}>
        Sign the mandate
      </ArmedButton>
    </Stack>
  );
}
