import { useAction } from '../../kit/api/client';
import { ChannelPanel } from './channel-panel';
import { SecretForm } from './secret-form';

export function DiscordPanel({ connected }: { connected: boolean }) {
  const connect = useAction('connect_discord', { inline: true });
  return (
    <ChannelPanel service="discord" connected={connected} problem={connect.error?.message}>
      <SecretForm
        label="Webhook address"
        description="In the Discord channel’s settings, under Integrations, make a webhook and copy its address. In a forum channel, alerts go to one post, which the app starts."
        saved={connected}
        action="Save"
        busy={connect.isPending}
        onSubmit={(webhook_url, then) => connect.mutate({ webhook_url }, then)}
      />
    </ChannelPanel>
  );
}
