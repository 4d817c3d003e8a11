import { Button, CloseButton, Group, Stack, Text } from '@mantine/core';
import type { RequestView } from '../../shared/catalogue/execution';
import { useOperation } from '../api/client';
import { MoneyBadge, StatusBadge } from '../components/badges';
import { formatPrice } from '../components/figures';
import { Problem } from '../components/states';
import { forTrader } from '../text/wording';
import { canEdit, editProposal } from '../ticket/tickets';
import { CardAccounts } from './card-accounts';

function outcomeOf({ status, legs: [leg], reasons, replaced_by }: RequestView): string {
  if (replaced_by) return 'You replaced it with your own order.';
  if (status === 'done')
    return leg?.fill_price ? `Filled at ${formatPrice(leg.fill_price, leg.digits)}.` : 'The broker accepted it.';
  const why = reasons.map(({ message }) => message).join(' ');
  if (status === 'unknown') return `${why} See System Messages.`;
  if (status === 'failed') return why;
  return ['denied', 'rejected', 'expired', 'withdrawn'].includes(status)
    ? `${why} Nothing was sent.`
    : 'On its way to the broker.';
}

/** What a card turns into once it has been decided, here or anywhere else. */
export function OutcomeCard({ requestId, onDismiss }: { requestId: string; onDismiss?(): void }) {
  const request = useOperation('get_trade_request', { request_id: requestId }).data;
  if (!request || request.status === 'awaiting_approval') return null;
  return (
    <Stack component="article" className="panel" aria-label={`Outcome: ${request.summary}`} p="sm" gap={4}>
      <Group justify="space-between">
        <Group gap={6}>
          <StatusBadge status={request.status} />
          <MoneyBadge money={request.money} />
        </Group>
        {onDismiss && <CloseButton size="sm" aria-label="Dismiss" onClick={onDismiss} />}
      </Group>
      <Text size="sm" fw={600}>
        {request.summary}
      </Text>
      <Text size="sm" c="dimmed">
        {forTrader(outcomeOf(request))}
      </Text>
      <CardAccounts legs={request.legs} />
      {request.status === 'done' && request.reasons.map(({ message }) => <Problem key={message}>{message}</Problem>)}
      {canEdit(request) && (
        <Button variant="default" onClick={() => editProposal(request)}>
          Open in my ticket
        </Button>
      )}
    </Stack>
  );
}
