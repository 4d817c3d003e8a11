import { Button, Group, Text } from '@mantine/core';
import { schemaResolver, useForm } from '@mantine/form';
import { type Thresholds, thresholdsSchema } from '#shared/catalogue/strategies';
import { useAction, useOperation } from '../../kit/api/client';
import { Panel } from '../../kit/components/layout';
import { NumberField } from '../../kit/components/number-field';
import { Loaded } from '../../kit/components/states';

function ThresholdsForm({ saved }: { saved: Thresholds }) {
  const save = useAction('set_live_thresholds');
  const form = useForm({ initialValues: saved, validate: schemaResolver(thresholdsSchema, { sync: true }) });
  return (
    <form onSubmit={form.onSubmit((values) => save.mutate(values, { onSuccess: () => form.resetDirty() }))}>
      <Text size="sm" c="dimmed" mb="xs">
        A backtest of the same revision and parameters, with costs on, must meet all three. Only you can change them.
      </Text>
      <Group align="flex-start" wrap="nowrap">
        <NumberField label="Minimum trades" decimals={0} {...form.getInputProps('min_trades')} />
        <NumberField label="Minimum profit factor" step={0.1} {...form.getInputProps('min_profit_factor')} />
        <NumberField label="Maximum drawdown (%)" {...form.getInputProps('max_drawdown_percent')} />
        <Button type="submit" mt={27} flex="none" disabled={!form.isDirty()} loading={save.isPending}>
          Save
        </Button>
      </Group>
    </form>
  );
}

export function ThresholdsPanel() {
  const query = useOperation('get_live_thresholds', {});
  return (
    <Panel title="Before a strategy goes live">
      <Loaded query={query}>{(saved) => <ThresholdsForm saved={saved} />}</Loaded>
    </Panel>
  );
}
