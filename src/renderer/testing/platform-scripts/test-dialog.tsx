import { Button, Modal, SimpleGrid, Stack, Textarea, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { useLocation } from 'wouter';
import { TIMEFRAMES, type Timeframe } from '#shared/timeframes';
import { DAY_MS, toIso } from '#shared/units';
import { useAction } from '../../kit/api/client';
import { NumberField } from '../../kit/components/number-field';
import { Problem } from '../../kit/components/states';
import { ChoiceField } from '../../library/editor/choice-field';
import { TICK_MODEL_LABELS } from '../backtests/wording';

const INPUT_LINE = /^\s*(\w+)\s*=(.*)$/;

const daysAgo = (days: number) => toIso(Date.now() - days * DAY_MS).slice(0, 10);
const linesOf = (text: string) => text.split('\n').filter((line) => line.trim());

export function TestDialog({ draftId, onClose }: { draftId: string; onClose(): void }) {
  const start = useAction('test_draft', { inline: true });
  const [, navigate] = useLocation();
  const form = useForm({
    initialValues: {
      symbol: 'EURUSD',
      timeframe: 'H1' as Timeframe,
      model: 'one_minute_ohlc' as keyof typeof TICK_MODEL_LABELS,
      from: daysAgo(365),
      to: daysAgo(0),
      deposit: 10_000,
      leverage: 100,
      inputs: '',
    },
    validate: {
      symbol: isNotEmpty('Name a symbol.'),
      from: isNotEmpty('Choose a day.'),
      to: (to, { from }) => (to > from ? null : 'Choose a day after the first.'),
      inputs: (text) => (linesOf(text).every((line) => INPUT_LINE.test(line)) ? null : 'Write each as Name=value.'),
    },
  });
  const submit = form.onSubmit((values) => {
    const pairs = linesOf(values.inputs).map((line) => [
      line.replace(INPUT_LINE, '$1'),
      line.replace(INPUT_LINE, '$2').trim(),
    ]);
    start.mutate(
      { ...values, draft_id: draftId, inputs: Object.fromEntries(pairs) },
      { onSuccess: ({ backtest_id }) => navigate(`~/backtests/${backtest_id}`) },
    );
  });

  return (
    <Modal
      opened
      onClose={onClose}
      title="Run in the Strategy Tester"
      size="lg"
      closeButtonProps={{ 'aria-label': 'Close' }}
    >
      <form onSubmit={submit}>
        <Stack gap="sm">
          <SimpleGrid cols={3} spacing="sm">
            <TextInput label="Symbol" {...form.getInputProps('symbol')} />
            <ChoiceField
              label="Timeframe"
              options={TIMEFRAMES}
              value={form.values.timeframe}
              onChange={(timeframe) => form.setValues({ timeframe })}
            />
            <ChoiceField
              label="Prices"
              options={TICK_MODEL_LABELS}
              value={form.values.model}
              onChange={(model) => form.setValues({ model })}
            />
          </SimpleGrid>
          <SimpleGrid cols={2} spacing="sm">
            <TextInput type="date" label="From" {...form.getInputProps('from')} />
            <TextInput type="date" label="Until" {...form.getInputProps('to')} />
            <NumberField label="Deposit (USD)" min={1} decimals={0} {...form.getInputProps('deposit')} />
            <NumberField label="Leverage" min={1} decimals={0} {...form.getInputProps('leverage')} />
          </SimpleGrid>
          <Textarea
            label="Inputs"
            description="Name=value, one on a line. The others keep the value in the code."
            autosize
            {...form.getInputProps('inputs')}
          />
          {start.error && <Problem>{start.error.message}</Problem>}
          <Button type="submit" ml="auto" loading={start.isPending}>
            Start the test
          </Button>
        </Stack>
      </form>
    </Modal>
  );
}
