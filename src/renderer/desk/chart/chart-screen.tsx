import type { ChartLevel } from '../../kit/components/chart/series';
import './chart.css';
import { Box, Button, Flex, Group, Stack, Title } from '@mantine/core';
import { IconChartCandle } from '@tabler/icons-react';
import { useState } from 'react';
import { Empty, Loaded } from '../../kit/components/states';
import { useAccount } from '../../kit/state/desk';
import { OrderTicket } from '../ticket/order-ticket';
import { ChartTabs, ChartToolbar } from './chart-toolbar';
import { LiveChart } from './live-chart';
import { useWorkspace } from './use-workspace';
import { Watchlist } from './watchlist';

const asDraft = ({ title, price }: ChartLevel): ChartLevel => ({
  title: `Draft ${title.toLowerCase()}`,
  price,
  tone: 'muted',
});

function ChartDesk({ accountId }: { accountId: string }) {
  const workspace = useWorkspace(accountId);
  const [ordering, setOrdering] = useState(false);
  const [draft, setDraft] = useState<ChartLevel[]>([]);
  const { active } = workspace;

  return (
    <Stack h="100%" mih={460} gap={8} p="sm">
      <Group gap="sm" wrap="nowrap">
        <Title order={1}>Chart</Title>
        <ChartTabs workspace={workspace} />
        <Button
          variant={ordering ? 'default' : 'filled'}
          flex="none"
          disabled={!active}
          aria-expanded={ordering}
          onClick={() => setOrdering(!ordering)}
        >
          {ordering ? 'Hide the ticket' : 'Order ticket'}
        </Button>
      </Group>
      <Loaded query={workspace.query}>
        {() => (
          <Flex flex={1} mih={0} gap={8} data-ordering={ordering || undefined}>
            <Flex className="panel" direction="column" flex={1} miw={0} style={{ overflow: 'hidden' }}>
              {active ? (
                <>
                  <ChartToolbar accountId={accountId} chart={active} edit={workspace.edit} />
                  <LiveChart
                    key={`${active.symbol} ${active.timeframe}`}
                    accountId={accountId}
                    chart={active}
                    draft={ordering ? draft.map(asDraft) : []}
                  />
                </>
              ) : (
                <Empty icon={IconChartCandle} title="No chart is open">
                  Add a symbol to the watchlist, and choose it there.
                </Empty>
              )}
            </Flex>
            {ordering && active && (
              <Box component="section" aria-label="Order ticket" className="panel chart-ticket" p="sm">
                <OrderTicket
                  key={active.symbol}
                  draft={{ account_id: accountId, symbol: active.symbol }}
                  onSent={() => setOrdering(false)}
                  onLevels={setDraft}
                />
              </Box>
            )}
            <Watchlist accountId={accountId} workspace={workspace} />
          </Flex>
        )}
      </Loaded>
    </Stack>
  );
}

export function ChartScreen() {
  const account = useAccount();
  return account && <ChartDesk key={account.id} accountId={account.id} />;
}
