import { Group } from '@mantine/core';
import type { Thresholds } from '#shared/catalogue/strategies';
import { call, useOperation } from '../../kit/api/client';
import { Muted, Panel } from '../../kit/components/layout';
import { NumberField } from '../../kit/components/number-field';
import { Loaded } from '../../kit/components/states';
import { Form, Submit } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';

function ThresholdsForm({ saved }: { saved: Thresholds }) {
  const form = useForm({ initial: saved, keepAs: 'thresholds', save: (values) => call('set_live_thresholds', values) });
  return (
    <Form form={form} gap="xs">
      <Muted>
        A backtest of the same revision and parameters, with costs on, must meet all three. Only you can change them.
      </Muted>
      <Group align="flex-start" wrap="nowrap">
        <NumberField label="Minimum trades" decimals={0} {...form.getInputProps('min_trades')} />
        <NumberField label="Minimum profit factor" step={0.1} {...form.getInputProps('min_profit_factor')} />
        <NumberField label="Maximum drawdown (%)" {...form.getInputProps('max_drawdown_percent')} />
        <Submit form={form} mt={27} flex="none" disabled={!form.dirty}>
          Save
        </Submit>
      </Group>
    </Form>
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
