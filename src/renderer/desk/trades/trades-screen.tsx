import { Tabs } from '@mantine/core';
import { Screen } from '../../kit/components/layout';
import { TestProposalButton } from '../../kit/components/test-proposal-button';
import { useAccount } from '../../kit/state/desk';
import { NewOrderButton } from '../ticket/new-order-button';
import { RequestList } from './request-list';
import { TradeList } from './trade-list';

const TRADE_TABS = [
  ['open', 'Open'],
  ['pending', 'Pending'],
  ['closed', 'Closed'],
] as const;

export function TradesScreen() {
  const account = useAccount();
  return (
    <Screen title="Trades" actions={<NewOrderButton />}>
      {account && (
        <Tabs defaultValue="open" className="panel" keepMounted={false} pb={4}>
          <Tabs.List px="xs" pt={4}>
            {[...TRADE_TABS, ['requests', 'Requests']].map(([value, label]) => (
              <Tabs.Tab key={value} value={value}>
                {label}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          {TRADE_TABS.map(([status]) => (
            <Tabs.Panel key={status} value={status}>
              <TradeList status={status} accountId={account.id} />
            </Tabs.Panel>
          ))}
          <Tabs.Panel value="requests">
            <RequestList of={{ account_id: account.id }} emptyAction={<TestProposalButton variant="default" />}>
              Every order that you or an agent asks for is listed here, with how it ended.
            </RequestList>
          </Tabs.Panel>
        </Tabs>
      )}
    </Screen>
  );
}
