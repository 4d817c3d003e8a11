import { Box, Button, type ButtonProps, Group, SegmentedControl } from '@mantine/core';
import { IconPlus, IconRobot } from '@tabler/icons-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { SESSION_KINDS, type SessionKind } from '#shared/session-states';
import { usePages } from '../../kit/api/client';
import { Screen } from '../../kit/components/layout';
import { Empty, Loaded, ShowMore } from '../../kit/components/states';
import { KIND_LABELS } from './labels';
import { SessionRow } from './session-row';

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
                {pages.flatMap((page) =>
                  page.sessions.map((session) => <SessionRow key={session.id} session={session} />),
                )}
              </Box>
            )
          }
        </Loaded>
        <ShowMore query={query} />
      </div>
    </Screen>
  );
}
