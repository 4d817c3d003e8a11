import { Group, Stack, Tabs, Text } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import { useOperation } from '../../kit/api/client';
import { Tag } from '../../kit/components/badges';
import { Panel, Screen } from '../../kit/components/layout';
import { Loaded } from '../../kit/components/states';
import { TestProposalButton } from '../../kit/components/test-proposal-button';
import { TestToastButton } from '../../kit/components/test-toast-button';
import { formatTime } from '../../kit/format/times';
import { ClientPanel, profileLabel } from './client-panel';

function ConnectedAgents() {
  return (
    <Loaded query={useOperation('get_connections', {})}>
      {({ clients }) =>
        clients.length === 0 ? (
          <Text size="sm" c="dimmed">
            No agent is connected. Add Countersign to a client above, restart the client, and ask it for a briefing.
          </Text>
        ) : (
          <Stack gap={6}>
            {clients.map(({ name, profile, connected_at }) => (
              <Group key={name + connected_at} gap="xs">
                <Text size="sm" fw={600}>
                  {name}
                </Text>
                <Tag color="gray">{profileLabel(profile)}</Tag>
                <Text size="xs" c="dimmed" ml="auto">
                  since {formatTime(connected_at)}
                </Text>
              </Group>
            ))}
          </Stack>
        )
      }
    </Loaded>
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
      <Loaded query={setup}>
        {({ clients, profiles }) => (
          <Tabs
            className="panel"
            keepMounted={false}
            defaultValue={(clients.find(({ installed }) => installed) ?? clients[0])?.id}
          >
            <Tabs.List px="xs" pt={4}>
              {clients.map(({ id, name, files }) => (
                <Tabs.Tab
                  key={id}
                  value={id}
                  rightSection={
                    files.every(({ state }) => state === 'current') && (
                      <IconCheck size={14} color="var(--cs-up)" role="img" aria-label="added" />
                    )
                  }
                >
                  {name}
                </Tabs.Tab>
              ))}
            </Tabs.List>
            {clients.map((client) => (
              <Tabs.Panel key={client.id} value={client.id} p="md">
                <ClientPanel client={client} costs={profiles} />
              </Tabs.Panel>
            ))}
          </Tabs>
        )}
      </Loaded>
      <Panel title="Connected now">
        <ConnectedAgents />
      </Panel>
    </Screen>
  );
}
