import { Button, type ButtonProps, Group } from '@mantine/core';
import { IconPlus, IconRobot } from '@tabler/icons-react';
import { Link } from 'wouter';
import { usePages } from '../../kit/api/client';
import { Screen } from '../../kit/components/layout';
import { Paged } from '../../kit/components/paged';
import { Segments } from '../../kit/components/picker';
import { Empty } from '../../kit/components/states';
import { unlessAll, useChoice } from '../../kit/state/choices';
import { KIND_LABELS } from './labels';
import { SessionRow } from './session-row';

function NewSessionButton(props: ButtonProps) {
  return (
    <Button component={Link} href="/new" leftSection={<IconPlus size={14} />} {...props}>
      New session
    </Button>
  );
}

export function SessionList() {
  const kind = useChoice('sessions.kind', { all: 'All', ...KIND_LABELS });
  const query = usePages('list_sessions', { kind: unlessAll(kind), limit: 50 });
  const empty = (
    <Empty
      icon={IconRobot}
      title={kind.value === 'all' ? 'No sessions yet' : 'None of this kind'}
      action={<NewSessionButton variant="default" />}
    >
      A session is one line of trading with its own plan and record. Your own model, an agent that you connect, or a
      strategy drives it.
    </Empty>
  );
  return (
    <Screen title="Sessions" actions={<NewSessionButton />}>
      <Group>
        <Segments label="Kind" {...kind} />
      </Group>
      <div className="panel">
        <Paged query={query} rowsOf={(page) => page.sessions} empty={empty}>
          {(sessions) => (
            <ul aria-label="Sessions" className="rows">
              {sessions.map((session) => (
                <SessionRow key={session.id} session={session} />
              ))}
            </ul>
          )}
        </Paged>
      </div>
    </Screen>
  );
}
