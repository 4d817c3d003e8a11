import { Box } from '@mantine/core';
import { IconArrowsExchange } from '@tabler/icons-react';
import { useState } from 'react';
import type { SessionView } from '#shared/catalogue/sessions';
import { RequestList } from '../../desk/trades/request-list';
import { TradeDrawer } from '../../desk/trades/trade-detail';
import { TradeTable } from '../../desk/trades/trade-table';
import { usePages } from '../../kit/api/client';
import { LinkButton, Strong } from '../../kit/components/layout';
import { Paged } from '../../kit/components/paged';
import { Empty } from '../../kit/components/states';
import { capitalised } from '../../kit/format/wording';

export function SessionRequests({ session }: { session: SessionView }) {
  const external = session.kind === 'external';
  const connect = <LinkButton href="~/connect">Connect an agent</LinkButton>;
  return (
    <RequestList of={{ session_id: session.id }} emptyAction={external && connect}>
      {external && `Ask your agent to trade in the session “${session.name}”. `}Each order that it asks for is listed
      here, with how it ended.
    </RequestList>
  );
}

const GROUPS = ['open', 'pending', 'closed'] as const;

export function SessionTrades({ sessionId }: { sessionId: string }) {
  const query = usePages('list_recent_trades', { session_id: sessionId, limit: 50 }, { refresh: 'ticks' });
  const [openedId, setOpenedId] = useState<string | null>(null);
  const empty = (
    <Empty icon={IconArrowsExchange} title="No trades yet">
      The session’s positions, pending orders and closed trades appear here.
    </Empty>
  );
  return (
    <>
      <Paged query={query} rowsOf={(page) => page.trades} empty={empty}>
        {(trades) =>
          GROUPS.filter((status) => trades.some((trade) => trade.status === status)).map((status) => (
            <Box key={status} pt="sm">
              <Strong px="md">{capitalised(status)}</Strong>
              <TradeTable
                status={status}
                trades={trades.filter((trade) => trade.status === status)}
                onOpen={setOpenedId}
              />
            </Box>
          ))
        }
      </Paged>
      <TradeDrawer tradeId={openedId} onClose={() => setOpenedId(null)} />
    </>
  );
}
