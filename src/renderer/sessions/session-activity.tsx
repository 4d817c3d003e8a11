import { Box, Button, Drawer, Group, Stack, Text } from '@mantine/core';
import { IconArrowsExchange, IconSignature } from '@tabler/icons-react';
import { useState } from 'react';
import { Link } from 'wouter';
import type { SessionView } from '../../shared/catalogue/sessions';
import { usePages } from '../api/client';
import { StatusBadge } from '../components/badges';
import { formatTime } from '../components/figures';
import { Empty, Loaded, ShowMore } from '../components/states';
import { TradeDetail } from '../trades/trade-detail';
import { TradeTable } from '../trades/trade-table';

export function SessionRequests({ session }: { session: SessionView }) {
  const query = usePages('list_trade_requests', { session_id: session.id, limit: 30 });
  const external = session.kind === 'external';
  const connect = (
    <Button variant="default" component={Link} href="~/connect">
      Connect an agent
    </Button>
  );
  return (
    <Loaded query={query}>
      {({ pages }) =>
        pages[0]?.requests.length === 0 ? (
          <Empty icon={IconSignature} title="No requests yet" action={external && connect}>
            {external && `Ask your agent to trade in the session “${session.name}”. `}Each order that it asks for is
            listed here, with how it ended.
          </Empty>
        ) : (
          <div className="rows">
            {pages
              .flatMap((page) => page.requests)
              .map(({ request_id, summary, status, created_at, requested_by, reasons, note }) => (
                <Group key={request_id} px="md" py="xs" wrap="nowrap">
                  <Stack gap={0} flex={1} miw={0}>
                    <Text size="sm" fw={500}>
                      {summary}
                    </Text>
                    <Text size="xs" c="dimmed">
                      {formatTime(created_at)} · {requested_by.name}
                      {note && ` · Your note: ${note}`}
                    </Text>
                    <Text size="xs">{reasons.map(({ message }) => message).join(' ')}</Text>
                  </Stack>
                  <StatusBadge status={status} />
                </Group>
              ))}
            <ShowMore query={query} />
          </div>
        )
      }
    </Loaded>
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
