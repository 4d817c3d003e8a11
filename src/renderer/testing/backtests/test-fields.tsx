import { Checkbox, Group, SimpleGrid, TextInput } from '@mantine/core';
import type { BacktestView } from '#shared/catalogue/backtests';
import { unitOfNames } from '#shared/volumes';
import { NumberField } from '../../kit/components/number-field';
import { ChoiceField } from '../../kit/components/picker';
import { numberOf, type Typed } from '../../kit/format/numbers';
import { dayAfter, lastDayBefore } from '../../kit/format/times';
import type { FormOf } from '../../kit/forms/use-form';
import { inTicks } from './wording';

const SOURCES = { auto: 'Imported, if any', history: 'Imported history', broker: 'The account’s feed' };

/** Its spread and slippage are typed in ticks. */
const isFuture = (symbol: string) => unitOfNames([symbol]) === 'contracts';

type TestValues = ReturnType<typeof testValues>;

/** The period and costs of a test. With `like`, they start as that backtest's. */
export function testValues(like?: BacktestView) {
  const { coverage, settings } = like ?? {};
  const priced = settings?.costs ? settings : undefined;
  const shown = (points: number | null | undefined) =>
    points && like && isFuture(like.symbol) ? inTicks(points, like.settings) : points;
  return {
    from: coverage?.from ?? '',
    to: coverage?.to ?? '',
    source: (coverage ? (coverage.source === 'history' ? 'history' : 'broker') : 'auto') as keyof typeof SOURCES,
    balance: (settings?.balance ?? 100_000) as Typed,
    costs: settings?.costs ?? true,
    apply_limits: settings?.apply_limits ?? true,
    spread_points: (shown(priced?.spread_points) ?? '') as Typed,
    slippage_points: (shown(priced?.slippage_points) ?? 1) as Typed,
    commission_per_lot: (priced?.commission_per_lot ?? '') as Typed,
  };
}

export const testInput = (values: TestValues, symbol: string) => ({
  from: values.from || undefined,
  to: values.to || undefined,
  source: values.source === 'auto' ? undefined : values.source,
  balance: numberOf(values.balance),
  costs: values.costs,
  apply_limits: values.apply_limits,
  spread_points: undefined,
  slippage_points: undefined,
  [isFuture(symbol) ? 'spread_ticks' : 'spread_points']: numberOf(values.spread_points),
  [isFuture(symbol) ? 'slippage_ticks' : 'slippage_points']: numberOf(values.slippage_points),
  commission_per_lot: numberOf(values.commission_per_lot),
  wait_seconds: 0,
});

interface Props {
  form: Pick<FormOf<TestValues>, 'values' | 'getInputProps'>;
  symbol: string;
}

export function TestFields({ form, symbol }: Props) {
  const [steps, size] = isFuture(symbol) ? ['ticks', 'contract'] : ['points', 'lot'];
  const date = (field: 'from' | 'to') => ({
    type: 'date',
    ...form.getInputProps(field),
    value: form.values[field].slice(0, 10),
  });
  const cost = { disabled: !form.values.costs };
  return (
    <>
      <SimpleGrid cols={4} spacing="sm">
        <TextInput label="From" {...date('from')} />
        <TextInput
          label="Until"
          max="9998-12-31"
          {...date('to')}
          value={lastDayBefore(form.values.to)}
          onChange={({ currentTarget }) => form.getInputProps('to').onChange(dayAfter(currentTarget.value))}
        />
        <ChoiceField label="Bars" options={SOURCES} {...form.getInputProps('source')} />
        <NumberField label="Balance" min={100} decimals={2} {...form.getInputProps('balance')} />
        <NumberField
          label={`Spread (${steps})`}
          placeholder="Each bar’s"
          {...cost}
          {...form.getInputProps('spread_points')}
        />
        <NumberField label={`Slippage (${steps})`} {...cost} {...form.getInputProps('slippage_points')} />
        <NumberField
          label={`Commission a ${size}`}
          placeholder="The symbol’s"
          {...cost}
          {...form.getInputProps('commission_per_lot')}
        />
      </SimpleGrid>
      <Group>
        <Checkbox label="Trading costs" {...form.getInputProps('costs', { type: 'checkbox' })} />
        <Checkbox
          label="My risk limits and protections"
          {...form.getInputProps('apply_limits', { type: 'checkbox' })}
        />
      </Group>
    </>
  );
}
