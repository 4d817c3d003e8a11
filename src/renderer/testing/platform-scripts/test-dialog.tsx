import { Modal, SimpleGrid, Textarea, TextInput } from '@mantine/core';
import { useLocation } from 'wouter';
import { TIMEFRAMES, type Timeframe } from '#shared/timeframes';
import { call } from '../../kit/api/client';
import { NumberField } from '../../kit/components/number-field';
import { ChoiceField } from '../../kit/components/picker';
import { dayAfter } from '../../kit/format/times';
import { Form } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import { TICK_MODEL_LABELS } from '../backtests/wording';
import { daysAgo, INPUTS_FIELD, inputsIn } from './test-fields';

export function TestDialog({ draftId, onClose }: { draftId: string; onClose(): void }) {
  const [, navigate] = useLocation();
  const form = useForm({
    initial: {
      symbol: 'EURUSD',
      timeframe: 'H1' as Timeframe,
      model: 'one_minute_ohlc' as keyof typeof TICK_MODEL_LABELS,
      from: daysAgo(365),
      to: daysAgo(1),
      deposit: 10_000,
      leverage: 100,
      inputs: '',
    },
    keepAs: `draft-test/${draftId}`,
    save: (values) =>
      call('test_draft', { ...values, to: dayAfter(values.to), draft_id: draftId, inputs: inputsIn(values.inputs) }),
    onSaved: ({ backtest_id }) => navigate(`~/backtests/${backtest_id}`),
  });

  return (
    <Modal opened onClose={onClose} title="Run in the Strategy Tester" size="lg">
      <Form form={form} submit="Start the test">
        <SimpleGrid cols={3} spacing="sm">
          <TextInput label="Symbol" {...form.getInputProps('symbol')} />
          <ChoiceField label="Timeframe" options={TIMEFRAMES} {...form.getInputProps('timeframe')} />
          <ChoiceField label="Prices" options={TICK_MODEL_LABELS} {...form.getInputProps('model')} />
        </SimpleGrid>
        <SimpleGrid cols={2} spacing="sm">
          <TextInput type="date" label="From" {...form.getInputProps('from')} />
          <TextInput type="date" label="Until" {...form.getInputProps('to')} />
          <NumberField label="Deposit (USD)" min={1} decimals={0} {...form.getInputProps('deposit')} />
          <NumberField label="Leverage" min={1} decimals={0} {...form.getInputProps('leverage')} />
        </SimpleGrid>
        <Textarea {...INPUTS_FIELD} {...form.getInputProps('inputs')} />
      </Form>
    </Modal>
  );
}
