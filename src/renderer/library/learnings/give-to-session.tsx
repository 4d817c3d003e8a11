import { Button, Checkbox, Modal, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconRobot } from '@tabler/icons-react';
import { Link } from 'wouter';
import { MOST_FINDINGS } from '#shared/autopilot';
import type { Output } from '#shared/catalogue';
import { useAction, usePages } from '../../kit/api/client';
import { MoneyBadge } from '../../kit/components/badges';
import { Muted } from '../../kit/components/layout';
import { Empty, Loaded, Problem, ShowMore } from '../../kit/components/states';
import { UnreadFindings } from './unread-findings';

interface Props {
  field: keyof typeof MOST_FINDINGS;
  id: string;
}

function SessionChoice({ session, field, id }: Props & { session: Output<'list_sessions'>['sessions'][number] }) {
  const update = useAction('update_session', { inline: true });
  const ids = session.autopilot?.[field] ?? [];
  const reads = ids.includes(id);
  const isFull = !reads && ids.length >= MOST_FINDINGS[field];
  const toggle = () =>
    update.mutate({ session_id: session.id, [field]: reads ? ids.filter((other) => other !== id) : [...ids, id] });
  return (
    <Stack gap={4}>
      <Checkbox
        label={
          <>
            {session.name} · {session.symbol} <MoneyBadge money={session.money} />
          </>
        }
        description={isFull ? `It already reads ${ids.length}, which is the most that it can.` : undefined}
        checked={reads}
        disabled={isFull}
        onChange={() => update.isPending || toggle()}
      />
      <Problem>{update.error}</Problem>
      {reads && <UnreadFindings session={session} />}
    </Stack>
  );
}

/** Ticks the autonomous sessions that read a report or a learning. Each tick is saved at once. */
export function SessionChoices(props: Props) {
  const pages = usePages('list_sessions', { kind: 'autonomous' });
  const sessions = pages.data?.pages.flatMap((page) => page.sessions) ?? [];
  const newSession = (
    <Button component={Link} href="~/sessions/new" variant="default">
      New session
    </Button>
  );
  return (
    <Loaded query={pages}>
      {() =>
        sessions.length === 0 ? (
          <Empty icon={IconRobot} title="No autonomous session yet" action={newSession}>
            An agent that drives an external session reads reports and learnings with its own tools.
          </Empty>
        ) : (
          <Stack gap="sm">
            <Muted>A ticked session reads this from its next cycle, under its mandate too.</Muted>
            {sessions.map((session) => (
              <SessionChoice key={session.id} session={session} {...props} />
            ))}
            <ShowMore query={pages} />
          </Stack>
        )
      }
    </Loaded>
  );
}

export function GiveToSession(props: Props) {
  const [opened, dialog] = useDisclosure();
  return (
    <>
      <Button variant="default" onClick={dialog.open}>
        Give to a session
      </Button>
      <Modal opened={opened} onClose={dialog.close} title="Give to a session" size={480}>
        <SessionChoices {...props} />
        <Button display="block" ml="auto" mt="md" onClick={dialog.close}>
          Done
        </Button>
      </Modal>
    </>
  );
}
