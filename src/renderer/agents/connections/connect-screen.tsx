import { Box, Group, Stack } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Output } from '#shared/catalogue';
import { useOperation } from '../../kit/api/client';
import { Tag } from '../../kit/components/badges';
import { Hint, Muted, Panel, Screen, Strong } from '../../kit/components/layout';
import { Loaded } from '../../kit/components/states';
import { TabStrip } from '../../kit/components/tab-strip';
import { TestProposalButton } from '../../kit/components/test-proposal-button';
import { TestToastButton } from '../../kit/components/test-toast-button';
import { formatTime } from '../../kit/format/times';
import { ClientPanel, profileLabel } from './client-panel';

function ConnectedAgents() {
  return (
    <Loaded query={useOperation('get_connections', {})}>
      {({ clients }) =>
        clients.length === 0 ? (
          <Muted>
            No agent is connected. Add Countersign to a client above, restart the client, and ask it for a briefing.
          </Muted>
        ) : (
          <Stack gap={6}>
            {clients.map(({ name, profile, connected_at }) => (
              <Group key={name + connected_at} gap="xs">
                <Strong>{name}</Strong>
                <Tag color="gray">{profileLabel(profile)}</Tag>
                <Hint ml="auto">since {formatTime(connected_at)}</Hint>
              </Group>
            ))}
          </Stack>
        )
      }
    </Loaded>
  );
}

const ADDED = <IconCheck size={14} color="var(--cs-up)" role="img" aria-label="added" />;

function ClientTabs({ clients, profiles }: Output<'get_agent_setup'>) {
  const byName = (draw: (client: (typeof clients)[number]) => ReactNode) =>
    Object.fromEntries(clients.map((client) => [client.name, draw(client)]));
  return (
    <TabStrip
      framed
      name="connect"
      usual={clients.find(({ installed }) => installed)?.name}
      marks={byName(({ files }) => files.every(({ state }) => state === 'current') && ADDED)}
      tabs={byName((client) => (
        <Box p="md">
          <ClientPanel client={client} costs={profiles} />
        </Box>
      ))}
    />
  );
}

export function ConnectScreen() {
  const setup = useOperation('get_agent_setup', {});
  return (
    <Screen
      title="Connect an agent"
      actions={
        <>
          <TestToastButton />
          <TestProposalButton variant="default" />
        </>
      }
    >
      <Loaded query={setup}>{(found) => <ClientTabs {...found} />}</Loaded>
      <Panel title="Connected now">
        <ConnectedAgents />
      </Panel>
    </Screen>
  );
}
