import { Drawer, Group, SimpleGrid, Stack, Text, Timeline, Title } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import type { Output } from '#shared/catalogue';
import type { RequestRow } from '#shared/catalogue/trades';
import { useOperation } from '../../kit/api/client';
import { StatusBadge, Tag, TradeHeading } from '../../kit/components/badges';
import { Amount, Stat } from '../../kit/components/figures';
import { Hint, LinkButton, Muted, Quoted } from '../../kit/components/layout';
import { Loaded } from '../../kit/components/states';
import { CLOSE_REASONS } from '../../kit/format/close-reasons';
import { formatPrice } from '../../kit/format/figures';
import { formatTime } from '../../kit/format/times';
import { TradeNotes } from '../../kit/forms/trade-notes';
import { SavedLearnings } from '../../library/learnings/saved-learnings';
import { useHasTicket } from '../ticket/tickets';
import { TradeActions } from './trade-actions';
import { RelatedTrade, TradePlan } from './trade-plan';

type Trade = Output<'get_trade'>['trade'];

function Figures({ trade }: { trade: Trade }) {
  const { currency, digits } = trade;
  const closed = trade.status === 'closed';
  const prices = [
    ['Entry', trade.entry_price],
    [closed ? 'Exit' : 'Now', closed ? trade.exit_price : trade.current_price],
    ['Stop', trade.stop_loss],
    ['Target', trade.take_profit],
  ] as const;
  return (
    <SimpleGrid cols={4} spacing="xs" className="panel" p="sm">
      {prices.map(([label, price]) => (
        <Stat key={label} label={label} size="sm">
          {formatPrice(price, digits)}
        </Stat>
      ))}
      <Stat
        label={closed ? 'Net P&L' : 'Open P&L'}
        size="sm"
        detail={trade.close_reason && CLOSE_REASONS[trade.close_reason]}
      >
        <Amount value={closed ? trade.realized_pnl : trade.floating_pnl} currency={currency} signed />
      </Stat>
      {(
        [
          ['Risked', trade.risk_amount],
          ['Commission', trade.commission],
          ['Swap', trade.swap],
        ] as const
      ).map(([label, value]) => (
        <Stat key={label} label={label} size="sm">
          <Amount value={value} currency={currency} />
        </Stat>
      ))}
    </SimpleGrid>
  );
}

function describeAuthority({ authority, decided_by }: RequestRow): string | null {
  if (authority === 'mandate') return '; under your mandate';
  if (authority === 'protection') return '; as a protection';
  return decided_by && `; decided from the ${decided_by.surface}`;
}

function Requests({ tradeId }: { tradeId: string }) {
  const actions = useOperation('list_trade_actions', { trade_id: tradeId, limit: 100 }).data?.actions ?? [];
  if (actions.length === 0) return null;
  return (
    <>
      <Title order={3}>Requests</Title>
      <Timeline bulletSize={12} lineWidth={1}>
        {actions.toReversed().map((request) => (
          <Timeline.Item key={request.request_id}>
            <Group gap="xs">
              <Text size="sm">{request.summary}</Text>
              <StatusBadge status={request.status} />
            </Group>
            <Hint>
              {formatTime(request.created_at)}, by {request.requested_by.name}
              {describeAuthority(request)}
            </Hint>
          </Timeline.Item>
        ))}
      </Timeline>
    </>
  );
}

function TradeDetail({ openedId }: { openedId: string }) {
  const [tradeId, follow] = useState(openedId);
  return (
    <Loaded query={useOperation('get_trade', { trade_id: tradeId }, { refresh: 'ticks' })}>
      {({ trade }) => (
        <Stack gap="sm" key={tradeId}>
          <TradeHeading {...trade} />
          {trade.plan.merged_into ? (
            <Group gap="xs" role="group" aria-label="Its position">
              <Tag color="gray">Merged</Tag>
              <Muted>The account nets, so this order filled into a position. Its result is counted there.</Muted>
              <RelatedTrade tradeId={trade.plan.merged_into} onOpen={follow} />
            </Group>
          ) : (
            <Figures trade={trade} />
          )}
          <TradeActions trade={trade} />
          <TradePlan trade={trade} />
          {trade.plan.alternatives.length > 0 && (
            <Group gap="xs" role="group" aria-label="Alternatives">
              <Muted>Alternatives to it:</Muted>
              {trade.plan.alternatives.map((id) => (
                <RelatedTrade key={id} tradeId={id} onOpen={follow} />
              ))}
            </Group>
          )}
          <Group gap="xs">
            {(trade.status === 'open' || trade.status === 'closed') && (
              <LinkButton href={`~/journal/${tradeId}`}>See it on its chart</LinkButton>
            )}
            {trade.session_id && <LinkButton href={`~/sessions/${trade.session_id}`}>Open its session</LinkButton>}
          </Group>
          {trade.reasoning && (
            <>
              <Title order={3}>Why</Title>
              <Quoted>{trade.reasoning}</Quoted>
            </>
          )}
          <Requests tradeId={tradeId} />
          <Title order={3}>Notes</Title>
          <TradeNotes trade_id={trade.trade_id} journal={trade.journal} />
          <SavedLearnings kind="trade" id={tradeId} />
        </Stack>
      )}
    </Loaded>
  );
}

export function TradeDrawer({ tradeId, onClose }: { tradeId: string | null; onClose(): void }) {
  // A ticket opens over it, and Escape is then meant for that alone. The ticket has gone by the time this hears the key.
  const hasTicket = useHasTicket();
  const [hadTicket] = useDebouncedValue(hasTicket, 0);
  return (
    <Drawer
      opened={tradeId !== null}
      onClose={onClose}
      closeOnEscape={!hasTicket && !hadTicket}
      title="Trade"
      size={520}
    >
      {tradeId && <TradeDetail key={tradeId} openedId={tradeId} />}
    </Drawer>
  );
}
