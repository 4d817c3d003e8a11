import { Radio, SimpleGrid, Textarea, TextInput } from '@mantine/core';
import { useLocation } from 'wouter';
import type { Ask } from '#shared/catalogue/drafts';
import { DEFAULT_TEST_BALANCE } from '#shared/catalogue/ninjascript';
import { TIMEFRAMES } from '#shared/timeframes';
import { call } from '../../kit/api/client';
import { Hint } from '../../kit/components/layout';
import { NumberField } from '../../kit/components/number-field';
import { ChoiceField } from '../../kit/components/picker';
import { dayAfter, lastDayBefore } from '../../kit/format/times';
import { Form } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import { useAccounts } from '../../kit/state/desk';
import { AccountRadios } from './account-radios';
import { daysAgo, INPUTS_FIELD, inputsIn } from './test-fields';

interface Props {
  shown: { draft_id: string; revision: number };
  settings: Ask['settings'];
  onClose(): void;
}

const marketOf = ({ symbol = 'MES', timeframe = 'M5', inputs = {} }: Ask['settings']) => ({
  symbol,
  timeframe,
  inputs: Object.entries(inputs)
    .map(([name, value]) => `${name}=${value}`)
    .join('\n'),
});

export function TestForm({ shown, settings }: Props) {
  const [, navigate] = useLocation();
  const { from = daysAgo(90), to = daysAgo(0) } = settings;
  const form = useForm({
    initial: {
      ...marketOf(settings),
      from: from.slice(0, 10),
      to: lastDayBefore(to),
      balance: DEFAULT_TEST_BALANCE,
      slippage_ticks: 0,
    },
    save: (values) =>
      call('test_ninjascript', { ...shown, ...values, to: dayAfter(values.to), inputs: inputsIn(values.inputs) }),
    onSaved: ({ backtest_id }) => navigate(`~/backtests/${backtest_id}`),
  });
  return (
    <Form form={form} submit="Start the test">
      <SimpleGrid cols={2} spacing="xs">
        <TextInput label="Symbol" {...form.getInputProps('symbol')} />
        <ChoiceField label="Timeframe" options={TIMEFRAMES} {...form.getInputProps('timeframe')} />
        <TextInput type="date" label="From" {...form.getInputProps('from')} />
        <TextInput type="date" label="Until" {...form.getInputProps('to')} />
        <NumberField label="Balance" min={1} decimals={0} {...form.getInputProps('balance')} />
        <NumberField label="Slippage (ticks)" min={0} decimals={0} {...form.getInputProps('slippage_ticks')} />
      </SimpleGrid>
      <Textarea {...INPUTS_FIELD} {...form.getInputProps('inputs')} />
    </Form>
  );
}

export function StartForm({ shown, settings, onClose }: Props) {
  const accounts = useAccounts().filter(({ broker }) => broker === 'ninjatrader');
  const proposed = accounts.find(({ id }) => id === settings.account_id);
  // The account is never filled in, so that no agent chooses it.
  const form = useForm({
    initial: { ...marketOf(settings), account_id: '' },
    save: (values) => call('start_ninjascript', { ...shown, ...values, inputs: inputsIn(values.inputs) }),
    onSaved: onClose,
  });
  return (
    <Form form={form} submit="Start trading" disabled={!form.values.account_id}>
      <SimpleGrid cols={2} spacing="xs">
        <TextInput label="Symbol" {...form.getInputProps('symbol')} />
        <ChoiceField label="Timeframe" options={TIMEFRAMES} {...form.getInputProps('timeframe')} />
      </SimpleGrid>
      <Textarea {...INPUTS_FIELD} {...form.getInputProps('inputs')} />
      <Radio.Group
        label="On the account"
        description={
          accounts.length === 0
            ? 'No NinjaTrader account is connected. Connect one in Accounts.'
            : proposed && `The agent proposes ${proposed.name}.`
        }
        {...form.getInputProps('account_id')}
      >
        <AccountRadios accounts={accounts} />
      </Radio.Group>
      <Hint>Some prop firms ban automated trading. Check your firm’s rules.</Hint>
    </Form>
  );
}
