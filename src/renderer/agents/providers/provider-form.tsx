import { Group, NativeSelect, TextInput } from '@mantine/core';
import type { ProviderView } from '#shared/catalogue/providers';
import { call } from '../../kit/api/client';
import { NumberField } from '../../kit/components/number-field';
import { Form } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import { HostedFields } from './hosted-fields';
import { LocalFields } from './local-fields';
import { SERVICES, settingsOf, valuesOf } from './provider-values';

export function ProviderForm({ provider, onSaved }: { provider?: ProviderView; onSaved(): void }) {
  const form = useForm({
    initial: valuesOf(provider ?? { name: 'Anthropic', kind: 'anthropic' }),
    keepAs: `provider/${provider?.id ?? 'new'}`,
    secrets: ['api_key'],
    save: (values) => call('save_provider', settingsOf(values)),
    onSaved,
  });
  const { kind } = form.values;

  return (
    <Form form={form} submit="Save provider">
      <Group grow gap="sm" align="flex-start">
        {!provider && (
          <NativeSelect
            label="Service"
            data={Object.keys(SERVICES)}
            value={form.values.service}
            onChange={({ currentTarget: { value: name } }) =>
              form.setValues(valuesOf({ name, kind, ...SERVICES[name] }))
            }
          />
        )}
        <TextInput label="Name" {...form.getInputProps('name')} />
        <NumberField
          label="Time-out"
          min={5}
          max={600}
          decimals={0}
          unit="s"
          {...form.getInputProps('timeout_seconds')}
        />
      </Group>
      {kind === 'local' ? (
        <LocalFields form={form} />
      ) : (
        <HostedFields key={kind} form={form} kind={kind} hasSavedKey={provider?.key_source === 'keyring'} />
      )}
    </Form>
  );
}
