import { Button, Group, Modal, SimpleGrid, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { MandateView } from '../../shared/catalogue/mandates';
import { formatAmount } from '../../shared/money';
import { queryClient, useAction, useOperation } from '../api/client';
import { Tag } from '../components/badges';
import { formatTime, Stat } from '../components/figures';
import { Panel } from '../components/layout';
import { MandateForm } from './mandate-form';

const STATUSES: Record<MandateView['status'], [label: string, color: string]> = {
  active: ['Active', 'teal'],
  lapsed: ['Lapsed', 'yellow'],
  expired: ['Expired', 'gray'],
  revoked: ['Revoked', 'gray'],
};

function Terms({ mandate, currency }: { mandate: MandateView; currency: string }) {
  return (
    <SimpleGrid cols={2} spacing="xs">
      <Stat label="Covers" size="sm" detail={`up to ${mandate.max_lots} lots a trade`}>
        {mandate.symbols.join(', ')}
      </Stat>
      <Stat label="Until" size="sm">
        {formatTime(mandate.expires_at)}
      </Stat>
      <Stat label="Trades today" size="sm">
        {mandate.trades_today} of {mandate.max_trades_per_day}
      </Stat>
      <Stat label="Lost or at risk today" size="sm" detail={`of ${formatAmount(mandate.max_loss_per_day, currency)}`}>
        {formatAmount(mandate.loss_used_today, currency)}
      </Stat>
    </SimpleGrid>
  );
}

/** Shows nothing for a session that cannot have a mandate. */
export function MandatePanel({ sessionId: session_id }: { sessionId: string }) {
  const session = useOperation('get_session', { session_id }).data?.session;
  const standing = useOperation('get_mandate', { session_id }).data;
  const revoke = useAction('revoke_mandate');
  const [signing, { open, close }] = useDisclosure(false, {
    onOpen: () => queryClient.removeQueries({ queryKey: ['preview_mandate'] }),
  });
  if (!session || !standing || session.kind === 'external' || session.archived) return null;
  const { mandate } = standing;
  if (session.mode === 'virtual' && mandate?.status !== 'active') return null;

  return (
    <Panel
      title="Mandate"
      actions={mandate && <Tag color={STATUSES[mandate.status][1]}>{STATUSES[mandate.status][0]}</Tag>}
    >
      <Stack gap="sm">
        {mandate?.status === 'active' ? (
          <Terms mandate={mandate} currency={standing.currency} />
        ) : (
          <Text size="sm" c="dimmed">
            {mandate?.status_reason} Each entry waits for you on a card. A mandate lets it trade unattended, within
            bounds that you set.
          </Text>
        )}
        <Group gap="xs">
          <Button variant="default" onClick={open}>
            {mandate?.status === 'active' ? 'Sign a new one' : 'Sign a mandate'}
          </Button>
          {mandate && mandate.status !== 'revoked' && (
            <Button
              variant="default"
              c="var(--cs-down)"
              loading={revoke.isPending}
              onClick={() => revoke.mutate({ session_id })}
            >
              Revoke
            </Button>
          )}
        </Group>
      </Stack>
      <Modal opened={signing} onClose={close} title="Sign a mandate">
        <MandateForm session={session} standing={standing} onSigned={close} />
      </Modal>
    </Panel>
  );
}
