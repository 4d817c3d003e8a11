import { Anchor, Box, Button, type ButtonProps, Group, SegmentedControl, Stack, Text } from '@mantine/core';
import { IconPlus, IconRobot } from '@tabler/icons-react';
import { useState } from 'react';
import { Link } from 'wouter';
import type { SessionView } from '../../shared/catalogue/sessions';
import { SESSION_KINDS, type SessionKind } from '../../shared/session-states';
import { usePages } from '../api/client';
import { MoneyBadge } from '../components/badges';
import { Screen } from '../components/layout';
import { Empty, Loaded, ShowMore } from '../components/states';
import { useAccounts } from '../state/desk';
import { KIND_LABELS, StateBadge } from './labels';
import { SessionControls } from './session-controls';

const FILTERS = [
  { value: 'all' as const, label: 'All' },
  ...SESSION_KINDS.map((value) => ({ value, label: KIND_LABELS[value] })),
];

function NewSessionButton(props: ButtonProps) {
  return (
    <Button component={Link} href="/new" leftSection={<IconPlus size={14} />} {...props}>
      New session
    </Button>
  );
}

function Row({ session }: { session: Omit<SessionView, 'instructions'> }) {
  const account = useAccounts().find(({ id }) => id === session.account_id);
  const details = [
    KIND_LABELS[session.kind],
    [session.symbol, ...session.other_symbols].join(', '),
    account?.name,
    session.created_by.kind === 'agent' && `made by ${session.created_by.name}`,
  ];
  return (
    <Group component="li" aria-label={session.name} px="md" py="xs" wrap="nowrap">
      <Stack gap={2} flex={1} miw={0}>
        <Group gap={6} wrap="nowrap">
          <Anchor component={Link} href={`/${session.id}`} c="inherit" size="sm" fw={600} truncate>
            {session.name}
          </Anchor>
          <StateBadge state={session.state} />
          <MoneyBadge money={session.money} />
        </Group>
        <Text size="xs" c="dimmed" truncate>
          {details.filter(Boolean).join(' · ')}
        </Text>
        {session.state_reason && (
          <Text size="xs" lineClamp={2}>
            {session.state_reason}
          </Text>
        )}
      </Stack>
      <SessionControls session={session} />
    </Group>
  );
}

export function SessionList() {
  const [filter, setFilter] = useState<SessionKind | 'all'>('all');
  const query = usePages('list_sessions', { kind: filter === 'all' ? undefined : filter, limit: 50 });
  return (
    <Screen title="Sessions" actions={<NewSessionButton />}>
      <Group>
        <SegmentedControl size="xs" aria-label="Kind" data={FILTERS} value={filter} onChange={setFilter} />
      </Group>
      <div className="panel">
        <Loaded query={query}>
          {({ pages }) =>
            pages[0]?.sessions.length === 0 ? (
              <Empty
                icon={IconRobot}
                title={filter === 'all' ? 'No sessions yet' : 'None of this kind'}
                action={<NewSessionButton variant="default" />}
              >
                A session is one line of trading with its own plan and record. Your own model, an agent that you
                connect, or a strategy drives it.
              </Empty>
            ) : (
              <Box component="ul" aria-label="Sessions" className="rows" m={0} p={0}>
                {pages.flatMap((page) => page.sessions.map((session) => <Row key={session.id} session={session} />))}
              </Box>
            )
          }
        </Loaded>
        <ShowMore query={query} />
      </div>
    </Screen>
  );
}
