import { Box, Button, Drawer, Text } from '@mantine/core';
import { IconArrowsExchange } from '@tabler/icons-react';
import { useState } from 'react';
import { Link } from 'wouter';
import type { SessionView } from '#shared/catalogue/sessions';
import { RequestList } from '../../desk/trades/request-list';
import { TradeDetail } from '../../desk/trades/trade-detail';
import { TradeTable } from '../../desk/trades/trade-table';
import { usePages } from '../../kit/api/client';
import { Empty, Loaded, ShowMore } from '../../kit/components/states';

export function SessionRequests({ session }: { session: SessionView }) {
  const external = session.kind === 'external';
  const connect = (
    <Button variant="default" component={Link} href="~/connect">
      Connect an agent
    </Button>
  );
  return (
    <RequestList of={{ session_id: session.id }} emptyAction={external && connect}>
      {external && `Ask your agent to trade in the session “${session.name}”. `}Each order that it asks for is listed
      here, with how it ended.
    </RequestList>
  );
}

const GROUPS = [
  ['open', 'Open'],
  ['pending', 'Pending'],
  ['closed', 'Closed'],
] as const;

export function SessionTrades({ sessionId }: { sessionId: string }) {
  const query = usePages('list_recent_trades', { session_id: sessionId, limit: 50 }, { refresh: 'ticks' });
  const [openedId, setOpenedId] = useState<string | null>(null);
  return (
    <>
      <Loaded query={query}>
        {({ pages }) => {
          const trades = pages.flatMap((page) => page.trades);
          const groups = GROUPS.flatMap(([status, title]) => {
            const own = trades.filter((trade) => trade.status === status);
            return own.length === 0 ? [] : { status, title, own };
          });
          return groups.length === 0 ? (
            <Empty icon={IconArrowsExchange} title="No trades yet">
              The session’s positions, pending orders and closed trades appear here.
            </Empty>
          ) : (
            groups.map(({ status, title, own }) => (
              <Box key={status} pt="sm">
                <Text size="sm" fw={600} px="md">
                  {title}
                </Text>
                <TradeTable status={status} trades={own} onOpen={setOpenedId} />
              </Box>
            ))
          );
        }}
      </Loaded>
      <ShowMore query={query} />
      <Drawer opened={openedId !== null} onClose={() => setOpenedId(null)} title="Trade" size={520}>
        {openedId && <TradeDetail tradeId={openedId} />}
      </Drawer>
    </>
  );
}
