import { call } from '../../kit/api/client';
import { ChannelPanel } from './channel-panel';
import { SecretForm } from './secret-form';

export function DiscordPanel({ connected }: { connected: boolean }) {
  return (
    <ChannelPanel service="discord" connected={connected}>
      <SecretForm
        field="webhook_url"
        label="Webhook address"
        description="In the Discord channel’s settings, under Integrations, make a webhook and copy its address. In a forum channel, alerts go to one post, which the app starts."
        saved={connected}
        action="Save"
        save={(webhook_url) => call('connect_discord', { webhook_url })}
      />
    </ChannelPanel>
  );
}
