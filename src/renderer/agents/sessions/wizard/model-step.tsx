import { Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { useOperation } from '../../../kit/api/client';
import { NumberField } from '../../../kit/components/number-field';
import { AddProviderButton } from '../../providers/add-provider-button';
import { ProviderSelect } from '../../providers/provider-select';
import type { WizardForm } from './values';

export function ModelStep({ form }: { form: WizardForm }) {
  const none = useOperation('list_providers', {}).data?.providers.length === 0;
  const { provider_id, fallback_provider_id } = form.values;
  return (
    <Stack gap="sm">
      <SimpleGrid cols={2} spacing="sm">
        <ProviderSelect
          label="Provider"
          none="As set in AI Providers"
          value={provider_id}
          onChange={(id) => form.setFieldValue('provider_id', id)}
        />
        <ProviderSelect
          label="Fallback"
          none="As set in AI Providers"
          value={fallback_provider_id}
          onChange={(id) => form.setFieldValue('fallback_provider_id', id)}
        />
      </SimpleGrid>
      <Group gap="sm">
        <AddProviderButton variant={none ? 'filled' : 'default'} />
        {none && <Text size="sm">The session cannot start until there is a provider.</Text>}
      </Group>
      <SimpleGrid cols={3} spacing="sm">
        <NumberField
          label="Risk per trade"
          description="Of equity; the app sizes each order"
          unit="%"
          step={0.1}
          {...form.getInputProps('risk_percent')}
        />
        <NumberField
          label="Daily model budget"
          description="Then it waits for the next day"
          unit="USD"
          decimals={2}
          {...form.getInputProps('daily_budget_usd')}
        />
        <NumberField
          label="Cycles a day"
          description="The most, whatever they cost"
          decimals={0}
          {...form.getInputProps('max_cycles_per_day')}
        />
      </SimpleGrid>
    </Stack>
  );
}
