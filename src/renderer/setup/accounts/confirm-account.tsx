import { Button, Checkbox, Group, SimpleGrid, Stack } from '@mantine/core';
import { useLocation } from 'wouter';
import { call } from '../../kit/api/client';
import { CheckList } from '../../kit/components/check-list';
import { Amount, Stat } from '../../kit/components/figures';
import { Panel } from '../../kit/components/layout';
import { FormNotices, Submit } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import { showAccount, useBrokerAccounts } from '../../kit/state/desk';
import { AccountFields, accountInput } from './account-fields';
import type { Found } from './pick-terminal';

export function ConfirmAccount({ found, onBack }: { found: Found; onBack(): void }) {
  const { path, portable, command, server, login, currency, account: known } = found;
  const [, navigate] = useLocation();
  const isFirst = useBrokerAccounts().length === 0;
  const form = useForm({
    initial: {
      name: known?.name ?? `${found.company} ${login}`,
      label: known?.terminal ? known.label : ('' as const),
      timezone: known?.terminal?.timezone ?? found.timezone ?? 'NY+7',
      commission_per_lot: known?.terminal?.commission_per_lot ?? 0,
      make_default: isFirst,
    },
    save: (values) =>
      call('connect_terminal', { path, portable, command, server, login, ...values, ...accountInput(values) }),
    onSaved({ account }) {
      showAccount(account.id);
      navigate('/');
    },
  });
  const faults = found.checks.filter(({ ok }) => !ok);

  return (
    <Stack component="form" onSubmit={form.submit} gap="md" maw={760}>
      <Panel title={found.company}>
        <Stack gap="sm">
          <SimpleGrid cols={4} spacing="xs">
            <Stat label="Login">{login}</Stat>
            <Stat label={`Server (${found.server_kind})`}>{server}</Stat>
            <Stat label="Positions">{found.hedging ? 'Hedging' : 'Netting'}</Stat>
            <Stat label="Balance">
              <Amount value={found.balance} currency={currency} />
            </Stat>
          </SimpleGrid>
          {faults.length > 0 && <CheckList checks={faults} />}
        </Stack>
      </Panel>
      <Panel title="3. Account">
        <Stack gap="sm">
          <AccountFields
            form={form}
            currency={currency}
            serverIsReal={found.server_kind === 'real'}
            zoneHint={
              found.timezone
                ? `A fresh tick fits ${found.timezone}. Most brokers use NY+7: UTC+2, and UTC+3 in US summer time.`
                : 'No prices are coming in, so this is a guess. Check the terminal again when the market is open.'
            }
          />
          <Checkbox label="Make it the default account" {...form.getInputProps('make_default', { type: 'checkbox' })} />
        </Stack>
      </Panel>
      <FormNotices form={form} />
      <Group gap="xs">
        <Button variant="default" onClick={onBack}>
          Back
        </Button>
        <Submit form={form}>Connect</Submit>
      </Group>
    </Stack>
  );
}
