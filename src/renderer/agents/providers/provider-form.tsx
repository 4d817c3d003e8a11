import { Button, Group, NativeSelect, Stack, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import type { ProviderView } from '#shared/catalogue/providers';
import { useAction } from '../../kit/api/client';
import { NumberField } from '../../kit/components/number-field';
import { Problem } from '../../kit/components/states';
import { HostedFields } from './hosted-fields';
import { LocalFields } from './local-fields';
import { type ProviderValues, SERVICES, settingsOf, valuesOf } from './provider-values';

const neededFor =
  (applies: (kind: ProviderValues['kind']) => boolean, message: string) => (text: string, values: ProviderValues) =>
    applies(values.kind) && !text.trim() ? message : null;

export function ProviderForm({ provider, onSaved }: { provider?: ProviderView; onSaved(): void }) {
  const save = useAction('save_provider', { inline: true });
  const form = useForm<ProviderValues>({
    initialValues: valuesOf(provider ?? { name: 'Anthropic', kind: 'anthropic' }),
    validate: {
      name: isNotEmpty('Give it a name'),
      timeout_seconds: isNotEmpty('Enter a time-out'),
      model: neededFor((kind) => kind !== 'local', 'Choose a model'),
      base_url: neededFor((kind) => kind === 'compatible', 'Enter its address'),
      command: neededFor((kind) => kind === 'local', 'Enter its command'),
    },
  });
  const { kind } = form.values;

  return (
    <form onSubmit={form.onSubmit((values) => save.mutate(settingsOf(values), { onSuccess: onSaved }))}>
      <Stack gap="sm">
        <Group grow gap="sm" align="flex-start">
          {!provider && (
            <NativeSelect
              label="Service"
              data={Object.keys(SERVICES)}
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
        {save.error && <Problem>{save.error.message}</Problem>}
        <Group justify="flex-end">
          <Button type="submit" loading={save.isPending}>
            Save provider
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
