import { Alert, Group, MultiSelect, NumberInput, Select, SimpleGrid, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { Output } from '../../shared/catalogue';
import type { SessionView } from '../../shared/catalogue/sessions';
import { mandateDays } from '../../shared/mandate-terms';
import { formatAmount } from '../../shared/money';
import { HOUR_MS } from '../../shared/units';
import { useAction, useOperation } from '../api/client';
import { ArmedButton } from '../components/armed-button';
import { MoneyBadge } from '../components/badges';
import { Problem } from '../components/states';

const DURATIONS = [
  { value: '4', label: '4 hours' },
  { value: '24', label: '1 day' },
  { value: '120', label: '5 days' },
  { value: '720', label: '30 days' },
];

const positive = (value: number) => (Number(value) > 0 ? null : 'Give a number above zero.');

interface Props {
  session: SessionView;
  standing: Output<'get_mandate'>;
  onSigned(): void;
}

export function MandateForm({ session, standing: { mandate, currency, money }, onSigned }: Props) {
  const symbols = [session.symbol, ...session.other_symbols];
  // Read once, as the dialog opens: what is signed is what the trader could see then.
  const pins = useOperation('preview_mandate', { session_id: session.id }, { refresh: 'never' }).data?.pins;
  const sign = useAction('sign_mandate', { inline: true });
  const form = useForm({
    initialValues: {
      symbols,
      max_lots: mandate?.max_lots ?? 0.5,
      max_trades_per_day: mandate?.max_trades_per_day ?? 3,
      max_loss_per_day: mandate?.max_loss_per_day ?? 500,
      hours: '24',
    },
    validate: {
      symbols: (chosen) => (chosen.length > 0 ? null : 'Choose at least one symbol.'),
      max_lots: positive,
      max_trades_per_day: positive,
      max_loss_per_day: positive,
    },
  });
  const hours = Number(form.values.hours);
  const days = mandateDays(Date.now(), Date.now() + hours * HOUR_MS);
  const daily = Number(form.values.max_loss_per_day) || 0;

  function submit() {
    if (form.validate().hasErrors) return;
    sign.mutate({ ...form.values, hours, session_id: session.id, pins_seen: pins }, { onSuccess: onSigned });
  }

  return (
    <Stack gap="sm">
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm">
          “{session.name}” will trade within these bounds without asking you. Your risk limits still apply.
        </Text>
        <MoneyBadge money={money} />
      </Group>
      <MultiSelect label="Symbols" data={symbols} {...form.getInputProps('symbols')} />
      <SimpleGrid cols={2} spacing="xs">
        <NumberInput label="Most lots per trade" min={0} step={0.1} {...form.getInputProps('max_lots')} />
        <NumberInput
          label="Most trades a day"
          min={1}
          allowDecimal={false}
          {...form.getInputProps('max_trades_per_day')}
        />
        <NumberInput
          label={`Most loss a day (${currency})`}
          min={0}
          step={50}
          {...form.getInputProps('max_loss_per_day')}
        />
        <Select label="Lasts" allowDeselect={false} data={DURATIONS} {...form.getInputProps('hours')} />
      </SimpleGrid>
      <Alert color="yellow" p="xs" title={`Worst case: you lose ${formatAmount(daily * days, currency)}`}>
        That is {formatAmount(daily, currency)} on each of the {days} UTC {days === 1 ? 'day' : 'days'} that it touches.
        A gap through a stop can lose more.
      </Alert>
      {sign.error && <Problem>{sign.error.message}</Problem>}
      <ArmedButton size="sm" disabled={!pins} loading={sign.isPending} onClick={submit}>
        Sign the mandate
      </ArmedButton>
    </Stack>
  );
}
