import { Box } from '@mantine/core';
import { IconArrowsExchange } from '@tabler/icons-react';
import { useState } from 'react';
import { usePages } from '../../kit/api/client';
import { Empty, Loaded, Problem, ShowMore } from '../../kit/components/states';
import { NewOrderButton } from '../ticket/new-order-button';
import { TradeDrawer } from './trade-detail';
import { type ListedStatus, TradeTable } from './trade-table';

const EMPTY: Record<ListedStatus, [title: string, text: string]> = {
  open: ['No open positions', 'Approve an agent’s proposal, or place an order of your own.'],
  pending: ['No pending orders', 'Limit and stop orders wait here until the market reaches them.'],
  closed: ['No closed trades yet', 'Each trade is listed here when it ends, with its result after costs.'],
};

export function TradeList({ status, accountId }: { status: ListedStatus; accountId: string }) {
  const query = usePages(
    'list_recent_trades',
    { status, account_id: accountId, limit: 50 },
    { refresh: status === 'open' ? 'ticks' : 'changes' },
  );
  const [openedId, setOpenedId] = useState<string | null>(null);
  return (
    <>
      <Loaded query={query}>
        {({ pages }) => {
          const trades = pages.flatMap((page) => page.trades);
          const outage = pages[0]?.notes.find((note) => note.includes('cannot be reached'));
          const [title, text] = EMPTY[status];
          return (
            <>
              {outage && (
                <Box p="sm">
                  <Problem>{outage}</Problem>
                </Box>
              )}
              {trades.length > 0 && <TradeTable status={status} trades={trades} onOpen={setOpenedId} />}
              {trades.length === 0 && !outage && (
                <Empty icon={IconArrowsExchange} title={title} action={<NewOrderButton />}>
                  {text}
                </Empty>
              )}
              <ShowMore query={query} />
            </>
          );
        }}
      </Loaded>
      <TradeDrawer tradeId={openedId} onClose={() => setOpenedId(null)} />
    </>
  );
}
