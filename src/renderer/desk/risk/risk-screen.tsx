import { Tabs } from '@mantine/core';
import { useState } from 'react';
import { MoneyBadge } from '../../kit/components/badges';
import { Screen } from '../../kit/components/layout';
import { useAccount } from '../../kit/state/desk';
import { LimitsForm } from './limits-form';
import { ProtectionsForm } from './protections-form';
import { StatusView } from './status-view';
import { Suggestions } from './suggestions';

export function RiskScreen() {
  const account = useAccount();
  const [tab, setTab] = useState<string | null>('status');
  if (!account) return null;
  return (
    <Screen title="Risk" actions={<MoneyBadge money={account.money} />}>
      <Suggestions />
      <Tabs key={account.id} value={tab} onChange={setTab}>
        <Tabs.List mb="md">
          <Tabs.Tab value="status">Status</Tabs.Tab>
          <Tabs.Tab value="account">Account limits</Tabs.Tab>
          <Tabs.Tab value="global">Global limits</Tabs.Tab>
          <Tabs.Tab value="protections">Protections</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="status">
          <StatusView account={account} goTo={setTab} />
        </Tabs.Panel>
        <Tabs.Panel value="account">
          <LimitsForm account={account} />
        </Tabs.Panel>
        <Tabs.Panel value="global">
          <LimitsForm account={null} />
        </Tabs.Panel>
        <Tabs.Panel value="protections">
          <ProtectionsForm account={account} />
        </Tabs.Panel>
      </Tabs>
    </Screen>
  );
}
