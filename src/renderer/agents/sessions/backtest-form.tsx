import { Checkbox, NativeSelect, SimpleGrid, Text } from '@mantine/core';
import { useLocation } from 'wouter';
import type { Output } from '#shared/catalogue';
import { TIMEFRAMES, type Timeframe } from '#shared/timeframes';
import { call, useOperation } from '../../kit/api/client';
import { Hint, Muted } from '../../kit/components/layout';
import { NumberField } from '../../kit/components/number-field';
import { Loaded } from '../../kit/components/states';
import { formatCost, formatCount } from '../../kit/format/figures';
import { forTrader } from '../../kit/format/wording';
import { Form } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import { TestFields, testInput, testValues } from '../../testing/backtests/test-fields';

const span = ({ least, most }: { least: number; most: number }, format: (value: number) => string) =>
  least === most ? format(most) : `${format(least)} to ${format(most)}`;

function Estimate({ model, cycles, tokens_per_cycle, cost_usd: cost, notes }: Output<'estimate_session_backtest'>) {
  return (
    <div>
      <Text size="sm" fw={500}>
        {span(cycles, String)} cycles of about {formatCount(tokens_per_cycle)} tokens with {model}
        {cost && `: ${span(cost, formatCost)}`}
      </Text>
      <Hint>{forTrader(notes.join(' '))}</Hint>
    </div>
  );
}

export function BacktestForm({ sessionId: session_id, symbol }: { sessionId: string; symbol: string }) {
  const [, navigate] = useLocation();
  const form = useForm({
    initial: {
      ...testValues(),
      timeframe: '' as Timeframe | '',
      max_cycles: 200,
      budget_usd: 5,
      disguise: false,
      reuse_answers: true,
    },
    save: (values) =>
      call('run_backtest', {
        ...values,
        ...testInput(values, symbol),
        session_id,
        timeframe: values.timeframe || undefined,
      }),
    onSaved: ({ backtest }) => navigate(`~/backtests/${backtest.id}`),
  });
  const { from, to, source } = testInput(form.values, symbol);
  const { max_cycles } = form.values;
  const timeframe = form.values.timeframe || undefined;
  const estimate = useOperation(
    'estimate_session_backtest',
    { session_id, from, to, source, timeframe, max_cycles: max_cycles || undefined },
    { refresh: 'never', keepPrevious: true },
  );

  return (
    <Form form={form} submit="Run backtest" disabled={!estimate.data}>
      <Muted>Without dates, it runs on the last 7 days of the bars.</Muted>
      <TestFields form={form} symbol={symbol} />
      <SimpleGrid cols={3} spacing="sm">
        <NativeSelect
          label="Step"
          data={[{ value: '', label: 'The data package’s finest' }, ...TIMEFRAMES]}
          {...form.getInputProps('timeframe')}
        />
        <NumberField label="Most cycles" decimals={0} {...form.getInputProps('max_cycles')} />
        <NumberField label="Model budget" unit="USD" decimals={2} {...form.getInputProps('budget_usd')} />
      </SimpleGrid>
      <Checkbox
        label="Disguise the market"
        description="Models remember history. This hides dates, symbol names and news, and rescales prices."
        {...form.getInputProps('disguise', { type: 'checkbox' })}
      />
      <Checkbox
        label="Reuse recorded answers"
        description="A question that the model has answered before costs nothing, and gets the same answer."
        {...form.getInputProps('reuse_answers', { type: 'checkbox' })}
      />
      <Loaded query={estimate}>{(figures) => <Estimate {...figures} />}</Loaded>
    </Form>
  );
}
