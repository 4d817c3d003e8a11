import { Autocomplete, Button, Group, PasswordInput, SimpleGrid, TextInput } from '@mantine/core';
import { type HostedKind, PROVIDER_FACTS } from '#shared/catalogue/providers';
import { useAction } from '../../kit/api/client';
import { Hint } from '../../kit/components/layout';
import { NumberField } from '../../kit/components/number-field';
import { Problem } from '../../kit/components/states';
import { connectionOf, type ProviderFields } from './provider-values';

interface Props {
  form: ProviderFields;
  kind: HostedKind;
  hasSavedKey: boolean;
}

export function HostedFields({ form, kind, hasSavedKey }: Props) {
  const listing = useAction('list_provider_models', { inline: true });
  const facts = PROVIDER_FACTS[kind];
  const models = listing.data?.models ?? [];

  function chooseModel(model: string) {
    const listed = models.find(({ id }) => id === model);
    const { input_usd_per_million = null, output_usd_per_million = null } = listed ?? {};
    const priced = input_usd_per_million !== null && output_usd_per_million !== null;
    form.setValues({ model, ...(priced && { input_usd_per_million, output_usd_per_million }) });
  }

  return (
    <>
      <TextInput label="Address" placeholder={facts.address ?? 'https://…/v1'} {...form.getInputProps('base_url')} />
      <SimpleGrid cols={2} spacing="sm">
        <PasswordInput
          label="API key"
          description="Kept in your system’s keyring"
          autoComplete="off"
          placeholder={hasSavedKey ? 'Saved. Type to replace it' : undefined}
          {...form.getInputProps('api_key')}
        />
        <TextInput
          label="Or an environment variable"
          description="Its name, read when no key is saved"
          placeholder={facts.variables[0]}
          {...form.getInputProps('key_variable')}
        />
      </SimpleGrid>
      <Group gap="sm" align="flex-start">
        <Autocomplete
          flex={1}
          label="Model"
          placeholder={models.length > 0 ? `Choose one of ${models.length}` : 'Press Read models, or type its name'}
          data={[...new Set(models.map(({ id }) => id))]}
          {...form.getInputProps('model')}
          onChange={chooseModel}
        />
        <Button
          variant="default"
          mt={24}
          size="sm"
          loading={listing.isPending}
          onClick={() => listing.mutate({ ...connectionOf(form.values), kind })}
        >
          Read models
        </Button>
      </Group>
      {listing.data && models.length === 0 && (
        <Problem>It answers, and has no models yet. In Ollama, get one with “ollama pull”.</Problem>
      )}
      <Problem>{listing.error}</Problem>
      <SimpleGrid cols={3} spacing="sm">
        <NumberField label="Price of 1M input tokens" unit="USD" {...form.getInputProps('input_usd_per_million')} />
        <NumberField label="Price of 1M output tokens" unit="USD" {...form.getInputProps('output_usd_per_million')} />
        <NumberField
          label="Daily limit"
          placeholder="None"
          unit="USD"
          decimals={2}
          {...form.getInputProps('daily_limit_usd')}
        />
      </SimpleGrid>
      <Hint>
        Copy the prices from the provider’s site, or enter 0 for a model on this PC. Without them no cost is counted.
        The daily limit covers every use of this provider, and no agent can raise it.
      </Hint>
    </>
  );
}
