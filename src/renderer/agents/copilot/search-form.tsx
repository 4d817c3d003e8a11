import { Group, PasswordInput, Select, TextInput } from '@mantine/core';
import type { Output } from '#shared/catalogue';
import { call } from '../../kit/api/client';
import { Muted } from '../../kit/components/layout';
import { Form, Submit } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';

const SERVICES = [
  { value: 'brave', label: 'Brave Search' },
  { value: 'tavily', label: 'Tavily' },
  { value: 'searxng', label: 'My own SearXNG' },
];

export function SearchForm({ settings }: { settings: Output<'get_search_settings'> }) {
  const form = useForm({
    initial: { service: settings.service, address: settings.address ?? '', api_key: '' },
    secrets: ['api_key'],
    save: ({ service, address, api_key }) =>
      call('set_search_settings', {
        service,
        address: (service === 'searxng' && address) || null,
        api_key: api_key || undefined,
      }),
  });
  const { service } = form.values;
  const ownServer = service === 'searxng';

  return (
    <Form form={form} gap="xs">
      <Muted>Agents can read public pages without this. With a service, they can search too.</Muted>
      <Group align="flex-start" gap="xs">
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
        <Submit form={form} size="sm" mt={22} variant="default">
          {form.result && !form.dirty ? 'Saved' : 'Save'}
        </Submit>
      </Group>
    </Form>
  );
}
