import { Autocomplete, Group, NativeSelect, Radio, SimpleGrid, Stack, TagsInput, TextInput } from '@mantine/core';
import { moneyKindOf } from '#shared/trading';
import { useOperation } from '../../../kit/api/client';
import { MoneyBadge } from '../../../kit/components/badges';
import { Hint, Strong } from '../../../kit/components/layout';
import { useAccounts } from '../../../kit/state/desk';
import type { WizardForm } from './values';

type Choice = [value: string, title: string, about: string];

const KINDS: Choice[] = [
  ['autonomous', 'My own model', 'Countersign wakes it and shows it the market.'],
  ['external', 'An agent that I connect', 'Claude, Codex or Cursor drives the session over MCP.'],
];

const MODES: Choice[] = [
  ['virtual', 'Virtual', 'Simulated fills on the account’s prices. Nothing reaches the broker.'],
  ['live', 'Live', 'Orders go to the account, each after your approval or under a mandate.'],
];

function Cards({ choices }: { choices: Choice[] }) {
  return (
    <SimpleGrid cols={2} spacing="sm" mt={4}>
      {choices.map(([value, title, about]) => (
        <Radio.Card key={value} value={value} p="sm">
          <Group wrap="nowrap" align="flex-start" gap="sm">
            <Radio.Indicator size="xs" mt={2} />
            <div>
              <Strong>{title}</Strong>
              <Hint>{about}</Hint>
            </div>
          </Group>
        </Radio.Card>
      ))}
    </SimpleGrid>
  );
}

export function MarketStep({ form, editing }: { form: WizardForm; editing: boolean }) {
  const { account_id, kind, mode } = form.values;
  const accounts = useAccounts();
  const account = accounts.find(({ id }) => id === account_id);
  const listed = useOperation('list_symbols', { account_id, limit: 200 }, { refresh: 'never' });
  const symbols = listed.data?.symbols.map(({ name }) => name) ?? [];
  return (
    <Stack gap="sm">
      {!editing && (
        <Radio.Group label="Who drives it" {...form.getInputProps('kind')}>
          <Cards choices={KINDS} />
        </Radio.Group>
      )}
      <SimpleGrid cols={3} spacing="sm">
        <TextInput label="Name" placeholder="London morning" maxLength={120} {...form.getInputProps('name')} />
        <NativeSelect
          label="Account"
          disabled={editing}
          data={accounts.map(({ id, name }) => ({ value: id, label: name }))}
          {...form.getInputProps('account_id')}
        />
        <Autocomplete
          label="Symbol"
          placeholder="Choose or type"
          data={symbols}
          maxLength={40}
          {...form.getInputProps('symbol')}
        />
      </SimpleGrid>
      {kind === 'external' && (
        <TagsInput label="Other symbols that it may trade" data={symbols} {...form.getInputProps('other_symbols')} />
      )}
      <Radio.Group label="Mode" {...form.getInputProps('mode')}>
        <Cards choices={MODES} />
      </Radio.Group>
      {account && (
        <Group gap={6}>
          <Hint>Its trades will be marked</Hint>
          <MoneyBadge money={moneyKindOf(account.label, mode)} />
        </Group>
      )}
    </Stack>
  );
}
