import { ActionIcon, Anchor, Group, Table, Text, Tooltip } from '@mantine/core';
import { IconPencil, IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { TradeView } from '#shared/catalogue/trades';
import type { DealReason } from '#shared/trading';
import { formatLots } from '#shared/units';
import { MoneyBadge, SideLabel, Tag } from '../../kit/components/badges';
import { Amount, formatPrice, UNKNOWN } from '../../kit/components/figures';
import { formatTime } from '../../kit/format/times';
import { useAccounts } from '../../kit/state/desk';
import { openChangeTicket } from '../ticket/tickets';

export const CLOSE_REASONS: Record<DealReason, string> = {
  order: 'Order',
  manual: 'By hand',
  stop_loss: 'Stop-loss',
  take_profit: 'Take-profit',
  stop_out: 'Stop-out',
  other: 'Broker',
};

function Actions({ trade }: { trade: TradeView }) {
  const pending = trade.status === 'pending';
  const buttons = [
    { label: 'Change levels', action: 'modify', icon: IconPencil },
    { label: pending ? 'Cancel order' : 'Close position', action: pending ? 'cancel' : 'close', icon: IconX },
  ] as const;
  return (
    <Group gap={2} wrap="nowrap" justify="flex-end">
      {buttons.map(({ label, action, icon: Picture }) => (
        <Tooltip key={action} label={label}>
          <ActionIcon
            size="sm"
            variant="subtle"
            color="gray"
            aria-label={label}
            onClick={() => openChangeTicket({ trade, action })}
          >
            <Picture size={15} />
          </ActionIcon>
        </Tooltip>
      ))}
    </Group>
  );
}

type Column = [heading: string, cell: (trade: TradeView) => ReactNode];

const price = (
  heading: string,
  field: 'entry_price' | 'current_price' | 'exit_price' | 'stop_loss' | 'take_profit',
): Column => [heading, (trade) => formatPrice(trade[field], trade.digits)];
const LEVELS = [price('Stop', 'stop_loss'), price('Target', 'take_profit')];
const ACTIONS: Column = ['Actions', (trade) => <Actions trade={trade} />];

const COLUMNS = {
  open: [
    price('Entry', 'entry_price'),
    price('Now', 'current_price'),
    ...LEVELS,
    ['P&L', (trade) => <Amount value={trade.floating_pnl} currency={trade.currency} signed />],
    ACTIONS,
  ],
  pending: [
    ['Type', (trade) => (trade.order_type === 'limit' ? 'Limit' : 'Stop')],
    price('Price', 'entry_price'),
    ...LEVELS,
    ACTIONS,
  ],
  closed: [
    price('Entry', 'entry_price'),
    price('Exit', 'exit_price'),
    ['Closed', (trade) => (trade.closed_at ? formatTime(trade.closed_at) : UNKNOWN)],
    ['By', (trade) => (trade.close_reason ? CLOSE_REASONS[trade.close_reason] : UNKNOWN)],
    ['Net P&L', (trade) => <Amount value={trade.realized_pnl} currency={trade.currency} signed />],
  ],
} satisfies Record<string, Column[]>;

export type ListedStatus = keyof typeof COLUMNS;

interface Props {
  status: ListedStatus;
  trades: TradeView[];
  onOpen(tradeId: string): void;
}

export function TradeTable({ status, trades, onOpen }: Props) {
  const columns: Column[] = COLUMNS[status];
  const accounts = useAccounts();
  const spansAccounts = trades.some(({ account_id }) => account_id !== trades[0]?.account_id);
  return (
    <Table.ScrollContainer minWidth={0} type="native">
      <Table horizontalSpacing={8}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th pl="md">Trade</Table.Th>
            {columns.map(([heading]) => (
              <Table.Th key={heading} ta="right">
                {heading}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {trades.map((trade) => (
            <Table.Tr key={trade.trade_id}>
              <Table.Td pl="md">
                <Group gap="2px 6px">
                  <Anchor component="button" inherit c="inherit" onClick={() => onOpen(trade.trade_id)}>
                    <SideLabel side={trade.side} /> {formatLots(trade.volume)} <b>{trade.symbol}</b>
                  </Anchor>
                  <MoneyBadge money={trade.money} />
                  {trade.foreign && <Tag color="gray">Foreign</Tag>}
                  {spansAccounts && (
                    <Text size="xs" c="dimmed">
                      {accounts.find(({ id }) => id === trade.account_id)?.name}
                    </Text>
                  )}
                </Group>
              </Table.Td>
              {columns.map(([heading, cell]) => (
                <Table.Td key={heading} ta="right">
                  {cell(trade)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}
