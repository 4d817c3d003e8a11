import { Button, Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Channel, Service } from '#shared/catalogue/alerts';
import { useAction } from '../../kit/api/client';
import { Tag } from '../../kit/components/badges';
import { Panel } from '../../kit/components/layout';
import { Problem } from '../../kit/components/states';

export const CHANNEL_NAMES: Record<Channel, string> = {
  inbox: 'Inbox',
  toast: 'Toast',
  telegram: 'Telegram',
  discord: 'Discord',
  email: 'Email',
};

interface Props {
  service: Service;
  connected: boolean;
  problem?: string | null;
  children: ReactNode;
}

export function ChannelPanel({ service, connected, problem, children }: Props) {
  const test = useAction('test_channel', { inline: true });
  const disconnect = useAction('disconnect_channel', { inline: true });
  const actions = (
    <Group gap="xs">
      <Tag color="teal">{test.isSuccess ? 'Test sent' : 'On'}</Tag>
      <Button variant="default" loading={test.isPending} onClick={() => test.mutate({ service })}>
        Send a test
      </Button>
      <Button
        variant="default"
        loading={disconnect.isPending}
        onClick={() => disconnect.mutate({ service }, { onSuccess: test.reset })}
      >
        Disconnect
      </Button>
    </Group>
  );
  return (
    <Panel title={CHANNEL_NAMES[service]} actions={connected ? actions : <Tag color="gray">Off</Tag>}>
      <Stack gap="xs">
        {children}
        <Problem>{problem ?? disconnect.error ?? test.error}</Problem>
      </Stack>
    </Panel>
  );
}
