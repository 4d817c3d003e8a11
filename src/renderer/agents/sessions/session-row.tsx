import { Anchor, Group, Stack, Text } from '@mantine/core';
import { Link } from 'wouter';
import type { SessionView } from '#shared/catalogue/sessions';
import { MoneyBadge } from '../../kit/components/badges';
import { Hint } from '../../kit/components/layout';
import { forTrader } from '../../kit/format/wording';
import { useAccounts } from '../../kit/state/desk';
import { MandateTag } from '../mandates/mandate-tag';
import { KIND_LABELS, StateBadge } from './labels';
import { SessionControls } from './session-controls';

export function SessionRow({ session }: { session: Omit<SessionView, 'instructions'> }) {
  const account = useAccounts().find(({ id }) => id === session.account_id);
  const details = [
    KIND_LABELS[session.kind],
    [session.symbol, ...session.other_symbols].join(', '),
    account?.name,
    session.created_by.kind === 'agent' && `made by ${session.created_by.name}`,
  ];
  return (
    <Group component="li" aria-label={session.name} px="md" py="xs" gap="6px 16px">
      <Stack gap={2} flex="1 1 260px" miw={0}>
        <Group gap={6} wrap="nowrap">
          <Anchor component={Link} href={`/${session.id}`} c="inherit" size="sm" fw={600} truncate>
            {session.name}
          </Anchor>
          <StateBadge state={session.state} />
          <MoneyBadge money={session.money} />
          <MandateTag session={session} />
        </Group>
        <Hint truncate>{details.filter(Boolean).join(' · ')}</Hint>
        {session.state_reason && (
          <Text size="xs" lineClamp={2}>
            {forTrader(session.state_reason)}
          </Text>
        )}
      </Stack>
      <SessionControls session={session} />
    </Group>
  );
}
