import { Button, Group, PasswordInput, Select, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { Output } from '#shared/catalogue';
import { useAction } from '../../kit/api/client';
import { Problem } from '../../kit/components/states';

const SERVICES = [
  { value: 'brave', label: 'Brave Search' },
  { value: 'tavily', label: 'Tavily' },
  { value: 'searxng', label: 'My own SearXNG' },
];

export function SearchForm({ settings }: { settings: Output<'get_search_settings'> }) {
  const save = useAction('set_search_settings', { inline: true });
  const form = useForm({ initialValues: { service: settings.service, address: settings.address ?? '', api_key: '' } });
  const { service, address, api_key } = form.values;
  const ownServer = service === 'searxng';
  const submit = () =>
    save.mutate(
      { service, address: (ownServer && address) || null, api_key: api_key || undefined },
      { onSuccess: () => form.setFieldValue('api_key', '') },
    );

  return (
    <Stack gap="xs">
      <Text size="sm" c="dimmed">
        Agents can read public pages without this. With a service, they can search too.
      </Text>
      <Group align="flex-end" gap="xs">
        <Select
          label="Service"
          placeholder="None"
          clearable
          clearButtonProps={{ 'aria-label': 'Use no service' }}
          w={180}
          data={SERVICES}
          {...form.getInputProps('service')}
        />
        {ownServer && (
          <TextInput label="Address" placeholder="http://localhost:8080" flex={1} {...form.getInputProps('address')} />
        )}
        {service && !ownServer && (
          <PasswordInput
            label="API key"
            placeholder={settings.has_key && service === settings.service ? 'Saved' : ''}
            flex={1}
            {...form.getInputProps('api_key')}
          />
        )}
        <Button size="sm" variant="default" loading={save.isPending} onClick={submit}>
          {save.isSuccess && service === settings.service && !api_key ? 'Saved' : 'Save'}
        </Button>
      </Group>
      {save.error && <Problem>{save.error.message}</Problem>}
    </Stack>
  );
}
