import { Button, Checkbox, Group, SimpleGrid, Stack } from '@mantine/core';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { useAction } from '../../kit/api/client';
import { Amount, Stat } from '../../kit/components/figures';
import { Panel } from '../../kit/components/layout';
import { Problem } from '../../kit/components/states';
import { showAccount, useAccounts } from '../../kit/state/desk';
import { AccountFields, useAccountForm } from './account-fields';
import { CheckList } from './check-list';
import type { Found } from './pick-terminal';

export function ConfirmAccount({ found, onBack }: { found: Found; onBack(): void }) {
  const { path, command, server, login, currency, account: known } = found;
  const [, navigate] = useLocation();
  const isFirst = useAccounts().every(({ terminal }) => terminal === null);
  const [makeDefault, setMakeDefault] = useState<boolean | null>(null);
  const connect = useAction('connect_terminal', { inline: true });
  const form = useAccountForm({
    name: known?.name ?? `${found.company} ${login}`,
    label: known?.terminal ? known.label : '',
    timezone: known?.terminal?.timezone ?? found.timezone ?? 'NY+7',
    commission_per_lot: known?.terminal?.commission_per_lot ?? 0,
  });
  const faults = found.checks.filter(({ ok }) => !ok);
  const save = form.onSubmit((values) =>
    connect.mutate(
      { path, command, server, login, make_default: makeDefault ?? isFirst, ...values },
      {
        onSuccess({ account }) {
          showAccount(account.id);
          navigate('/');
        },
      },
    ),
  );

  return (
    <form onSubmit={save}>
      <Stack gap="md" maw={760}>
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
            <Checkbox
              label="Make it the default account"
              checked={makeDefault ?? isFirst}
              onChange={(event) => setMakeDefault(event.currentTarget.checked)}
            />
          </Stack>
        </Panel>
        {connect.error && <Problem>{connect.error.message}</Problem>}
        <Group gap="xs">
          <Button variant="default" onClick={onBack}>
            Back
          </Button>
          <Button type="submit" loading={connect.isPending}>
            Connect
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
