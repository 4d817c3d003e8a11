import { Button, Group, PasswordInput } from '@mantine/core';
import { type FormEvent, useState } from 'react';
import { useAction } from '../api/client';
import { ChannelPanel } from './channel-panel';

export function DiscordPanel({ connected }: { connected: boolean }) {
  const connect = useAction('connect_discord', { inline: true });
  const [address, setAddress] = useState('');
  function submit(event: FormEvent): void {
    event.preventDefault();
    connect.mutate({ webhook_url: address }, { onSuccess: () => setAddress('') });
  }
  return (
    <ChannelPanel service="discord" connected={connected} problem={connect.error?.message}>
      <Group component="form" onSubmit={submit} gap="xs" align="flex-end">
        <PasswordInput
          flex={1}
          size="xs"
          label="Webhook address"
          description="In the Discord channel’s settings, under Integrations, make a webhook and copy its address."
          placeholder={connected ? 'Saved' : undefined}
          value={address}
          onChange={(event) => setAddress(event.currentTarget.value)}
        />
        <Button type="submit" disabled={!address.trim()} loading={connect.isPending}>
          Save
        </Button>
      </Group>
    </ChannelPanel>
  );
}
